import CalDates

extension EventSource {
    /// The same source with only the calendars that have these names.
    public func restricted(toCalendars names: Set<String>) -> some EventSource {
        RestrictedSource(base: self, restrictsLookups: true) { names.contains($0) }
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
    let includesCalendar: @Sendable (String) -> Bool

    func calendars() throws -> [CalendarInfo] {
        try base.calendars().filter { includesCalendar($0.name) }
    }

    func series(touching days: ClosedRange<Day>) throws -> [EventSeries] {
        try base.series(touching: days).filter(isIncluded)
    }

    func series(remindingOn days: ClosedRange<Day>) throws -> [EventSeries] {
        try base.series(remindingOn: days).filter(isIncluded)
    }

    func series(matching query: SearchQuery) throws -> [EventSeries] {
        try base.series(matching: query).filter(isIncluded)
    }

    func series(named name: String) throws -> [EventSeries] {
        let found = try base.series(named: name)
        guard restrictsLookups else { return found }
        return found.filter(isIncluded)
    }

    func withCandidates(_ selection: SeriesSelection, _ body: (Candidates) throws -> Void) throws {
        try base.findCandidates(selection) { try body($0.filter(isIncluded)) }
    }

    private func isIncluded(_ series: EventSeries) -> Bool {
        includesCalendar(series.calendar)
    }
}
