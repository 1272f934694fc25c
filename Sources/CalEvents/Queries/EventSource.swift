import CalDates

/// Anything that holds events: a file, a store, or a tool's own data.
///
/// A source only finds series. Occurrences, searches and free time are worked out from those, so every source gives
/// the same answers. Each method may return more series than were asked for, but never fewer.
public protocol EventSource: Sendable {
    /// The calendars, by name.
    func calendars() throws -> [CalendarInfo]

    /// The series that may have an occurrence on one of `days`, in any zone.
    func series(touching days: ClosedRange<Day>) throws -> [EventSeries]

    /// The series that may have a reminder that fires on one of `days`. The default returns all.
    func series(remindingOn days: ClosedRange<Day>) throws -> [EventSeries]

    /// The series that may match `query`. The default returns all.
    func series(matching query: SearchQuery) throws -> [EventSeries]

    /// The series whose `UID` may be `name`, or whose ID may start with it. The default returns all.
    func series(named name: String) throws -> [EventSeries]
}

extension EventSource {
    /// All series.
    public func series(remindingOn days: ClosedRange<Day>) throws -> [EventSeries] {
        try series(touching: Day.supported)
    }

    /// All series.
    public func series(matching query: SearchQuery) throws -> [EventSeries] { try series(touching: Day.supported) }

    /// All series.
    public func series(named name: String) throws -> [EventSeries] { try series(touching: Day.supported) }
}
