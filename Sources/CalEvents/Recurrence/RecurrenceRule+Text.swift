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
            parts.append(name + "=" + value.asciiUppercased)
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
