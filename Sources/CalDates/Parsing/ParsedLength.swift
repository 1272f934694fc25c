import CalSupport

/// A length of time as it was typed: numbers with their units.
package struct ParsedLength {
    package enum Unit: Sendable {
        case second, minute, hour, day, week, month, year
    }

    package static let unitsByName: [Substring: Unit] = [
        "s": .second, "sec": .second, "second": .second, "seconds": .second,
        "m": .minute, "min": .minute, "mins": .minute, "minute": .minute, "minutes": .minute,
        "h": .hour, "hr": .hour, "hour": .hour, "hours": .hour,
        "d": .day, "day": .day, "days": .day,
        "w": .week, "week": .week, "weeks": .week,
        "month": .month, "months": .month,
        "y": .year, "year": .year, "years": .year,
    ]

    // These bounds keep every sum from overflowing.
    private static let maxBytes = 64
    private static let maxCount = 9_999_999
    private static let maxClockHours = 999_999

    /// Only a final zero can lack a unit, as in `1h00`.
    private var terms: [(count: Int, unit: Unit?)] = []

    package init(_ count: Int, _ unit: Unit) {
        terms = [(count, unit)]
    }

    /// Reads `1h30m` or `2days`, in lower case.
    package init?(units text: String) {
        guard (1...Self.maxBytes).contains(text.utf8.count) else { return nil }

        var rest = text[...]
        while !rest.isEmpty {
            let digits = rest.prefix(while: \.isNumber)
            let name = rest.dropFirst(digits.count).prefix(while: \.isLetter)
            rest = rest.dropFirst(digits.count + name.count)

            let unit = Self.unitsByName[name]
            guard let count = Int(digits), unit != nil || (name.isEmpty && count == 0) else { return nil }
            terms.append((count.limited(to: Day.limit), unit))
        }
    }

    /// Reads `1:30` or `1:30:15`.
    fileprivate init?(clock text: String) {
        guard let fields = text.utf8.numbers(separatedBy: ":"), (2...3).contains(fields.count) else { return nil }
        guard fields[0] <= Self.maxClockHours, fields.dropFirst().allSatisfy({ $0 < 60 }) else { return nil }
        terms = zip(fields, [Unit.hour, .minute, .second]).map { ($0, $1) }
    }

    /// Reads `p1dt1h30m`.
    fileprivate init?(iso8601 text: String) {
        // Before the T, an M is months.
        guard !text.prefix(while: { $0 != "t" }).contains("m") else { return nil }
        self.init(units: text.dropFirst().filter { $0 != "t" })
    }

    /// Whether ``days`` and ``seconds`` give it: it has no months or years, and no number is too large.
    package var isFixed: Bool {
        terms.allSatisfy { $0.unit != .month && $0.unit != .year && abs($0.count) <= Self.maxCount }
    }

    /// The days and weeks, which follow the wall clock.
    package var days: Int { total(.day) + 7 * total(.week) }

    package var seconds: Int { total(.hour) * .hour + total(.minute) * .minute + total(.second) }

    /// The months, if it is just a number of months or of years.
    package var months: Int? {
        guard terms.count == 1, [.month, .year].contains(terms[0].unit) else { return nil }
        return total(.month) + 12 * total(.year)
    }

    /// Whether it is just a number of days or of weeks.
    var isWholeDays: Bool { terms.count == 1 && [.day, .week].contains(terms[0].unit) }

    /// Whether it is hours, minutes and seconds, with a unit after each number.
    var isClockTime: Bool {
        isFixed && days == 0 && ![.day, .week].contains(terms[0].unit) && terms.last?.unit != nil
    }

    var negated: ParsedLength {
        var length = self
        length.terms = terms.map { (-$0.count, $0.unit) }
        return length
    }

    package static func + (first: ParsedLength, second: ParsedLength) -> ParsedLength {
        var sum = first
        sum.terms += second.terms
        return sum
    }

    private func total(_ unit: Unit) -> Int {
        terms.filter { $0.unit == unit }.map(\.count).reduce(0, +)
    }
}

extension DateParser {
    /// Reads a length of time in seconds: `90m`, `1h30m`, `1:30` or `PT1H30M`. Days have 24 hours.
    public static func seconds(_ text: String) throws(DateError) -> Int {
        let length = try length(text)
        return length.days * .day + length.seconds
    }

    /// Reads a length that has no months or years.
    package static func length(_ text: String) throws(DateError) -> ParsedLength {
        let word = text.lowercased().filter { $0 != " " && $0 != "\t" }
        let length =
            word.hasPrefix("p") ? ParsedLength(iso8601: word) : ParsedLength(clock: word) ?? ParsedLength(units: word)

        guard let length, length.isFixed else {
            throw DateError(.unreadable, "cannot read \(text.quoted) as a length of time; write it like 90m or 1h30m")
        }
        return length
    }
}
