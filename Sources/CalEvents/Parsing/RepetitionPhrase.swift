import CalDates
import CalSupport

/// Reads a repetition in English: a step such as `every 2 weeks`, the days within it, or both in either order.
struct RepetitionPhrase {
    private typealias Frequency = RecurrenceRule.Frequency

    private static let units: [String: Frequency] = [
        "minute": .minutely, "hour": .hourly, "day": .daily, "week": .weekly, "month": .monthly, "year": .yearly,
    ]
    private static let steps: [String: RecurrenceRule] = [
        "daily": RecurrenceRule(.daily),
        "weekly": RecurrenceRule(.weekly),
        "fortnightly": RecurrenceRule(.weekly, interval: 2),
        "monthly": RecurrenceRule(.monthly),
        "quarterly": RecurrenceRule(.monthly, interval: 3),
        "yearly": RecurrenceRule(.yearly),
        "annually": RecurrenceRule(.yearly),
    ]
    private static let ordinals: [String: Int] = [
        "first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": -1,
    ]
    private static let fillers: Set<String> = ["every", "each", "on", "the", "of", "and", "in"]
    private static let workdays: [Weekday] = [.monday, .tuesday, .wednesday, .thursday, .friday]

    /// The frequency and interval, if the phrase names them.
    private var step: RecurrenceRule?
    /// The other words that say something.
    private var dayWords: [String]

    init(_ text: String) {
        dayWords = text.lowercased().split { $0 == " " || $0 == "," }.map(String.init)
        step = takeStep()
        dayWords.removeAll(where: Self.fillers.contains)
    }

    /// `nil` if the phrase is not understood to its last word.
    var rule: RecurrenceRule? {
        guard !dayWords.isEmpty else { return step }

        var rule = step ?? RecurrenceRule(.weekly)
        if rule.frequency == .monthly {
            return withDaysOfMonth(rule)
        }

        let named = dayWords.compactMap(Self.weekdays(named:))
        guard rule.frequency == .weekly, named.count == dayWords.count else { return nil }
        let chosen = Set(named.joined())
        rule.weekdays = Weekday.monday.week.filter(chosen.contains).map { RecurrenceRule.NthWeekday($0) }
        return rule
    }

    private mutating func takeStep() -> RecurrenceRule? {
        if let index = dayWords.firstIndex(where: { Self.steps[$0] != nil }) {
            return Self.steps[dayWords.remove(at: index)]
        }

        // In "last day of the month", the day is no step.
        let namesMonth = dayWords.contains { Self.units[$0.singular] == .monthly }
        for (index, word) in dayWords.enumerated() {
            guard let unit = Self.units[word.singular], unit == .monthly || !namesMonth else { continue }
            dayWords.remove(at: index)

            guard index > 0, let interval = Self.interval(named: dayWords[index - 1]) else {
                return RecurrenceRule(unit)
            }
            dayWords.remove(at: index - 1)
            return RecurrenceRule(unit, interval: interval)
        }

        // "Every other Friday".
        guard let index = dayWords.firstIndex(of: "other"), index < dayWords.count - 1 else { return nil }
        dayWords.remove(at: index)
        return RecurrenceRule(.weekly, interval: 2)
    }

    /// `15th`, `1st and 15th`, `last day`, `first and third monday` or `last weekday`.
    private func withDaysOfMonth(_ step: RecurrenceRule) -> RecurrenceRule? {
        let positions = dayWords.compactMap(Self.position(named:))
        var rule = step

        let namesDaysAlone = positions.count == dayWords.count
        guard namesDaysAlone || positions.count == dayWords.count - 1, !positions.isEmpty else { return nil }
        if namesDaysAlone || dayWords.last == "day" {
            rule.daysOfMonth = positions
            return rule
        }

        guard let weekdays = dayWords.last.flatMap(Self.weekdays(named:)) else { return nil }
        if weekdays.count == 1 {
            rule.weekdays = positions.map { RecurrenceRule.NthWeekday(weekdays[0], ordinal: $0) }
        } else {
            rule.weekdays = weekdays.map { RecurrenceRule.NthWeekday($0) }
            rule.positions = positions
        }
        return rule
    }

    private static func interval(named word: String) -> Int? {
        guard word != "other" else { return 2 }
        guard word != "last" else { return nil }
        return position(named: word)
    }

    /// `2`, `2nd`, `second` or `last`.
    private static func position(named word: String) -> Int? {
        let digits = word.utf8.prefix(while: \.isDigit)
        guard ["", "st", "nd", "rd", "th"].contains(word.dropFirst(digits.count)) else { return ordinals[word] }
        return Int(digits: digits)
    }

    /// `mon`, `mondays`, `mon-thu`, `weekdays` or `weekends`.
    private static func weekdays(named word: String) -> [Weekday]? {
        switch word.singular {
        case "weekday": return workdays
        case "weekend": return [.saturday, .sunday]
        default: break
        }

        let ends = word.fields(separatedBy: "-")
        let days = ends.compactMap { Weekday(name: $0.singular) }
        guard days.count == ends.count, days.count <= 2, let first = days.first, let last = days.last else {
            return nil
        }
        return Array(first.week.prefix(first.days(until: last) + 1))
    }
}

extension String {
    fileprivate var singular: String {
        guard hasSuffix("s") else { return self }
        return String(dropLast())
    }
}
