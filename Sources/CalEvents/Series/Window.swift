import CalDates

/// The stretch of time that a query asks about. Timed occurrences go by instants, and all-day ones by dates.
struct Window {
    let days: ClosedRange<Day>
    let instants: Range<Instant>
    /// Whether an occurrence must start inside, rather than overlap.
    let byStart: Bool

    init(_ days: ClosedRange<Day>, in zone: Zone, byStart: Bool = false) {
        (self.days, instants, self.byStart) = (days, zone.instants(of: days), byStart)
    }

    init(instants: Range<Instant>, in zone: Zone) {
        let first = zone.wallTime(at: instants.lowerBound).day
        days = first...max(first, zone.wallTime(at: instants.upperBound - 1).day)
        (self.instants, byStart) = (instants, false)
    }

    func contains(_ occurrence: Occurrence) -> Bool {
        if occurrence.isAllDay {
            return byStart ? days.contains(occurrence.days.lowerBound) : days.overlaps(occurrence.days)
        }
        let (start, end) = (occurrence.instants.lowerBound, occurrence.instants.upperBound)
        return instants.contains(start) || (!byStart && start < instants.lowerBound && end > instants.lowerBound)
    }

    /// The instants at which something of this length can start and be inside. For dates they are as in UTC.
    func starts(ofLength length: EventDuration, isAllDay: Bool) -> Range<Instant> {
        let range = isAllDay ? Zone.utc.instants(of: days) : instants
        // A day on the wall clock can be longer than 24 hours.
        let reach = length.nominalSeconds + (length.days == 0 || isAllDay ? 0 : .day)
        return (range.lowerBound - (byStart ? 0 : reach))..<range.upperBound
    }
}
