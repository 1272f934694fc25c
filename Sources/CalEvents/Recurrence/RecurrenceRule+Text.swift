import CalDates
import CalSupport

extension RecurrenceRule: TextCodable {
    /// Reads the value of an `RRULE`, in any case. Stray semicolons, spaces, empty parts and `X-` parts are allowed.
    public init(parsing text: String) throws(EventError) {
        self.init(.yearly)
        var bytes = text.utf8.filter { !$0.isBlank }.map(\.uppercased)[...]
        if bytes.starts(with: "RRULE:".utf8) { bytes = bytes.dropFirst(6) }
        var hasFrequency = false
        for part in bytes.split(whereSeparator: { $0 == ";" }) where !part.starts(with: "X-".utf8) {
            let name = String(utf8: part.prefix { $0 != "=" })
            let value = String(utf8: part.drop { $0 != "=" }.dropFirst())
            if value.isEmpty, part.last == UInt8(ascii: "=") { continue }
            guard try read(name, value) else { throw Self.unreadable("\("\(name)=\(value)".quoted) is not allowed") }
            hasFrequency = hasFrequency || name == "FREQ"
        }
        guard hasFrequency else { throw Self.unreadable("it has no FREQ") }
        if let count, count < 1 {
            guard until != nil else { throw Self.unreadable("COUNT must be at least 1") }
            self.count = nil
        }
        if let month = months.first(where: { $0.number > system.monthNumberCount || $0.isLeap && !system.hasLeapMonths }
        ) {
            throw Self.unreadable("the \(system) calendar has no month \(month.code)")
        }
        if let day = daysOfYear.first(where: { abs($0) > 366 }), !system.hasLeapMonths {
            throw Self.unreadable("a year has no day \(day)")
        }
        if let week = weekNumbers.first(where: { abs($0) > 53 }), !system.hasLeapMonths {
            throw Self.unreadable("a year has no week \(week)")
        }
    }

    /// Reads the value of an `RRULE`, or fails without saying why.
    public init?(_ description: String) {
        try? self.init(parsing: description)
    }

    /// The value of an `RRULE`: `FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH`.
    public var description: String {
        let numbers = { (list: [Int]) in list.map(String.init).joined(separator: ",") }
        let parts: [(name: String, value: String?)] = [
            ("RSCALE", system == .gregorian && skip == .omit ? nil : system.rawValue),
            ("FREQ", frequency.rawValue),
            ("INTERVAL", interval == 1 ? nil : String(interval)),
            ("COUNT", count.map(String.init)),
            ("UNTIL", until.map(Self.code(ofUntil:))),
            ("BYMONTH", months.map(\.code).joined(separator: ",")),
            ("BYWEEKNO", numbers(weekNumbers)),
            ("BYYEARDAY", numbers(daysOfYear)),
            ("BYMONTHDAY", numbers(daysOfMonth)),
            ("BYDAY", weekdays.map { ($0.ordinal.map(String.init) ?? "") + $0.weekday.code }.joined(separator: ",")),
            ("BYHOUR", numbers(hours)),
            ("BYMINUTE", numbers(minutes)),
            ("BYSECOND", numbers(seconds)),
            ("BYSETPOS", numbers(positions)),
            ("WKST", firstWeekday == .monday ? nil : firstWeekday.code),
            ("SKIP", skip == .omit ? nil : skip.rawValue),
        ]
        return parts.compactMap { name, value in value.flatMap { $0.isEmpty ? nil : name + "=" + $0.asciiUppercased } }
            .joined(separator: ";")
    }

    /// Takes in one part, and tells whether its value is allowed.
    private mutating func read(_ name: String, _ value: String) throws(EventError) -> Bool {
        func set<Value>(_ field: inout Value, _ parsed: Value?) -> Bool {
            if let parsed { field = parsed }
            return parsed != nil
        }
        func list<Item: Hashable>(_ parse: (String) -> Item?) -> [Item]? {
            // Repeats are dropped, so that no list can be longer than its range.
            var seen: Set<Item> = []
            let items = value.fields(separatedBy: ",").filter { !$0.isEmpty }.map(parse)
            return items.contains(nil) ? nil : items.compactMap { $0 }.filter { seen.insert($0).inserted }
        }
        func signed(upTo limit: Int) -> [Int]? { list { Self.ordinal($0, upTo: limit) } }
        func unsigned(upTo limit: Int) -> [Int]? { list { Int($0).flatMap { (0...limit).contains($0) ? $0 : nil } } }

        switch name {
        case "FREQ": return set(&frequency, Frequency(rawValue: value.lowercased()))
        case "INTERVAL": return set(&interval, Self.number(value)) && interval >= 1
        case "COUNT": return set(&count, Self.number(value).map(Optional.some))
        case "UNTIL": return set(&until, Self.until(value).map(Optional.some))
        case "BYMONTH": return set(&months, list(MonthNumber.init(code:)))
        case "BYWEEKNO": return set(&weekNumbers, signed(upTo: 56))
        case "BYYEARDAY": return set(&daysOfYear, signed(upTo: 385))
        case "BYMONTHDAY": return set(&daysOfMonth, signed(upTo: 31))
        case "BYDAY": return set(&weekdays, list(NthWeekday.init(code:)))
        case "BYHOUR": return set(&hours, unsigned(upTo: 23))
        case "BYMINUTE": return set(&minutes, unsigned(upTo: 59))
        case "BYSECOND": return set(&seconds, unsigned(upTo: 60))
        case "BYSETPOS": return set(&positions, signed(upTo: 366))
        case "WKST": return set(&firstWeekday, Weekday(code: value))
        case "RSCALE": return set(&system, try? CalendarSystem(name: value))
        case "SKIP": return set(&skip, Skip(rawValue: value.lowercased()))
        default: throw Self.unreadable("\(name.quoted) is no part of a rule")
        }
    }

    private static func unreadable(_ reason: String) -> EventError {
        EventError(.unreadableRule, "cannot read the rule: \(reason)")
    }

    /// A number too large for `Int` still means "very many".
    private static func number(_ text: String) -> Int? {
        Int(text) ?? (text.utf8.allSatisfy(\.isDigit) && !text.isEmpty ? .max : nil)
    }

    fileprivate static func ordinal(_ text: String, upTo limit: Int) -> Int? {
        Int(text).flatMap { $0 != 0 && (-limit...limit).contains($0) ? $0 : nil }
    }

    private static func until(_ text: String) -> EventTime? {
        let isUTC = text.hasSuffix("Z")
        let bytes = text.utf8.dropLast(isUTC ? 1 : 0).filter { $0 != "-" && $0 != ":" }
        guard let date = Int(digits: bytes.prefix(8)), bytes.count >= 8,
            let day = Day(year: date / 10_000, month: date / 100 % 100, day: date % 100)
        else { return nil }
        if bytes.count == 8 { return .allDay(day) }
        guard bytes.count == 15, bytes[8] == "T", let clock = Int(digits: bytes[9...]),
            let time = WallTime(day, writtenHour: clock / 10_000, minute: clock / 100 % 100, second: clock % 100)
        else { return nil }
        return isUTC ? .utc(time) : .floating(time)
    }

    private static func code(ofUntil time: EventTime) -> String {
        let written = min(time.asUntil.wallTime, .endOfTime)
        let text = time.isAllDay ? written.day.description : written.description
        return text.filter { $0 != "-" && $0 != ":" } + (time.zone == nil ? "" : "Z")
    }
}

extension WallTime {
    /// A time as files write it, where 24:00:00 is the next midnight and a leap second is second 59.
    package init?(_ day: Day, writtenHour hour: Int, minute: Int, second: Int) {
        guard (0..<24).contains(hour) || (hour, minute, second) == (24, 0, 0), (0..<60).contains(minute),
            (0...60).contains(second)
        else { return nil }
        self.init(day, hour: hour, minute: minute, second: min(second, 59))
    }
}

extension Weekday {
    private static let codes: [String] = ["SU", "MO", "TU", "WE", "TH", "FR", "SA"]

    fileprivate var code: String { Self.codes[rawValue - 1] }

    fileprivate init?(code: String) {
        self.init(rawValue: (Self.codes.firstIndex(of: code) ?? -1) + 1)
    }
}

extension RecurrenceRule.NthWeekday {
    fileprivate init?(code: String) {
        let number = String(code.dropLast(2))
        let ordinal = RecurrenceRule.ordinal(number, upTo: 53)
        guard let weekday = Weekday(code: String(code.suffix(2))), number.isEmpty || ordinal != nil else { return nil }
        self.init(weekday, ordinal: ordinal)
    }
}

extension RecurrenceRule.MonthNumber {
    var code: String { "\(number)\(isLeap ? "L" : "")" }

    fileprivate init?(code: String) {
        let isLeap = code.hasSuffix("L")
        guard let number = Int(code.dropLast(isLeap ? 1 : 0)), number >= 1 else { return nil }
        self.init(number, isLeap: isLeap)
    }
}
