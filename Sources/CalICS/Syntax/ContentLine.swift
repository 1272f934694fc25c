import CalEvents
import CalSupport

/// One unfolded line: `NAME;PARAMETER=x:value`. It keeps the text that it was read from.
package struct ContentLine: Hashable, Sendable {
    typealias Parameter = EventProperty.Parameter

    /// The properties whose values are times, and so can have a `TZID`.
    static let timeNames: Set<String> = ["DTSTART", "DTEND", "DUE", "RECURRENCE-ID", "RDATE", "EXDATE"]

    /// In upper case.
    let name: String
    let parameters: [Parameter]
    /// Not unescaped.
    let value: String
    /// The name and parameters with the colon, as they were written.
    private let head: String
    /// Where it starts in its file, or 0.
    private(set) var number: Int = 0

    /// A new line. Nothing in the arguments can end the line or start another.
    init(_ name: String, _ parameters: [Parameter] = [], value: String) {
        let safeName = { (name: String) in
            let bytes = name.utf8.filter(\.isNameByte).map(\.uppercased)
            return bytes.isEmpty ? "X-UNNAMED" : String(utf8: bytes)
        }
        self.name = ["BEGIN", "END"].contains(safeName(name)) ? "X-" + safeName(name) : safeName(name)
        self.parameters = parameters.map { parameter in
            let bytes = Array(parameter.value.utf8)
            let isWellFormed =
                Self.endOfParameterValue(bytes[...]) == bytes.count && !bytes.contains(where: \.isLineEnd)
            return isWellFormed
                ? Parameter(name: safeName(parameter.name), value: parameter.value)
                : Parameter(safeName(parameter.name), text: parameter.value)
        }
        self.value = value.withPlainLineBreaks.fields(separatedBy: "\n").joined(separator: "\\n")
        head = self.name + self.parameters.map { ";\($0.name)=\($0.value)" }.joined() + ":"
    }

    /// Splits valid UTF-8, or fails if it is no property.
    init?(parsing bytes: UnsafeBufferPointer<UInt8>, number: Int) {
        let nameEnd = bytes.firstIndex { !$0.isNameByte } ?? bytes.count
        guard nameEnd > 0 else { return nil }
        let name = String(utf8: UnsafeBufferPointer(rebasing: bytes[..<nameEnd])).asciiUppercased
        var (position, parameters, needsRepair) = (nameEnd, [Parameter](), false)
        while position < bytes.count, bytes[position] == ";" {
            let start = position + 1
            let equals = bytes[start...].firstIndex { !$0.isNameByte } ?? bytes.count
            guard equals < bytes.count else { return nil }
            if equals == start, bytes[start] == ";" || bytes[start] == ":" {
                (position, needsRepair) = (start, true)
                continue
            }
            guard equals > start, bytes[equals] == "=", let end = Self.endOfParameterValue(bytes[(equals + 1)...])
            else {
                return nil
            }
            let key = String(utf8: UnsafeBufferPointer(rebasing: bytes[start..<equals])).asciiUppercased
            var value = String(utf8: UnsafeBufferPointer(rebasing: bytes[(equals + 1)..<end]))
            position = end
            if key == "TZID", let longer = Self.endOfZoneWithColon(in: bytes, from: equals + 1, to: end, of: name) {
                value = "\"" + String(utf8: bytes[(equals + 1)..<longer]) + "\""
                (position, needsRepair) = (longer, true)
            }
            parameters.append(Parameter(name: key, value: value))
        }
        guard position < bytes.count, bytes[position] == ":" else { return nil }
        let value = String(utf8: UnsafeBufferPointer(rebasing: bytes[(position + 1)...]))
        if needsRepair {
            self.init(name, parameters, value: value)
        } else {
            self.init(name, parameters, value, head: String(utf8: UnsafeBufferPointer(rebasing: bytes[...position])))
        }
        self.number = number
    }

    private init(_ name: String, _ parameters: [Parameter], _ value: String, head: String) {
        (self.name, self.parameters, self.value, self.head) = (name, parameters, value, head)
    }

    /// Appends the line with CRLF, folded at 75 octets and never inside a character.
    func write(to output: inout [UInt8]) {
        output.appendFolded(head, value)
    }

    /// Whether two lines say the same, wherever they stand.
    package static func == (first: ContentLine, second: ContentLine) -> Bool {
        first.name == second.name && first.value.utf8.elementsEqual(second.value.utf8)
            && first.parameters == second.parameters
    }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(name)
        hasher.combine(value)
    }

    /// Where a parameter's value ends, or `nil` if a quote is never closed.
    private static func endOfParameterValue<Bytes: Collection<UInt8>>(_ bytes: Bytes) -> Bytes.Index? {
        var isQuoted = false
        for index in bytes.indices {
            if bytes[index] == "\"" { isQuoted.toggle() }
            if !isQuoted, bytes[index] == ";" || bytes[index] == ":" { return index }
        }
        return isQuoted ? nil : bytes.endIndex
    }

    /// Outlook leaves `TZID=(UTC+01:00) Amsterdam` unquoted. The time is what follows the last colon.
    private static func endOfZoneWithColon(
        in bytes: UnsafeBufferPointer<UInt8>, from start: Int, to end: Int, of name: String
    )
        -> Int?
    {
        guard end < bytes.count, bytes[end] == ":", let last = bytes.lastIndex(where: { $0 == ":" }), last > end,
            timeNames.contains(name), !bytes[start..<last].contains(where: { $0 == "\"" }),
            Libical.time(String(utf8: bytes[(end + 1)...].prefix { $0 != "," && $0 != "/" })) == nil
        else { return nil }
        return bytes[end..<last].firstIndex { $0 == ";" } ?? last
    }
}

extension UInt8 {
    fileprivate var isNameByte: Bool { isLetter || isDigit || self == "-" || self == "_" }
}

extension [UInt8] {
    /// Appends the line `head + value` with CRLF, folded at 75 octets and never inside a character.
    mutating func appendFolded(_ head: String, _ value: String) {
        var room = 75
        append(folding: head, room: &room)
        append(folding: value, room: &room)
        append(.carriageReturn)
        append(.lineFeed)
    }

    private mutating func append(folding text: String, room: inout Int) {
        var text = text
        text.withUTF8 { bytes in
            var start = 0
            while bytes.count - start > room {
                while bytes[start + room].isUTF8Continuation { room -= 1 }
                append(contentsOf: UnsafeBufferPointer(rebasing: bytes[start..<start + room]))
                append(contentsOf: "\r\n ".utf8)
                (start, room) = (start + room, 74)
            }
            append(contentsOf: UnsafeBufferPointer(rebasing: bytes[start...]))
            room -= bytes.count - start
        }
    }
}
