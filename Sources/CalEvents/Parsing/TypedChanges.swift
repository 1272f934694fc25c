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
}
