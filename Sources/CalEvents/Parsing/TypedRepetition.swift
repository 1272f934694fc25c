import CalDates
import CalSupport
import Foundation

/// How an event repeats, as a person types it: a pattern, a limit, or both.
public struct TypedRepetition: Hashable, Sendable {
    /// Where a repetition stops.
    public enum Limit: Hashable, Sendable {
        /// On this day or at this time, which is included.
        case until(DateParser.Moment)
        /// After so many occurrences.
        case count(Int)
    }

    /// The words that stand for a rule.
    package static let names = ["daily", "weekdays", "weekly", "monthly", "yearly"]

    /// The new rules. With none the event stops repeating, and with `nil` it keeps its pattern.
    public var rules: [RecurrenceRule]?
    /// The limit, which replaces any that the rules have.
    public var limit: Limit?

    /// Reads `pattern`, which is `none`, the value of an `RRULE`, or a phrase such as `weekly`,
    /// `every 2 weeks`, `mon,wed,fri` or `last friday of the month`.
    ///
    /// A yearly phrase counts the years of `system`. An `RRULE` names its own, with `RSCALE`.
    public init(parsing pattern: String?, limit: Limit? = nil, system: CalendarSystem = .gregorian) throws(EventError) {
        self.limit = limit
        guard let pattern else { return }

        let text = pattern.trimmed.lowercased()
        if text == "none" {
            rules = []
        } else if text.contains("=") {
            rules = [try Self.rule(written: text)]
        } else {
            rules = [try Self.rule(phrase: pattern).countingYears(in: system)]
        }
    }

    init(rule: RecurrenceRule) {
        rules = [rule]
    }

    /// The limit, where a last day without a year is the next from `firstDay`.
    func limit(from firstDay: Day, in zone: Zone) throws(EventError) -> RuleLimit? {
        switch limit {
        case nil:
            return nil
        case .count(let count):
            guard count >= 1 else { throw EventError(.invalidEdit, "the count must be at least 1") }
            return .count(count)
        case .until(let moment):
            guard let day = try moment.day(asEndFrom: firstDay) else {
                throw EventError(.invalidEdit, "a repetition cannot end at a time alone; give its last day")
            }
            guard moment.secondOfDay != nil else { return .until(.allDay(day)) }
            return .until(EventTime(moment.date(on: day, in: zone), in: zone))
        }
    }

    private static func rule(written text: String) throws(EventError) -> RecurrenceRule {
        let rule = try RecurrenceRule(parsing: text)

        // The parser drops a count of 0 beside an UNTIL, because files have that. Typed, it is an error.
        let hasCount = text.components(separatedBy: ";").contains { $0.trimmed.hasPrefix("count=") && $0.last != "=" }
        guard rule.count != nil || !hasCount else { throw EventError(.invalidEdit, "the count must be at least 1") }
        return rule
    }

    private static func rule(phrase: String) throws(EventError) -> RecurrenceRule {
        guard let rule = RepetitionPhrase(phrase.lowercased().components(separatedBy: " ")).rule else {
            throw EventError(
                .unreadableRule,
                "cannot read \(phrase.quoted) as a repetition; use \(names.listed("or")), a phrase like "
                    + "\"every 2 weeks\", \"mon,wed,fri\" or \"last friday of the month\", or a rule like FREQ=DAILY")
        }
        return rule
    }
}

extension RecurrenceRule {
    /// The rule, with the years of `system` if it is yearly.
    func countingYears(in system: CalendarSystem) -> RecurrenceRule {
        guard frequency == .yearly, !system.hasGregorianMonths else { return self }

        var rule = self
        rule.system = system
        // An anniversary in a leap month, or on a 30th, is kept in the years that lack that too.
        rule.skip = .forward
        return rule
    }
}

/// Reads a repetition in English: a step such as `every 2 weeks`, the days within it, or both in either order.
struct RepetitionPhrase {
    private static let units: [String: RecurrenceRule.Frequency] = [
        "minute": .minutely, "hour": .hourly, "day": .daily, "week": .weekly, "month": .monthly, "year": .yearly,
    ]
    static let steps: [String: RecurrenceRule] = [
        "daily": RecurrenceRule(.daily),
        "weekly": RecurrenceRule(.weekly),
        "fortnightly": RecurrenceRule(.weekly, interval: 2),
        "monthly": RecurrenceRule(.monthly),
        "quarterly": RecurrenceRule(.monthly, interval: 3),
        "yearly": RecurrenceRule(.yearly),
        "annually": RecurrenceRule(.yearly),
    ]
    static let ordinals = ["first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": -1]
    static let fillers: Set = ["every", "each", "on", "the", "of", "and", "in"]
    private static let workdays: [Weekday] = [.monday, .tuesday, .wednesday, .thursday, .friday]

    /// The frequency and interval, if the phrase names them.
    private var step: RecurrenceRule?
    /// The other words that say something.
    private var dayWords: [String]

    /// Takes words in lower case. One may be a list, such as `mon,wed`.
    init(_ words: [String]) {
        dayWords = words.flatMap { $0.split(separator: ",").map(String.init) }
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
        switch word {
        case "other": 2
        case "last": nil
        default: position(named: word)
        }
    }

    /// `2`, `2nd`, `second` or `last`.
    private static func position(named word: String) -> Int? {
        EnglishNames.number(word) ?? ordinals[word]
    }

    /// `mon`, `mondays`, `mon-thu`, `weekdays` or `weekends`.
    private static func weekdays(named word: String) -> [Weekday]? {
        switch word.singular {
        case "weekday": return workdays
        case "weekend": return [.saturday, .sunday]
        default: break
        }

        let ends = word.components(separatedBy: "-")
        let days = ends.compactMap { Weekday(name: $0.singular) }
        guard days.count == ends.count, days.count <= 2, let first = days.first, let last = days.last else {
            return nil
        }
        return Array(first.week.prefix(first.days(until: last) + 1))
    }
}

extension String {
    fileprivate var singular: String { hasSuffix("s") ? String(dropLast()) : self }
}
