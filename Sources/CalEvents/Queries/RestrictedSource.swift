import CalDates

extension EventSource {
    /// The same source with only the calendars that have these names.
    public func restricted(toCalendars names: Set<String>) -> some EventSource {
        RestrictedSource(base: self, names: names)
    }
}

private struct RestrictedSource<Base: EventSource>: EventSource {
    let base: Base
    let names: Set<String>

    func calendars() throws -> [CalendarInfo] {
        try base.calendars().filter { names.contains($0.name) }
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
        try base.series(named: name).filter(isIncluded)
    }

    private func isIncluded(_ series: EventSeries) -> Bool {
        names.contains(series.calendar)
    }
}
