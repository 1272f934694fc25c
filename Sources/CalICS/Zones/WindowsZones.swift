import CalSupport

/// The names that Windows and Outlook have for zones.
enum WindowsZones {
    private static let identifiers: [String: String] = Dictionary(
        table.fields(separatedBy: "\n").flatMap { line in
            let fields = line.fields(separatedBy: "|")
            return fields.dropFirst().map { (key(for: $0), fields[0]) }
        }
    ) { first, _ in first }

    /// The IANA name for `Pacific Standard Time`, `Pacific Standard Time 1` or `(UTC-08:00) Pacific Time (US & Canada)`.
    static func identifier(for name: String) -> String? {
        var bytes = Array(name.utf8.prefix(256)).trimmed
        if ["(UTC", "(GMT"].contains(String(utf8: bytes.prefix(4)).asciiUppercased) {
            bytes = bytes.drop { $0 != ")" }.dropFirst()
        }
        let unnumbered = bytes.dropLast(bytes.reversed().prefix(while: \.isDigit).count)
        if let identifier = identifiers[key(for: String(utf8: bytes))] { return identifier }
        let isNumbered = unnumbered.last == .space || unnumbered.suffix(4).elementsEqual("Time".utf8)
        return isNumbered ? identifiers[key(for: String(utf8: unnumbered))] : nil
    }

    /// Without case, spaces or punctuation, and with `&` spelled out.
    private static func key(for name: String) -> String {
        let spelled = name.fields(separatedBy: "&").joined(separator: "and").utf8
        return String(utf8: spelled.filter { $0.isLetter || $0.isDigit || $0 == "+" || $0 == "-" }.map(\.lowercased))
    }
}
