import CalDates
import CalSupport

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

    /// The time that is declared busy beside the events, for someone in `zone`. The default is none.
    func busyPeriods(in zone: Zone) throws -> [BusyPeriod]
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

    /// None.
    public func busyPeriods(in zone: Zone) throws -> [BusyPeriod] { [] }

    /// The one series that `name` stands for: its ID, the start of its ID, or its `UID`.
    ///
    /// - Throws: ``EventError`` if there is none, or more than one.
    public func series(identifiedBy name: String) throws -> EventSeries {
        let matches = try allSeries(identifiedBy: name)
        guard matches.count == 1 else {
            let examples = matches.prefix(5).map { "\($0.id) (\($0.summary.quoted) in \($0.calendar))" }
            throw EventError(
                .ambiguousEvent,
                "\(name.quoted) could be \(matches.count.counted("event")); use \(examples.listed("or"))")
        }
        return matches[0]
    }

    /// The series with the ID `name`, else every copy of the `UID`, else all whose IDs start so. Never none.
    package func allSeries(identifiedBy name: String) throws -> [EventSeries] {
        let unknown = EventError.noSuchEvent(name)
        guard !name.isEmpty else { throw unknown }

        let candidates = try series(named: name).sorted { $0.id < $1.id }
        let id = name.lowercased()
        let byID = candidates.filter { $0.id == id }
        let byUID = candidates.filter { $0.uid == name }
        let byStartOfID = candidates.filter { $0.id.hasPrefix(id) }

        guard let matches = [byID, byUID, byStartOfID].first(where: { !$0.isEmpty }) else { throw unknown }
        return matches
    }

    /// Runs any calls of this source on a thread of their own, so that neither an actor nor another task waits for them.
    ///
    /// If the task is cancelled, the calls stop soon and this throws `CancellationError`. That holds until `work`
    /// changes a store or writes a file: from then on it runs to its end, so the error means that nothing was changed.
    ///
    /// ```swift
    /// let year = try await store.inBackground { try $0.agenda(for: days, in: berlin) }
    /// ```
    public func inBackground<Value: Sendable>(_ work: @escaping @Sendable (Self) throws -> Value) async throws -> Value
    {
        try await Background.run { try work(self) }
    }

    /// The same source with only the calendars that have these names.
    public func restricted(toCalendars names: Set<String>) -> some EventSource {
        RestrictedSource(base: self, restrictsLookups: true) { names.contains($0) }
    }

    /// The same source with only the occurrences that pass `filter`. All events can still be looked up by ID.
    public func filtered(by filter: EventFilter) -> some EventSource {
        RestrictedSource(base: self, restrictsLookups: false, filter: filter) { _ in true }
    }

    /// The same source without the calendars that have these names. Their events can still be looked up by ID.
    package func hiding(calendars names: Set<String>) -> some EventSource {
        RestrictedSource(base: self, restrictsLookups: false) { !names.contains($0) }
    }
}

private struct RestrictedSource<Base: EventSource>: IndexedSource {
    let base: Base
    /// Whether an ID, too, finds only what is in the included calendars.
    let restrictsLookups: Bool
    var filter: EventFilter?
    let includesCalendar: @Sendable (String) -> Bool

    func calendars() throws -> [CalendarInfo] {
        try base.calendars().filter { includesCalendar($0.name) }
    }

    func series(touching days: ClosedRange<Day>) throws -> [EventSeries] {
        try base.series(touching: days).compactMap(narrowed)
    }

    func series(remindingOn days: ClosedRange<Day>) throws -> [EventSeries] {
        try base.series(remindingOn: days).compactMap(narrowed)
    }

    func series(matching query: SearchQuery) throws -> [EventSeries] {
        try base.series(matching: query).compactMap(narrowed)
    }

    func series(named name: String) throws -> [EventSeries] {
        let found = try base.series(named: name)
        guard restrictsLookups else { return found }
        return found.compactMap(narrowed)
    }

    func busyPeriods(in zone: Zone) throws -> [BusyPeriod] {
        try base.busyPeriods(in: zone).filter { includesCalendar($0.calendar) && filter?.passesBlanks != false }
    }

    func withCandidates(_ selection: SeriesSelection, _ body: (Candidates) throws -> Void) throws {
        try base.findCandidates(selection) { try body($0.compactMap(narrowed)) }
    }

    private func narrowed(_ series: EventSeries) -> EventSeries? {
        guard includesCalendar(series.calendar) else { return nil }
        guard let filter else { return series }

        var series = series
        series.filters += series.overrides.isEmpty ? [] : [filter]
        return series.events.contains(where: filter.matches) ? series : nil
    }
}

extension EventError {
    package static func noSuchEvent(_ name: String) -> EventError {
        EventError(.noSuchEvent, "no event has the ID or UID \(name.quoted); listings and searches show IDs")
    }
}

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
