import CalSupport

/// A day as `2014-09-02`. Unlike a `Day` by itself, it is also read outside the years 1 to 9999.
package struct CodedDay: Codable {
    package let day: Day

    package init(_ day: Day) {
        self.day = day
    }

    package init(from decoder: any Decoder) throws {
        let text = try String(from: decoder)
        guard let day = Day(inAnyYear: text) else {
            throw decoder.refusal("\(text.quoted) is no day; write it like 2014-09-02")
        }
        self.day = day
    }

    package func encode(to encoder: any Encoder) throws {
        try day.description.encode(to: encoder)
    }
}

extension Day {
    /// Reads the description of any day.
    package init?(inAnyYear text: String) {
        let unsigned = text.utf8.drop { $0 == "-" }
        guard let numbers = unsigned.numbers(separatedBy: "-"), numbers.count == 3 else { return nil }
        guard numbers[0] < 1_000_000, (1...12).contains(numbers[1]), numbers[2] <= 31 else { return nil }

        var year = numbers[0]
        if text.hasPrefix("-") {
            year.negate()
        }
        self.init(number: Gregorian.dayNumber(year: year, month: numbers[1], day: numbers[2]))
        guard description == text else { return nil }
    }
}

extension WallTime {
    /// Reads the description of any time.
    package init?(inAnyYear text: String) {
        let parts = text.fields(separatedBy: "T")
        guard parts.count == 2, let day = Day(inAnyYear: parts[0]) else { return nil }
        guard let clock = parts[1].utf8.numbers(separatedBy: ":"), clock.count == 3 else { return nil }

        self.init(day, hour: clock[0], minute: clock[1], second: clock[2])
        guard description == text else { return nil }
    }
}
