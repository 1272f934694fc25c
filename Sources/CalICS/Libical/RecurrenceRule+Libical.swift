import CLibical
import CalDates
import CalEvents
import CalSupport

extension RecurrenceRule {
    private typealias Storage = UnsafeMutablePointer<icalrecurrencetype>

    /// Takes libical's reading of a rule, unless that is not what was written.
    init?(_ value: OpaquePointer, written: String) {
        guard let rule = RecurrenceRule(libicalValue: value), rule.isSpelled(as: written) else { return nil }
        self = rule
    }

    private init?(libicalValue value: OpaquePointer) {
        guard let storage = calkit_rule_from_value(value) else { return nil }
        defer { calkit_rule_free(storage) }
        guard let frequency = Frequency(name: icalrecur_freq_to_string(storage.pointee.freq)) else { return nil }

        self.init(frequency, interval: Int(storage.pointee.interval), until: EventTime(storage.pointee.until))
        if storage.pointee.count != 0 {
            count = Int(storage.pointee.count)
        }
        firstWeekday = Weekday(storage.pointee.week_start) ?? .monday
        skip = Skip(name: icalrecur_skip_to_string(storage.pointee.skip)) ?? .omit
        if let scale = storage.pointee.rscale {
            guard let named = CalendarSystem(name: scale) else { return nil }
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
    fileprivate func newLibicalValue() -> OpaquePointer? {
        guard fitsLibical, let storage = calkit_rule_new() else { return nil }
        defer { calkit_rule_free(storage) }

        storage.pointee.freq = icalrecur_string_to_freq(frequency.rawValue.uppercased())
        storage.pointee.interval = Int16(interval)
        storage.pointee.count = Int32(count ?? 0)
        storage.pointee.week_start = firstWeekday.constant
        storage.pointee.skip = icalrecur_string_to_skip(skip.rawValue.uppercased())
        if let until {
            storage.pointee.until = icaltimetype(until.inUTCIfZoned)
        }
        // SKIP may only stand beside RSCALE.
        if system != .gregorian || skip != .omit {
            storage.pointee.rscale = icalmemory_strdup(system.rawValue.uppercased())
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

extension ContentLine {
    init(_ name: String, rule: RecurrenceRule) {
        var property = PropertyBuilder(name, orLike: ICAL_RRULE_PROPERTY)
        guard let value = rule.newLibicalValue() else {
            self.init(name, value: rule.description)
            return
        }
        property.set(value)

        // The versions of libical differ in the order of the parts, and an export is to be the same with any of them.
        let order = [
            "RSCALE", "FREQ", "INTERVAL", "COUNT", "UNTIL", "BYMONTH", "BYWEEKNO", "BYYEARDAY", "BYMONTHDAY", "BYDAY",
            "BYHOUR", "BYMINUTE", "BYSECOND", "BYSETPOS", "WKST", "SKIP",
        ]
        let parts = property.line().value.split(separator: ";")
        let ordered = order.compactMap { name in parts.first { $0.hasPrefix(name + "=") } }
        self.init(name, value: ordered.joined(separator: ";"))
    }
}

// MARK: - What libical gets wrong

extension RecurrenceRule {
    private var numberLists: [[Int]] { [weekNumbers, daysOfYear, daysOfMonth, hours, minutes, seconds, positions] }

    /// libical lets `INTERVAL` and `COUNT` wrap, stops at `;;`, reads an empty item as 0, sorts `BYDAY`, keeps repeated
    /// items, and takes days, weeks and months that no year has. So its reading has to spell the same parts again.
    private func isSpelled(as written: String) -> Bool {
        let writtenParts = written.asciiUppercased.fields(separatedBy: ";")
        guard !writtenParts.dropLast().contains(""), hasGregorianRanges, !repeatsAnItem else { return false }

        let defaults = ["", "INTERVAL=1", "WKST=MO", "RSCALE=GREGORIAN", "SKIP=OMIT"]
        let meant = writtenParts.filter { !defaults.contains($0) }
        let read = description.fields(separatedBy: ";").filter { !defaults.contains($0) }
        return meant.sorted() == read.sorted()
    }

    private var hasGregorianRanges: Bool {
        let weeks = weekNumbers + weekdays.compactMap(\.ordinal)
        return months.allSatisfy { (1...12).contains($0.number) && !$0.isLeap }
            && weeks.allSatisfy { (1...53).contains($0.magnitude) }
            && (daysOfYear + positions).allSatisfy { (1...366).contains($0.magnitude) }
    }

    private var repeatsAnItem: Bool {
        months.hasRepeats || weekdays.hasRepeats || numberLists.contains(where: \.hasRepeats)
    }

    /// libical writes only one of `COUNT` and `UNTIL`, and keeps a rule's numbers in 16 or 32 bits.
    private var fitsLibical: Bool {
        if let count, count < 1 || count > Int32.max || until != nil {
            return false
        }

        let ordinals = weekdays.compactMap(\.ordinal)
        let monthNumbers = months.map(\.number)
        let numbers = numberLists.joined() + ordinals + monthNumbers
        let maxDaysInYear: UInt = 385
        return Int16(exactly: interval) != nil && !ordinals.contains(0) && monthNumbers.allSatisfy { $0 >= 1 }
            && numbers.allSatisfy { $0.magnitude <= maxDaysInYear }
    }
}

extension Array where Element: Hashable {
    fileprivate var hasRepeats: Bool { count > 1 && Set(self).count < count }
}

// MARK: - The parts of a rule

extension RawRepresentable<String> {
    /// The case that has one of libical's names.
    fileprivate init?(name: UnsafePointer<CChar>?) {
        self.init(rawValue: Libical.string(copying: name)?.lowercased() ?? "")
    }
}

// Both count from Sunday as 1.
extension Weekday {
    fileprivate init?(_ weekday: icalrecurrencetype_weekday) {
        self.init(rawValue: Int(weekday.rawValue))
    }

    fileprivate var constant: icalrecurrencetype_weekday { icalrecurrencetype_weekday(UInt32(rawValue)) }
}

extension RecurrenceRule.MonthNumber {
    fileprivate init(encoded: Int16) {
        self.init(Int(icalrecurrencetype_month_month(encoded)), isLeap: calkit_month_is_leap(encoded))
    }

    fileprivate var encoded: Int { Int(calkit_encode_month(Int32(number), isLeap)) }
}

extension RecurrenceRule.NthWeekday {
    fileprivate init?(encoded: Int16) {
        guard let weekday = Weekday(icalrecurrencetype_day_day_of_week(encoded)) else { return nil }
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
