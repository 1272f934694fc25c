import CalDates

/// Events in memory, as a source.
public struct EventList: EventSource, Hashable {
    /// The series.
    public var series: [EventSeries]
    /// The colours of calendars, by name.
    public var colors: [String: CalendarColor]

    /// A source of these series.
    public init(series: [EventSeries], colors: [String: CalendarColor] = [:]) {
        self.series = series
        self.colors = colors
    }

    /// A source of these events. Those that share a `UID` make one series.
    public init(_ events: [Event], calendar: String = CalendarInfo.defaultName) {
        let series = Dictionary(grouping: events, by: \.uid).sorted { $0.key < $1.key }.map { _, group in
            let main = group.last { $0.recurrenceID == nil }
            let overrides = group.filter { $0.recurrenceID != nil }
            return EventSeries(main, overrides: overrides, calendar: calendar)
        }
        self.init(series: series)
    }

    /// The calendars that the series name.
    public func calendars() -> [CalendarInfo] {
        var eventCounts: [String: Int] = [:]
        for one in series {
            eventCounts[one.calendar, default: 0] += one.events.count
        }

        let calendars = eventCounts.sorted { $0.key < $1.key }.map { name, eventCount in
            CalendarInfo(name: name, color: colors[name], eventCount: eventCount)
        }
        return calendars.withDistinctColors()
    }

    /// All series.
    public func series(touching days: ClosedRange<Day>) -> [EventSeries] { series }
}
