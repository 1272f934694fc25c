/// A named calendar.
public struct CalendarInfo: Hashable, Codable, Sendable, Identifiable {
    private enum CodingKeys: String, CodingKey {
        case name, color, eventCount
    }

    /// The calendar for events that have no other.
    public static let defaultName = "default"

    /// The name.
    public var name: String
    /// The colour, if the calendar has one.
    public var color: CalendarColor?
    /// How many events it holds. A series with one override is two.
    public var eventCount: Int

    /// It depends on the other calendars, so it is neither compared nor encoded.
    fileprivate var automaticColor: CalendarColor?

    /// A description of a calendar.
    public init(name: String, color: CalendarColor? = nil, eventCount: Int = 0) {
        self.name = name
        self.color = color
        self.eventCount = eventCount
    }

    /// The name, which no other calendar of its source has.
    public var id: String { name }

    /// The colour to draw it in: its own, or else one that sets it apart from the other calendars of its source.
    public var displayColor: CalendarColor { color ?? automaticColor ?? Palette.favorite(of: name) }

    /// Whether the names, own colours and counts are equal.
    public static func == (first: CalendarInfo, second: CalendarInfo) -> Bool {
        first.name == second.name && first.color == second.color && first.eventCount == second.eventCount
    }

    /// Hashes the name.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(name)
    }
}

extension [CalendarInfo] {
    /// The calendars, where each that has no colour has a `displayColor` unlike those of the others.
    ///
    /// Earlier calendars choose first, so one that is added at the end without a colour changes no other.
    /// CalKit's sources do this themselves; call it in the `calendars()` of your own.
    public func withDistinctColors() -> [CalendarInfo] {
        guard count > 1, contains(where: { $0.color == nil }) else { return self }

        var palette = Palette()
        for color in compactMap(\.color) {
            palette.reserve(color)
        }

        var calendars = self
        for index in indices where self[index].color == nil {
            calendars[index].automaticColor = palette.takeColor(for: self[index].name)
        }
        return calendars
    }
}

extension CalendarInfo {
    /// The name that a person means by `typed`: itself, or else the only one of `names` that differs in letter case.
    public static func name(meantBy typed: String, among names: some Collection<String>) -> String {
        let matches = names.filter { $0.lowercased() == typed.lowercased() }
        return matches.count == 1 ? matches[0] : typed
    }
}
