import CalSupport

extension DateParser {
    /// A length of time, with days and weeks kept apart because they follow the wall clock.
    package struct Length {
        package var days: Int = 0
        package var seconds: Int = 0
    }

    /// Reads a length of time in seconds: `90m`, `1h30m`, `1:30` or `PT1H30M`. Days have 24 hours.
    public static func seconds(_ text: String) throws(DateError) -> Int {
        let length = try length(text)
        return length.days * .day + length.seconds
    }

    package static func length(_ text: String) throws(DateError) -> Length {
        let bytes = text.utf8.map(\.lowercased).filter { !$0.isBlank }

        let length: Length?
        if bytes.contains(where: { $0 == ":" }) {
            length = Length(clock: bytes)
        } else if bytes.first == UInt8(ascii: "p") {
            length = Length(iso8601: bytes)
        } else {
            length = Length(units: bytes)
        }

        guard let length else {
            throw DateError(.unreadable, "cannot read \(text.quoted) as a length of time; write it like 90m or 1h30m")
        }
        return length
    }
}

extension DateParser.Length {
    // These bounds keep every sum from overflowing.
    private static let mostBytes: Int = 64
    private static let mostDigits: Int = 7
    private static let mostClockHours: Int = 999_999

    /// `1:30` or `1:30:15`.
    fileprivate init?(clock bytes: [UInt8]) {
        guard let fields = bytes.numbers(separatedBy: ":"), fields.count <= 3 else { return nil }
        guard fields[0] <= Self.mostClockHours, fields.dropFirst().allSatisfy({ $0 < 60 }) else { return nil }
        self.init(seconds: Int(clockFields: fields))
    }

    /// `p1dt1h30m`.
    fileprivate init?(iso8601 bytes: [UInt8]) {
        // Before the T, an M is months, which have no fixed length.
        let datePart = bytes.prefix { $0 != "t" }
        guard !datePart.contains(where: { $0 == "m" }) else { return nil }
        self.init(units: bytes.dropFirst().filter { $0 != "t" })
    }

    /// `1h30m` or `2days`.
    fileprivate init?(units bytes: [UInt8]) {
        guard (1...Self.mostBytes).contains(bytes.count) else { return nil }
        self.init()

        var rest = bytes[...]
        while !rest.isEmpty {
            let digits = rest.prefix(while: \.isDigit)
            let unit = rest.dropFirst(digits.count).prefix(while: \.isLetter)
            rest = rest.dropFirst(digits.count + unit.count)
            guard digits.count <= Self.mostDigits, let count = Int(digits: digits) else { return nil }

            switch String(utf8: unit) {
            case "w", "week", "weeks": days += 7 * count
            case "d", "day", "days": days += count
            case "h", "hr", "hour", "hours": seconds += count * .hour
            case "m", "min", "mins", "minute", "minutes": seconds += count * .minute
            case "s", "sec", "second", "seconds": seconds += count
            case "" where count == 0: break
            default: return nil
            }
        }
    }
}
