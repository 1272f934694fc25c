import CalDates

extension EventSource {
    /// The same source without the calendars that have these names. Their events can still be looked up by ID.
    package func hiding(calendars names: Set<String>) -> some EventSource {
        HidingSource(base: self, hidden: names)
    }
}

private struct HidingSource<Base: EventSource>: EventSource {
    let base: Base
    let hidden: Set<String>

    func calendars() throws -> [CalendarInfo] {
        try base.calendars().filter { !hidden.contains($0.name) }
    }

    func series(touching days: ClosedRange<Day>) throws -> [EventSeries] {
        try base.series(touching: days).filter(isShown)
    }

    func series(remindingOn days: ClosedRange<Day>) throws -> [EventSeries] {
        try base.series(remindingOn: days).filter(isShown)
    }

    func series(matching query: SearchQuery) throws -> [EventSeries] {
        try base.series(matching: query).filter(isShown)
    }

    func series(named name: String) throws -> [EventSeries] {
        try base.series(named: name)
    }

    private func isShown(_ series: EventSeries) -> Bool {
        !hidden.contains(series.calendar)
    }
}
