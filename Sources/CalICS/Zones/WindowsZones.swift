import CalSupport

/// The names that Windows and Outlook have for zones.
enum WindowsZones {
    struct Entry {
        /// The IANA name.
        let identifier: String
        let name: String
        /// In standard time, as the label has it.
        let offset: Int
        /// Outlook's English label, without the offset.
        let label: String
    }

    private static let longestName: Int = 256

    static let all: [Entry] = table.fields(separatedBy: "\n").map { line in
        let fields = line.fields(separatedBy: "|")
        return Entry(
            identifier: fields[0], name: fields[1], offset: OffsetName.seconds(in: fields[2]) ?? 0, label: fields[3])
    }

    /// IANA names, by the key of each Windows name and label.
    private static let identifiers: [String: String] = {
        var identifiers: [String: String] = [:]
        for entry in all {
            for key in [entry.name, entry.label].map(key(for:)) where identifiers[key] == nil {
                identifiers[key] = entry.identifier
            }
        }
        return identifiers
    }()

    /// The IANA name for `Pacific Standard Time`, `Pacific Standard Time 1` or `(UTC-08:00) Pacific Time (US & Canada)`.
    static func identifier(for name: String) -> String? {
        var bytes = Array(name.utf8.prefix(longestName)).trimmed
        let startsWithOffset = ["(UTC", "(GMT"].contains(String(utf8: bytes.prefix(4)).asciiUppercased)
        if startsWithOffset {
            bytes = bytes.drop { $0 != ")" }.dropFirst()
        }
        if let identifier = identifiers[key(for: String(utf8: bytes))] {
            return identifier
        }

        // Outlook numbers the copies of a zone. In `UTC+12`, though, the number is part of the name.
        let digitCount = bytes.reversed().prefix(while: \.isDigit).count
        let unnumbered = String(utf8: bytes.dropLast(digitCount))
        guard unnumbered.hasSuffix(" ") || unnumbered.hasSuffix("Time") else { return nil }
        return identifiers[key(for: unnumbered)]
    }

    /// Without case, spaces or punctuation, and with `&` spelled out.
    private static func key(for name: String) -> String {
        let spelled = name.fields(separatedBy: "&").joined(separator: "and")
        let significant = spelled.utf8.filter { $0.isLetter || $0.isDigit || $0 == "+" || $0 == "-" }
        return String(utf8: significant.map(\.lowercased))
    }
}
