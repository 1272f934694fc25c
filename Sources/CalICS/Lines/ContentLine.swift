import CalEvents
import CalSupport

/// One unfolded line: `NAME;PARAMETER=x:value`. It keeps the text that it was read from.
package struct ContentLine: Hashable, Sendable {
    typealias Parameter = EventProperty.Parameter

    /// The properties whose values are times, and so can have a `TZID`.
    static let timeNames: Set<String> = ["DTSTART", "DTEND", "DUE", "RECURRENCE-ID", "RDATE", "EXDATE"]

    /// In upper case.
    let name: String
    /// What the name stands for, if the model reads such lines.
    let kind: PropertyKind?
    /// Where it starts in its file, or 0.
    var number: Int = 0

    /// The lines of one component share its text, so that splitting it copies nothing.
    private let bytes: [UInt8]
    private let range: Range<Int>
    private let valueStart: Int

    /// Splits a range of valid UTF-8, or fails if that is no property.
    init?(parsing range: Range<Int>, of text: [UInt8], number: Int) {
        let head = text.withUnsafeBufferPointer { Head(of: $0.view(range)) }
        guard let head else { return nil }

        name = head.name
        kind = head.kind
        self.number = number
        bytes = text
        self.range = range
        valueStart = range.lowerBound + head.length
    }

    init?(parsing text: [UInt8], number: Int) {
        self.init(parsing: text.indices, of: text, number: number)
    }

    /// Joins pieces that are known to be well formed.
    init(wellFormed name: String, _ parameters: [Parameter], value: String) {
        let head = name + parameters.map { ";\($0.name)=\($0.value)" }.joined() + ":"

        self.name = name
        kind = name.withBytes(PropertyKind.init(name:))
        bytes = Array(head.utf8) + value.utf8
        range = bytes.indices
        valueStart = head.utf8.count
    }

    /// Not unescaped. It is made each time, which ``withValue(_:)`` spares.
    var value: String { withValue { String(utf8: $0) } }

    var hasParameters: Bool { valueStart - range.lowerBound > name.utf8.count + 1 }

    /// All parameters as they are written. They are split off each time, since few lines are ever asked.
    var parameters: [Parameter] {
        guard hasParameters else { return [] }
        return withHead { head in
            var scanner = ParameterScanner(head)
            var parameters: [Parameter] = []
            while let match = scanner.next() {
                let name = String(utf8: match.name).asciiUppercased
                parameters.append(Parameter(name: name, value: String(utf8: match.value)))
            }
            return parameters
        }
    }

    /// The line with its names in upper case, unfolded.
    var spelledOut: String {
        String(utf8: ContentLine(wellFormed: name, parameters, value: value).bytes)
    }

    /// How many bytes it has, unfolded.
    var length: Int { range.count }

    /// Comparing the lengths first is much quicker for all the names that differ.
    @inline(__always)
    func isNamed(_ upperCaseName: String) -> Bool {
        name.utf8.count == upperCaseName.utf8.count && name == upperCaseName
    }

    /// Lends the whole line.
    @inline(__always)
    func withBytes<Result>(_ body: (ByteView) -> Result) -> Result {
        bytes.withUnsafeBufferPointer { body($0.view(range)) }
    }

    @inline(__always)
    func withValue<Result>(_ body: (ByteView) -> Result) -> Result {
        bytes.withUnsafeBufferPointer { body($0.view(valueStart..<range.upperBound)) }
    }

    /// Lends the value of the first parameter with that name, with any quotes and carets. Gives `nil` if there is none.
    @inline(__always)
    func withParameter<Result>(_ name: String, _ body: (ByteView) -> Result) -> Result? {
        guard hasParameters else { return nil }
        return withHead { head in
            var scanner = ParameterScanner(head)
            return scanner.value(named: name).map(body)
        }
    }

    /// Appends the line with CRLF, folded at 75 octets and never inside a character.
    func write(to output: inout [UInt8]) {
        withBytes { output.append(line: $0) }
    }

    /// Whether two lines say the same, wherever they stand.
    package static func == (first: ContentLine, second: ContentLine) -> Bool {
        let hasSameValue = first.withValue { value in second.withValue { value.order(beside: $0) == 0 } }
        guard first.name == second.name, hasSameValue else { return false }

        let hasSameHead = first.withHead { head in second.withHead { head.order(beside: $0) == 0 } }
        return hasSameHead || first.parameters == second.parameters
    }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(name)
        withValue { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
    }

    /// Lends the name and parameters with the colon, as they were written.
    @inline(__always)
    private func withHead<Result>(_ body: (ByteView) -> Result) -> Result {
        bytes.withUnsafeBufferPointer { body($0.view(range.lowerBound..<valueStart)) }
    }
}

/// What stands before a line's value.
private struct Head {
    let name: String
    let kind: PropertyKind?
    /// With the colon.
    let length: Int

    init?(of line: ByteView) {
        var scanner = ParameterScanner(line)
        let written = line.view(..<scanner.position)
        while scanner.next() != nil {}
        guard !written.isEmpty, scanner.isAtValue else { return nil }

        kind = PropertyKind(name: written)
        name = kind?.name ?? String(utf8: written).asciiUppercased
        length = scanner.position + 1
    }
}
