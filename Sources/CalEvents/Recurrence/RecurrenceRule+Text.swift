import CalDates
import CalSupport

extension RecurrenceRule: TextCodable {
    /// Reads the value of an `RRULE`, or fails without saying why.
    public init?(_ description: String) {
        try? self.init(parsing: description)
    }

    /// The value of an `RRULE`: `FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH`.
    public var description: String {
        var parts: [String] = []
        func add(_ name: String, _ value: String) {
            parts.append(name + "=" + value.uppercased())
        }
        func add(_ name: String, list: [some CustomStringConvertible]) {
            guard !list.isEmpty else { return }
            add(name, list.map(\.description).joined(separator: ","))
        }

        // RFC 7529 allows SKIP only beside an RSCALE.
        if system != .gregorian || skip != .omit {
            add("RSCALE", system.rawValue)
        }
        add("FREQ", frequency.rawValue)
        if interval != 1 {
            add("INTERVAL", String(interval))
        }
        if let count {
            add("COUNT", String(count))
        }
        if let until {
            add("UNTIL", Self.code(ofUntil: until))
        }

        add("BYMONTH", list: months.map(\.code))
        add("BYWEEKNO", list: weekNumbers)
        add("BYYEARDAY", list: daysOfYear)
        add("BYMONTHDAY", list: daysOfMonth)
        add("BYDAY", list: weekdays.map(\.code))
        add("BYHOUR", list: hours)
        add("BYMINUTE", list: minutes)
        add("BYSECOND", list: seconds)
        add("BYSETPOS", list: positions)

        if firstWeekday != .monday {
            add("WKST", firstWeekday.code)
        }
        if skip != .omit {
            add("SKIP", skip.rawValue)
        }
        return parts.joined(separator: ";")
    }

    private static func code(ofUntil until: EventTime) -> String {
        let time = min(until.inUTCIfZoned.wallTime, .endOfTime)
        let text =
            switch until {
            case .allDay: time.day.description
            case .floating: time.description
            case .utc, .zoned: time.description + "Z"
            }
        return text.filter { $0 != "-" && $0 != ":" }
    }
}

// MARK: Parsing

extension RecurrenceRule {
    /// Reads the value of an `RRULE`, in any case. Stray semicolons, spaces, empty parts and `X-` parts are allowed.
    public init(parsing text: String) throws(EventError) {
        self.init(.yearly)

        let parts = RulePart.parts(of: text)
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

    private mutating func read(_ part: RulePart) throws(EventError) {
        switch part.name {
        case "FREQ": frequency = try part.single { Frequency(rawValue: $0.lowercased()) }
        case "INTERVAL": interval = try part.single(Self.interval(from:))
        case "COUNT": count = try part.single(Self.number(from:))
        case "UNTIL": until = try part.single(Self.until(from:))
        case "BYMONTH": months = try part.list(MonthNumber.init(code:))
        case "BYWEEKNO": weekNumbers = try part.positions(upTo: Self.maxWeeksInYear)
        case "BYYEARDAY": daysOfYear = try part.positions(upTo: Self.maxDaysInYear)
        case "BYMONTHDAY": daysOfMonth = try part.positions(upTo: Self.maxDaysInMonth)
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
        return isUTC ? .utc(time) : .floating(time)
    }
}

/// One `NAME=VALUE` of a rule, in upper case.
private struct RulePart {
    let name: String
    let value: String

    /// The parts of a rule, but for `X-` parts and those with no value.
    static func parts(of text: String) -> [RulePart] {
        let prefix = "RRULE:".utf8
        var bytes = text.utf8.filter { !$0.isBlank }.map(\.uppercased)
        if bytes.starts(with: prefix) {
            bytes.removeFirst(prefix.count)
        }

        var parts: [RulePart] = []
        for written in bytes.split(whereSeparator: { $0 == ";" }) where !written.starts(with: "X-".utf8) {
            let name = written.prefix { $0 != "=" }
            let value = written.dropFirst(name.count + 1)
            let isLeftBlank = value.isEmpty && written.last == UInt8(ascii: "=")
            if !isLeftBlank {
                parts.append(RulePart(name: String(utf8: name), value: String(utf8: value)))
            }
        }
        return parts
    }

    private var error: EventError {
        let written = "\(name)=\(value)"
        return .unreadableRule("\(written.quoted) is not allowed")
    }

    func single<Value>(_ parse: (String) -> Value?) throws(EventError) -> Value {
        guard let parsed = parse(value) else { throw error }
        return parsed
    }

    /// Repeats are dropped, so that no list can be longer than its range.
    func list<Item: Hashable>(_ parse: (String) -> Item?) throws(EventError) -> [Item] {
        var items: [Item] = []
        var seen: Set<Item> = []
        for field in value.utf8.split(separator: UInt8(ascii: ",")) {
            guard let item = parse(String(utf8: field)) else { throw error }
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

// MARK: The items of lists

extension Int {
    /// Reads a position, which is never 0 and counts from the end if it is negative.
    init?(position text: String, upTo limit: Int) {
        guard let number = Int(text), number != 0, (-limit...limit).contains(number) else { return nil }
        self = number
    }
}

extension Weekday {
    private static let codes = ["SU", "MO", "TU", "WE", "TH", "FR", "SA"]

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
        isLeap ? "\(number)L" : String(number)
    }

    init?(code: String) {
        let isLeap = code.hasSuffix("L")
        guard let number = Int(code.dropLast(isLeap ? 1 : 0)), number >= 1 else { return nil }
        self.init(number, isLeap: isLeap)
    }
}
