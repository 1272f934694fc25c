import CalDates
import CalSupport

extension RecurrenceRule {
    /// The rule in English: "every 2 weeks on Monday and Thursday, until 1 December 2014".
    ///
    /// - Parameter zone: The zone of the event's start, in which an `until` in UTC is named.
    public func phrase(in zone: Zone = .utc) -> String {
        let pattern = [stepPhrase, daysPhrase, monthsPhrase, timesPhrase, systemPhrase].filter { !$0.isEmpty }
        var clauses = [pattern.joined(separator: " ")]
        if !positions.isEmpty { clauses.append("only the \(Self.ordinals(positions)) of each \(unit)") }
        if skip != .omit {
            clauses.append("or the nearest \(skip == .forward ? "later" : "earlier") day if there is none")
        }
        if let count { clauses.append(count == 1 ? "once" : "\(count.grouped) times") }
        if let until {
            let last = until.zone == nil ? until.wallTime : zone.wallTime(at: until.instant(for: zone))
            clauses.append("until \(EnglishNames.name(of: last.day))")
        }
        return clauses.joined(separator: ", ")
    }

    private var unit: String { frequency == .daily ? "day" : String(frequency.rawValue.dropLast(2)) }

    private var isEveryWeekday: Bool {
        Set(weekdays) == Set(Weekday.monday.week.prefix(5).map { NthWeekday($0) }) && interval == 1
            && (frequency == .daily || frequency == .weekly) && daysOfMonth.isEmpty && positions.isEmpty
    }

    private var stepPhrase: String {
        isEveryWeekday ? "every weekday" : "every \(interval == 1 ? unit : interval.counted(unit))"
    }

    private var daysPhrase: String {
        let names = weekdays.map { day in
            (day.ordinal.map { "the \(Self.ordinal($0)) " } ?? "") + day.weekday.englishName
        }
        var conditions: [String] = []
        if !names.isEmpty, !isEveryWeekday { conditions.append(names.listed()) }
        if !daysOfMonth.isEmpty {
            conditions.append("the \(Self.ordinals(daysOfMonth))\(daysOfMonth.contains { $0 < 0 } ? " day" : "")")
        }
        if !daysOfYear.isEmpty { conditions.append("the \(Self.ordinals(daysOfYear)) day of the year") }
        let days = conditions.isEmpty ? [] : ["on " + conditions.joined(separator: " if it is ")]
        let weeks = weekNumbers.isEmpty ? [] : ["in the \(Self.ordinals(weekNumbers)) week of the year"]
        return (days + weeks).joined(separator: " ")
    }

    private var monthsPhrase: String {
        let names = months.map { month in
            system.hasGregorianMonths && (1...12).contains(month.number)
                ? EnglishNames.months[month.number - 1] : "\(month.isLeap ? "leap " : "")month \(month.number)"
        }
        let followsDayOfMonth = !daysOfMonth.isEmpty || weekdays.contains { $0.ordinal != nil }
        return names.isEmpty ? "" : "\(followsDayOfMonth ? "of" : "in") \(names.listed())"
    }

    private var timesPhrase: String {
        if !hours.isEmpty, !minutes.isEmpty, seconds.isEmpty, hours.count * minutes.count <= 6 {
            let times = hours.sorted().flatMap { hour in
                minutes.sorted().map { "\(hour.padded(to: 2)):\($0.padded(to: 2))" }
            }
            return "at \(times.listed())"
        }
        let parts = [("hour", hours), ("minute", minutes), ("second", seconds)].filter { !$0.1.isEmpty }
            .map { name, values in "\(name)\(values.count == 1 ? "" : "s") \(values.map(String.init).listed())" }
        return parts.isEmpty ? "" : "at " + parts.joined(separator: ", ")
    }

    private var systemPhrase: String {
        system == .gregorian
            ? "" : "in the \(system.rawValue.prefix(1).uppercased())\(system.rawValue.dropFirst()) calendar"
    }

    private static func ordinals(_ numbers: [Int]) -> String {
        numbers.map(ordinal).listed()
    }

    private static func ordinal(_ number: Int) -> String {
        let size = number.magnitude
        let suffix = (11...13).contains(size % 100) ? "th" : [1: "st", 2: "nd", 3: "rd"][size % 10] ?? "th"
        return number == -1 ? "last" : "\(size)\(suffix)\(number < 0 ? " to last" : "")"
    }
}
