import CalDates

/// A new event, or changes to one, with times and repetition as a person types them.
public struct TypedChanges: Hashable, Sendable {
    /// The texts and reminders.
    public var details: EventChanges
    /// The start and the end.
    public var times: TypedTimes
    /// The repetition, or `nil` to leave it.
    public var repetition: TypedRepetition?

    /// Changes as they were typed.
    public init(
        details: EventChanges = EventChanges(), times: TypedTimes = TypedTimes(), repetition: TypedRepetition? = nil
    ) {
        self.details = details
        self.times = times
        self.repetition = repetition
    }

    /// Whether nothing is asked for.
    public var isEmpty: Bool { self == TypedChanges() }

    /// What is asked of an occurrence that begins at `start` afterwards.
    ///
    /// - Parameter earliestLimit: A last day without a year is looked for from here on, or from a later start.
    func changes(startingAt start: EventTime, earliestLimit: Day, in zone: Zone) throws(EventError) -> EventChanges {
        var changes = details
        if times.start != nil || times.shift != nil || times.makesAllDay {
            changes.start = start
            changes.setsZone = times.start?.zone != nil
        }
        if let end = try times.end(after: start, in: zone) {
            changes.end = end
        }

        guard let repetition else { return changes }
        let firstDay = start.wallTime.day
        let limit = try repetition.limit(from: max(firstDay, earliestLimit), in: times.start?.zone ?? zone)
        guard let rules = repetition.rules else {
            changes.limit = limit
            return changes
        }

        guard limit == nil || !rules.isEmpty else { throw .limitNeedsRule }
        changes.rules = rules.map { rule in
            let limited = limit?.applied(to: rule) ?? rule
            return limited.withoutNeedlessSkip(from: firstDay)
        }
        return changes
    }
}
