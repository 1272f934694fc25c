import CalEvents
import CalSupport

/// One unfolded line: `NAME;PARAMETER=x:value`. It keeps the text that it was read from.
package struct ContentLine: Hashable, Sendable {
    typealias Parameter = EventProperty.Parameter

    /// The properties whose values are times, and so can have a `TZID`.
    static let timeNames: Set<String> = ["DTSTART", "DTEND", "DUE", "RECURRENCE-ID", "RDATE", "EXDATE"]

    /// In upper case.
    let name: String
    /// Not unescaped.
    let value: String
    /// Where it starts in its file, or 0.
    var number: Int = 0
    /// The name and parameters with the colon, as they were written.
    private let head: String

    /// Splits valid UTF-8, or fails if it is no property.
    init?(parsing bytes: ByteView, number: Int) {
        var scanner = ParameterScanner(bytes)
        let nameEnd = scanner.position
        while scanner.next() != nil {}
        guard nameEnd > 0, scanner.isAtValue else { return nil }

        name = String(utf8: bytes.view(..<nameEnd)).asciiUppercased
        head = String(utf8: bytes.view(...scanner.position))
        value = String(utf8: bytes.view((scanner.position + 1)...))
        self.number = number
    }

    /// Joins pieces that are known to be well formed.
    init(wellFormed name: String, _ parameters: [Parameter], value: String) {
        self.name = name
        self.value = value
        head = name + parameters.map { ";\($0.name)=\($0.value)" }.joined() + ":"
    }

    var hasParameters: Bool { head.utf8.count > name.utf8.count + 1 }

    /// All parameters as they are written. They are split off each time, since few lines are ever asked.
    var parameters: [Parameter] {
        guard hasParameters else { return [] }
        return head.withBytes { bytes in
            var scanner = ParameterScanner(bytes)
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
        ContentLine(wellFormed: name, parameters, value: value).head + value
    }

    /// The value of the first parameter with that name, with any quotes and carets.
    func writtenParameter(_ name: String) -> String? {
        guard hasParameters else { return nil }
        return head.withBytes { bytes in
            var scanner = ParameterScanner(bytes)
            while let match = scanner.next() {
                if match.isNamed(name) {
                    return String(utf8: match.value)
                }
            }
            return nil
        }
    }

    /// Appends the line with CRLF, folded at 75 octets and never inside a character.
    func write(to output: inout [UInt8]) {
        output.appendFolded(head, value)
    }

    /// Whether two lines say the same, wherever they stand.
    package static func == (first: ContentLine, second: ContentLine) -> Bool {
        guard first.name == second.name, first.value.utf8.elementsEqual(second.value.utf8) else { return false }
        return first.head == second.head || first.parameters == second.parameters
    }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(name)
        hasher.combine(value)
    }
}
