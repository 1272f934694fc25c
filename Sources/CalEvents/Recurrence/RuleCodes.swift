import CalDates

// How the items of a rule's lists are written.

extension Int {
    /// Reads a position, which is never 0 and counts from the end if it is negative.
    init?(position text: String, upTo limit: Int) {
        guard let number = Int(text), number != 0, (-limit...limit).contains(number) else { return nil }
        self = number
    }
}

extension Weekday {
    private static let codes: [String] = ["SU", "MO", "TU", "WE", "TH", "FR", "SA"]

    var code: String { Self.codes[rawValue - 1] }

    init?(code: String) {
        guard let index = Self.codes.firstIndex(of: code) else { return nil }
        self.init(rawValue: index + 1)
    }
}

extension RecurrenceRule.NthWeekday {
    /// `TU`, or `-1TU` for the last Tuesday.
    var code: String {
        guard let ordinal else { return weekday.code }
        return "\(ordinal)\(weekday.code)"
    }

    init?(code: String) {
        guard let weekday = Weekday(code: String(code.suffix(2))) else { return nil }

        let number = String(code.dropLast(2))
        let ordinal = Int(position: number, upTo: 53)
        guard number.isEmpty || ordinal != nil else { return nil }
        self.init(weekday, ordinal: ordinal)
    }
}

extension RecurrenceRule.MonthNumber {
    /// `5`, or `5L` for the leap month after it.
    var code: String {
        guard isLeap else { return String(number) }
        return "\(number)L"
    }

    init?(code: String) {
        var digits = code[...]
        let isLeap = code.hasSuffix("L")
        if isLeap {
            digits.removeLast()
        }

        guard let number = Int(digits), number >= 1 else { return nil }
        self.init(number, isLeap: isLeap)
    }
}
