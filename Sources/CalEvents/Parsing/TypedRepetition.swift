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

    /// Reads `pattern`, which is one of ``names``, `none`, or the value of an `RRULE`.
    public init(parsing pattern: String?, limit: Limit? = nil) throws(EventError) {
        self.limit = limit
        guard let pattern else { return }

        switch pattern.trimmed.lowercased() {
        case "none": rules = []
        case "weekdays": rules = [try RecurrenceRule(parsing: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR")]
        case let name where Self.names.contains(name): rules = [try RecurrenceRule(parsing: "FREQ=" + name)]
        case let text where text.contains("="): rules = [try RecurrenceRule(parsing: pattern)]
        default:
            throw EventError(
                .unreadableRule,
                "cannot read \(pattern.quoted) as a repetition; use \(Self.names.listed("or")), "
                    + "or a rule like FREQ=WEEKLY;INTERVAL=2")
        }
    }

    /// The rules that take the place of `current`.
    func rules(replacing current: [RecurrenceRule], in zone: Zone) throws(EventError) -> [RecurrenceRule] {
        var result = rules ?? current
        guard let limit else { return result }
        guard !result.isEmpty else {
            throw EventError(.invalidEdit, "a last day or a count needs a rule; say how the event repeats")
        }

        var count: Int?
        var until: EventTime?
        switch limit {
        case .count(let number):
            guard number >= 1 else { throw EventError(.invalidEdit, "the count must be at least 1") }
            count = number
        case .until(let moment):
            until = try Self.until(moment, in: zone)
        }

        for index in result.indices {
            result[index].count = count
            result[index].until = until
        }
        return result
    }

    private static func until(_ moment: DateParser.Moment, in zone: Zone) throws(EventError) -> EventTime {
        guard let day = moment.day else {
            throw EventError(.invalidEdit, "a repetition cannot end at a time alone; give its last day")
        }
        guard moment.secondOfDay != nil else { return .allDay(day) }
        return EventTime(moment.date(in: zone, defaultDay: day), in: zone)
    }
}
