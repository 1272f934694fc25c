import CalSupport

/// One unfolded line: `NAME;PARAMETER=x:value`. It keeps the text that it was read from.
package struct ContentLine: Sendable {
    package struct Parameter: Hashable, Sendable {
        /// In upper case.
        package let name: String
        /// As it is written, with any quotes.
        package let value: String

        package init(name: String, value: String) {
            self.name = name
            self.value = value
        }
    }

    /// The properties whose values are times, and so can have a `TZID`.
    package static let timeNames: Set = ["DTSTART", "DTEND", "DUE", "RECURRENCE-ID", "RDATE", "EXDATE"]

    /// In upper case.
    package let name: String
    /// Where it starts in its file, or 0.
    package var number: Int

    /// The lines of one component share its text, so that splitting it copies nothing.
    private let storage: [UInt8]
    private let range: Range<Int>
    private let valueStart: Int

    /// Splits a range of valid UTF-8, or fails if that is no property.
    init?(parsing range: Range<Int>, of text: [UInt8], number: Int) {
        var scanner = ParameterScanner(text[range])
        let nameEnd = scanner.rest.startIndex
        scanner.skipAll()
        guard nameEnd > range.lowerBound, scanner.rest.first == UInt8(ascii: ":") else { return nil }

        name = String(utf8: text[range.lowerBound..<nameEnd]).asciiUppercased
        self.number = number
        storage = text
        self.range = range
        valueStart = scanner.rest.startIndex + 1
    }

    init?(parsing text: [UInt8], number: Int) {
        self.init(parsing: text.indices, of: text, number: number)
    }

    /// Joins a name and parameters that are known to be well formed. A line break in the value becomes `\n`.
    init(wellFormed name: String, _ parameters: [Parameter] = [], value: String, number: Int = 0) {
        let head = name + parameters.map { ";\($0.name)=\($0.value)" }.joined() + ":"

        self.name = name
        self.number = number
        storage = Array(head.utf8) + value.replacingLineBreaks(with: "\\n").utf8
        range = storage.indices
        valueStart = head.utf8.count
    }

    var bytes: ArraySlice<UInt8> { storage[range] }
    var valueBytes: ArraySlice<UInt8> { storage[valueStart..<range.upperBound] }
    /// The name and the parameters, with the colon.
    var head: ArraySlice<UInt8> { storage[range.lowerBound..<valueStart] }

    /// The line with its names in upper case, unfolded.
    package var spelledOut: String { String(utf8: with(value: value).bytes) }

    /// The same line, at the same place, with another value.
    package func with(value: String) -> ContentLine {
        ContentLine(wellFormed: name, parameters, value: value, number: number)
    }
}

extension ContentLine: Hashable {
    /// Whether two lines say the same, wherever they stand.
    package static func == (first: ContentLine, second: ContentLine) -> Bool {
        first.name == second.name && first.valueBytes == second.valueBytes
            && (first.head == second.head || first.parameters == second.parameters)
    }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(name)
        valueBytes.withUnsafeBytes { hasher.combine(bytes: $0) }
    }
}

// MARK: - Parameters

extension ContentLine {
    package var hasParameters: Bool { valueStart - range.lowerBound > name.utf8.count + 1 }

    /// All parameters as they are written. They are split off each time, since few lines are ever asked.
    package var parameters: [Parameter] {
        var scanner = ParameterScanner(head)
        var parameters: [Parameter] = []
        while let (name, value) = scanner.next() {
            parameters.append(Parameter(name: String(utf8: name).asciiUppercased, value: String(utf8: value)))
        }
        return parameters
    }

    /// The `TZID`, without quotes or escapes.
    package var zoneName: String? {
        guard let name = self["TZID"], !name.trimmed.isEmpty else { return nil }
        return name.unescaped
    }

    /// Whether it has `VALUE=DATE`.
    package var isDeclaredDate: Bool { self["VALUE"]?.asciiUppercased == "DATE" }

    /// A parameter's value, without quotes and with RFC 6868's carets decoded.
    package subscript(parameter: String) -> String? {
        unquotedParameter(parameter)?.decodingCarets
    }

    /// The value of the first parameter with that name, with any carets.
    func unquotedParameter(_ upperCaseName: String) -> String? {
        guard hasParameters else { return nil }

        var scanner = ParameterScanner(head)
        while let (name, value) = scanner.next() {
            if name.equals(anyCase: upperCaseName) {
                return value.contains { $0 == "\"" } ? String(utf8: value.filter { $0 != "\"" }) : String(utf8: value)
            }
        }
        return nil
    }

    /// The same line, at the same place, with a well-formed value for one parameter or, with `nil`, without it.
    func with(parameter name: String, _ newValue: String?) -> ContentLine {
        let changed = parameters(replacing: name, with: newValue.map { Parameter(name: name, value: $0) })
        return ContentLine(wellFormed: self.name, changed, value: value, number: number)
    }

    func parameters(replacing name: String, with parameter: Parameter?) -> [Parameter] {
        var changed = parameters
        let index = changed.firstIndex { $0.name == name } ?? changed.count
        changed.removeAll { $0.name == name }
        if let parameter {
            changed.insert(parameter, at: index)
        }
        return changed
    }
}

// MARK: - Values

// What framing, repairs and merges need to know of a line. Events and to-dos are read by `ComponentParser`.
extension ContentLine {
    /// As it is written.
    package var value: String { String(utf8: valueBytes) }

    /// The value as text, unescaped.
    package var text: String { value.unescaped }

    /// The value as a keyword, in upper case.
    package var keyword: String { value.trimmed.asciiUppercased }

    /// The value as a whole number, kept well inside what can be counted up from.
    package var integer: Int? { Int(value.trimmed)?.limited(to: 1 << 62) }

    /// The items of a list, which commas separate unless they are escaped. Blank ones are left out.
    package var listedValues: [String] {
        var isEscaped = false
        let items = valueBytes.split { byte in
            defer { isEscaped = !isEscaped && byte == "\\" }
            return !isEscaped && byte == ","
        }
        return items.filter { !$0.trimmed.isEmpty }.map { String(utf8: $0) }
    }
}

extension String {
    /// With the backslashes of a text value resolved. An unknown escape is the character itself.
    package var unescaped: String {
        guard containsByte(where: { $0 == "\\" }) else { return self }

        var plain: [UInt8] = []
        var bytes = Array(utf8).makeIterator()
        while let byte = bytes.next() {
            if byte == "\\", let next = bytes.next() {
                plain.append(next.lowercased == "n" ? .lineFeed : next)
            } else {
                plain.append(byte)
            }
        }
        return String(utf8: plain)
    }

    /// As a text value. Repairs do not leave this to libical, because made-up UIDs depend on their result.
    var escaped: String {
        let bytes = withoutControls.utf8.flatMap { byte -> [UInt8] in
            byte == "\\" || byte == ";" || byte == "," ? [UInt8(ascii: "\\"), byte] : [byte]
        }
        return String(utf8: bytes).replacingLineBreaks(with: "\\n")
    }

    /// With every line break as LF, and with no other control character but the tab.
    var withoutControls: String {
        String(utf8: replacingLineBreaks(with: "\n").utf8.filter { !$0.isControl || $0 == .lineFeed })
    }

    /// Replaces each CRLF, CR and LF.
    fileprivate func replacingLineBreaks(with replacement: String) -> String {
        guard containsByte(where: \.isLineEnd) else { return self }
        let lines = split(omittingEmptySubsequences: false) { $0 == "\r\n" || $0 == "\r" || $0 == "\n" }
        return lines.joined(separator: replacement)
    }

    fileprivate var decodingCarets: String {
        guard containsByte(where: { $0 == "^" }) else { return self }
        let meanings: [UInt8: UInt8] = [
            UInt8(ascii: "^"): UInt8(ascii: "^"), UInt8(ascii: "n"): .lineFeed, UInt8(ascii: "'"): UInt8(ascii: "\""),
        ]

        var plain: [UInt8] = []
        var rest = Array(utf8)[...]
        while let byte = rest.popFirst() {
            if byte == "^", let next = rest.first, let meaning = meanings[next] {
                plain.append(meaning)
                rest.removeFirst()
            } else {
                plain.append(byte)
            }
        }
        return String(utf8: plain)
    }
}
