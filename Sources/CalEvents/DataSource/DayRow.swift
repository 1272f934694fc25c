import CalDates

/// An occurrence as it stands on one of its days.
public struct DayRow: Hashable, Sendable, Identifiable {
    /// Tells a row from all others, also from those of the same occurrence on other days.
    public struct ID: Hashable, Sendable {
        let occurrence: Occurrence.ID
        let dayNumber: Int
    }

    /// The occurrence.
    public let occurrence: Occurrence
    /// Which of the occurrence's days this is, from 1: the 2 of "day 2 of 3".
    public let dayNumber: Int

    /// The row of `occurrence` on `day`.
    public init(_ occurrence: Occurrence, on day: Day) {
        self.occurrence = occurrence
        dayNumber = day - occurrence.days.lowerBound + 1
    }

    /// The occurrence and the ``dayNumber``, so it stays when the occurrence moves to another day.
    public var id: ID { ID(occurrence: occurrence.id, dayNumber: dayNumber) }

    /// How many days the occurrence touches: the 3 of "day 2 of 3".
    public var dayCount: Int { occurrence.days.count }

    /// The title.
    public var summary: String { occurrence.summary }

    /// Whether the occurrence is all-day, or neither starts nor ends on this day.
    public var fillsDay: Bool { occurrence.isAllDay || (dayNumber > 1 && dayNumber < dayCount) }
}
