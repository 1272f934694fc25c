import CalDates
import CalSupport

extension RecurrenceRule {
    /// Reads the value of an `RRULE`, in any case. Stray semicolons, spaces, empty parts and `X-` parts are allowed.
    public init(parsing text: String) throws(EventError) {
        self.init(.yearly)

        let parts = WrittenPart.parts(of: text)
        for part in parts {
            try read(part)
        }
        guard parts.contains(where: { $0.name == "FREQ" }) else { throw .unreadableRule("it has no FREQ") }

        // Some producers write COUNT=0 beside an UNTIL, for "no count".
        if let count, count < 1 {
            guard until != nil else { throw .unreadableRule("COUNT must be at least 1") }
            self.count = nil
        }
        try checkAgainstSystem()
    }

    private mutating func read(_ part: WrittenPart) throws(EventError) {
        switch part.name {
        case "FREQ": frequency = try part.single { Frequency(rawValue: $0.lowercased()) }
        case "INTERVAL": interval = try part.single(Self.interval(from:))
        case "COUNT": count = try part.single(Self.number(from:))
        case "UNTIL": until = try part.single(Self.until(from:))
        case "BYMONTH": months = try part.list(MonthNumber.init(code:))
        case "BYWEEKNO": weekNumbers = try part.positions(upTo: Self.mostWeeksInYear)
        case "BYYEARDAY": daysOfYear = try part.positions(upTo: Self.mostDaysInYear)
        case "BYMONTHDAY": daysOfMonth = try part.positions(upTo: Self.mostDaysInMonth)
        case "BYDAY": weekdays = try part.list(NthWeekday.init(code:))
        case "BYHOUR": hours = try part.numbers(in: 0...23)
        case "BYMINUTE": minutes = try part.numbers(in: 0...59)
        case "BYSECOND": seconds = try part.numbers(in: 0...60)
        case "BYSETPOS": positions = try part.positions(upTo: 366)
        case "WKST": firstWeekday = try part.single(Weekday.init(code:))
        case "RSCALE": system = try part.single { try? CalendarSystem(name: $0) }
        case "SKIP": skip = try part.single { Skip(rawValue: $0.lowercased()) }
        default: throw .unreadableRule("\(part.name.quoted) is no part of a rule")
        }
    }

    /// `RSCALE` may come last, so what depends on it is checked once all parts are read.
    private func checkAgainstSystem() throws(EventError) {
        for month in months {
            let exists = month.number <= system.monthNumberCount && (!month.isLeap || system.hasLeapMonths)
            guard exists else { throw .unreadableRule("the \(system) calendar has no month \(month.code)") }
        }

        guard !system.hasLeapMonths else { return }
        if let day = daysOfYear.first(where: { abs($0) > 366 }) {
            throw .unreadableRule("a year has no day \(day)")
        }
        if let week = weekNumbers.first(where: { abs($0) > 53 }) {
            throw .unreadableRule("a year has no week \(week)")
        }
    }

    private static func number(from text: String) -> Int? {
        if let number = Int(text) {
            return number
        }

        // A number too large for `Int` still means "very many".
        guard !text.isEmpty, text.utf8.allSatisfy(\.isDigit) else { return nil }
        return .max
    }

    private static func interval(from text: String) -> Int? {
        guard let interval = number(from: text), interval >= 1 else { return nil }
        return interval
    }

    /// Reads `20140902` or `20140902T093000`, with or without a `Z`, dashes and colons.
    private static func until(from text: String) -> EventTime? {
        var bytes = text.utf8.filter { $0 != "-" && $0 != ":" }
        let isUTC = text.hasSuffix("Z")
        if isUTC {
            bytes.removeLast()
        }

        guard bytes.count >= 8, let date = Int(digits: bytes.prefix(8)),
            let day = Day(year: date / 10_000, month: date / 100 % 100, day: date % 100)
        else { return nil }
        if bytes.count == 8 {
            return .allDay(day)
        }

        guard bytes.count == 15, bytes[8] == "T", let clock = Int(digits: bytes[9...]),
            let time = WallTime(day, writtenHour: clock / 10_000, minute: clock / 100 % 100, second: clock % 100)
        else { return nil }
        guard isUTC else { return .floating(time) }
        return .utc(time)
    }
}

/// One `NAME=VALUE` of a rule, in upper case.
private struct WrittenPart {
    let name: String
    let value: String

    /// The parts of a rule that say something.
    static func parts(of text: String) -> [WrittenPart] {
        let prefix = "RRULE:".utf8
        var bytes = text.utf8.filter { !$0.isBlank }.map(\.uppercased)
        if bytes.starts(with: prefix) {
            bytes.removeFirst(prefix.count)
        }

        var parts: [WrittenPart] = []
        for written in bytes.split(whereSeparator: { $0 == ";" }) where !written.starts(with: "X-".utf8) {
            let name = written.prefix { $0 != "=" }
            let value = written.dropFirst(name.count + 1)
            let isLeftBlank = value.isEmpty && written.last == UInt8(ascii: "=")
            if !isLeftBlank {
                parts.append(WrittenPart(name: String(utf8: name), value: String(utf8: value)))
            }
        }
        return parts
    }

    private var refusal: EventError {
        let written = "\(name)=\(value)"
        return .unreadableRule("\(written.quoted) is not allowed")
    }

    func single<Value>(_ parse: (String) -> Value?) throws(EventError) -> Value {
        guard let parsed = parse(value) else { throw refusal }
        return parsed
    }

    /// Repeats are dropped, so that no list can be longer than its range.
    func list<Item: Hashable>(_ parse: (String) -> Item?) throws(EventError) -> [Item] {
        var items: [Item] = []
        var seen: Set<Item> = []
        for field in value.fields(separatedBy: ",") where !field.isEmpty {
            guard let item = parse(field) else { throw refusal }
            if seen.insert(item).inserted {
                items.append(item)
            }
        }
        return items
    }

    func positions(upTo limit: Int) throws(EventError) -> [Int] {
        try list { Int(position: $0, upTo: limit) }
    }

    func numbers(in range: ClosedRange<Int>) throws(EventError) -> [Int] {
        try list { field in
            guard let number = Int(field), range.contains(number) else { return nil }
            return number
        }
    }
}

extension EventError {
    fileprivate static func unreadableRule(_ reason: String) -> EventError {
        EventError(.unreadableRule, "cannot read the rule: \(reason)")
    }
}
