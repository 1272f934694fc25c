import CalDates

extension Event {
    /// An override that leaves the instance at `time` as it is, or `nil` if this main event has no such instance.
    ///
    /// - Parameter change: The THISANDFUTURE override that is in force at that instance, if any is.
    package func override(ofInstanceAt time: EventTime, under change: Event?, viewer: Zone) -> Event? {
        guard let plain = override(ofInstanceAt: time, viewer: viewer) else { return nil }
        guard let change else { return plain }

        let carried = start.carrying(change, viewer: viewer)
        let shiftedStart = carried.start(ofInstanceAt: plain.start.wallTime)
        var event = change.moved(to: shiftedStart, viewer: viewer)
        event.recurrenceID = plain.recurrenceID
        return event
    }
}
