import CLibical
import CalDates
import CalEvents
import CalSupport

extension RecurrenceRule {
    private typealias Storage = UnsafeMutablePointer<icalrecurrencetype>

    /// Reads the recurrence struct of one of libical's values.
    init?(libicalValue value: OpaquePointer) {
        guard let storage = calkit_rule_from_value(value) else { return nil }
        defer { calkit_rule_free(storage) }
        guard let frequency = Frequency(constant: storage.pointee.freq) else { return nil }

        self.init(frequency, interval: Int(storage.pointee.interval), until: EventTime(storage.pointee.until))
        if storage.pointee.count != 0 {
            count = Int(storage.pointee.count)
        }
        firstWeekday = Weekday(constant: storage.pointee.week_start) ?? .monday
        skip = Skip(constant: storage.pointee.skip) ?? .omit
        if let scale = Libical.string(copying: storage.pointee.rscale) {
            guard let named = CalendarSystem(rawValue: scale.asciiLowercased) else { return nil }
            system = named
        }

        func numbers(_ part: calkit_rule_part) -> [Int] {
            Self.items(of: part, in: storage).map(Int.init)
        }
        months = Self.items(of: CALKIT_BY_MONTH, in: storage).map(MonthNumber.init(encoded:))
        weekdays = Self.items(of: CALKIT_BY_DAY, in: storage).compactMap(NthWeekday.init(encoded:))
        weekNumbers = numbers(CALKIT_BY_WEEK_NO)
        daysOfYear = numbers(CALKIT_BY_YEAR_DAY)
        daysOfMonth = numbers(CALKIT_BY_MONTH_DAY)
        hours = numbers(CALKIT_BY_HOUR)
        minutes = numbers(CALKIT_BY_MINUTE)
        seconds = numbers(CALKIT_BY_SECOND)
        positions = numbers(CALKIT_BY_SET_POS)
    }

    /// A new value of libical's, which the caller owns, or `nil` if its struct cannot hold the rule.
    func newLibicalValue() -> OpaquePointer? {
        guard !LibicalFaults.cannotHold(self), let storage = calkit_rule_new() else { return nil }
        defer { calkit_rule_free(storage) }

        storage.pointee.freq = frequency.constant
        storage.pointee.interval = Int16(interval)
        storage.pointee.count = Int32(count ?? 0)
        storage.pointee.week_start = firstWeekday.constant
        storage.pointee.skip = skip.constant
        if let until {
            storage.pointee.until = icaltimetype(until.inUTCIfZoned)
        }
        // SKIP may only stand beside RSCALE.
        if system != .gregorian || skip != .omit {
            storage.pointee.rscale = icalmemory_strdup(system.rawValue.asciiUppercased)
        }

        func set(_ part: calkit_rule_part, to numbers: [Int]) -> Bool {
            guard let count = Int16(exactly: numbers.count), calkit_rule_resize_list(storage, part, count) else {
                return false
            }
            _ = Self.items(of: part, in: storage).update(fromContentsOf: numbers.map { Int16($0) })
            return true
        }
        guard set(CALKIT_BY_MONTH, to: months.map(\.encoded)), set(CALKIT_BY_DAY, to: weekdays.map(\.encoded)),
            set(CALKIT_BY_WEEK_NO, to: weekNumbers), set(CALKIT_BY_YEAR_DAY, to: daysOfYear),
            set(CALKIT_BY_MONTH_DAY, to: daysOfMonth), set(CALKIT_BY_HOUR, to: hours),
            set(CALKIT_BY_MINUTE, to: minutes), set(CALKIT_BY_SECOND, to: seconds),
            set(CALKIT_BY_SET_POS, to: positions)
        else { return nil }

        return calkit_value_new_rule(storage)
    }

    private static func items(of part: calkit_rule_part, in storage: Storage) -> UnsafeMutableBufferPointer<Int16> {
        let list = calkit_rule_list(storage, part)
        return UnsafeMutableBufferPointer(start: list.items, count: Int(list.count))
    }
}

extension RecurrenceRule.MonthNumber {
    fileprivate init(encoded: Int16) {
        self.init(Int(icalrecurrencetype_month_month(encoded)), isLeap: calkit_month_is_leap(encoded))
    }

    fileprivate var encoded: Int { Int(calkit_encode_month(Int32(number), isLeap)) }
}

extension RecurrenceRule.NthWeekday {
    fileprivate init?(encoded: Int16) {
        guard let weekday = Weekday(constant: icalrecurrencetype_day_day_of_week(encoded)) else { return nil }
        self.init(weekday)

        let position = Int(icalrecurrencetype_day_position(encoded))
        if position != 0 {
            ordinal = position
        }
    }

    fileprivate var encoded: Int { Int(calkit_encode_day(weekday.constant, Int32(ordinal ?? 0))) }
}

extension EventTime {
    /// An `UNTIL` cannot name a zone.
    fileprivate var inUTCIfZoned: EventTime {
        guard case .zoned = self else { return self }
        return .utc(Zone.utc.wallTime(at: date(for: .utc)))
    }
}
