import CalDates

/// Events in memory, as a source.
public struct EventList: EventSource, Hashable {
    /// The series.
    public var series: [EventSeries]
    /// The colours of calendars, by name.
    public var colors: [String: CalendarColor]

    /// A source of these series.
    public init(series: [EventSeries], colors: [String: CalendarColor] = [:]) {
        (self.series, self.colors) = (series, colors)
    }

    /// A source of these events. Those that share a `UID` make one series.
    public init(_ events: [Event], calendar: String = CalendarInfo.defaultName) {
        let groups = Dictionary(grouping: events, by: \.uid).sorted { $0.key < $1.key }.map(\.value)
        self.init(
            series: groups.map { group in
                let overrides = group.filter { $0.recurrenceID != nil }
                return EventSeries(group.last { $0.recurrenceID == nil }, overrides: overrides, calendar: calendar)
            })
    }

    /// The calendars that the series name.
    public func calendars() -> [CalendarInfo] {
        Dictionary(series.map { ($0.calendar, $0.events.count) }, uniquingKeysWith: +).sorted { $0.key < $1.key }
            .map { CalendarInfo(name: $0.key, color: colors[$0.key], eventCount: $0.value) }
    }

    /// All series.
    public func series(touching days: ClosedRange<Day>) -> [EventSeries] { series }
}
