import CalSupport

/// A named calendar.
public struct CalendarInfo: Hashable, Codable, Sendable {
    /// The calendar for events that have no other.
    public static let defaultName: String = "default"

    /// The name.
    public var name: String
    /// The colour, if the calendar has one.
    public var color: CalendarColor?
    /// How many events it holds. A series with one override is two.
    public var eventCount: Int

    /// A description of a calendar.
    public init(name: String, color: CalendarColor? = nil, eventCount: Int = 0) {
        self.name = name
        self.color = color
        self.eventCount = eventCount
    }

    /// The colour to draw it in: its own, or else one that its name always gives.
    public var displayColor: CalendarColor { color ?? CalendarColor(derivedFrom: name) }
}
