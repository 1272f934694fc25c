import CalDates

extension EventChanges {
    /// The same changes, with a new or removed zone expressed as a start that sets it.
    func resolvingZone(for series: EventSeries, at occurrence: Occurrence?, scope: EditScope, viewer: Zone)
        -> EventChanges
    {
        guard zone != nil || removals.contains(.zone) else { return self }

        // A form passes the zone whether or not it was touched, and that must not count as a move.
        let isInZoneAlready = series.events.allSatisfy { $0.isAllDay || $0.start.zone == zone }
        guard start != nil || !isInZoneAlready else { return self }

        let oldStart = occurrence?.writtenStart(viewer: viewer) ?? series.firstEvent?.start
        guard let time = start ?? oldStart, !time.isAllDay else { return self }

        var changes = self
        changes.start = rezoned(time, startsSeries: series.repeats && scope != .this, viewer: viewer)
        changes.setsZone = true
        return changes
    }

    /// The same instant on the clocks that these changes ask for.
    func rezoned(_ time: EventTime, startsSeries: Bool, viewer: Zone) -> EventTime {
        guard !time.isAllDay else { return time }

        let date = time.date(for: viewer)
        guard let zone else {
            guard removals.contains(.zone) else { return time }
            return .floating(viewer.wallTime(at: date))
        }

        // Only UTC can name the second of two equal times, but a series in UTC would not follow the zone's clocks.
        guard startsSeries, zone != .utc else { return EventTime(date, in: zone) }
        return .zoned(zone.wallTime(at: date), zone)
    }
}
