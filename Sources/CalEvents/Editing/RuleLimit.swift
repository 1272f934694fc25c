/// Where a rule stops.
enum RuleLimit: Hashable, Sendable {
    case count(Int)
    case until(EventTime)

    /// `rule` with this limit in place of its own.
    func applied(to rule: RecurrenceRule) -> RecurrenceRule {
        var limited = rule.withoutLimit
        switch self {
        case .count(let count): limited.count = count
        case .until(let until): limited.until = until
        }
        return limited
    }
}

extension EventError {
    static let limitNeedsRule: EventError = EventError(
        .invalidEdit, "a last day or a count needs a rule; say how the event repeats")
}
