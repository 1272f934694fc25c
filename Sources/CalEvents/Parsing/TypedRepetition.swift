import CalDates
import CalSupport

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
    public static let names: [String] = ["daily", "weekdays", "weekly", "monthly", "yearly"]

    /// The new rules. With none the event stops repeating, and with `nil` it keeps its pattern.
    public var rules: [RecurrenceRule]?
    /// The limit, which replaces any that the rules have.
    public var limit: Limit?

    /// Reads `pattern`, which is one of ``names``, `none`, the value of an `RRULE`, or a phrase such as
    /// `every 2 weeks`, `mon,wed,fri` or `last friday of the month`.
    public init(parsing pattern: String?, limit: Limit? = nil) throws(EventError) {
        try self.init(parsing: pattern, limit: limit, system: .gregorian)
    }

    /// Reads `pattern` for someone whose years are those of `system`. An `RRULE` says so itself, with `RSCALE`.
    public init(parsing pattern: String?, limit: Limit? = nil, system: CalendarSystem) throws(EventError) {
        self.limit = limit
        guard let pattern else { return }

        let text = pattern.trimmed.lowercased()
        if text == "none" {
            rules = []
        } else if text.contains("=") {
            rules = [try Self.rule(written: text)]
        } else {
            rules = [try Self.rule(phrase: pattern, system: system)]
        }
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

        // A file is forgiven a count of 0 beside an UNTIL, but a person is told.
        let hasCount = text.fields(separatedBy: ";").contains { $0.trimmed.hasPrefix("count=") && $0.last != "=" }
        guard rule.count != nil || !hasCount else { throw EventError(.invalidEdit, "the count must be at least 1") }
        return rule
    }

    private static func rule(phrase: String, system: CalendarSystem) throws(EventError) -> RecurrenceRule {
        guard var rule = RepetitionPhrase(phrase).rule else {
            throw EventError(
                .unreadableRule,
                "cannot read \(phrase.quoted) as a repetition; use \(names.listed("or")), a phrase like "
                    + "\"every 2 weeks\", \"mon,wed,fri\" or \"last friday of the month\", or a rule like FREQ=DAILY")
        }

        if rule.frequency == .yearly, !system.hasGregorianMonths {
            rule.system = system
            // An anniversary in a leap month, or on a 30th, is kept in the years that lack that too.
            rule.skip = .forward
        }
        return rule
    }
}
