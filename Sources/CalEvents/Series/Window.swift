import CalDates

/// The stretch of time that a query asks about. Timed occurrences go by instants, and all-day ones by dates.
package struct Window {
    package let days: ClosedRange<Day>
    let instants: Range<Instant>
    /// Whether an occurrence must start inside, rather than overlap.
    let byStart: Bool

    init(_ days: ClosedRange<Day>, in zone: Zone, byStart: Bool = false) {
        self.days = days
        self.byStart = byStart
        instants = zone.instants(of: days)
    }

    init(instants: Range<Instant>, in zone: Zone) {
        self.instants = instants
        days = zone.days(touchedBy: instants)
        byStart = false
    }

    /// A span's whole days, unless it begins or ends within one.
    init(_ span: DateParser.Span, in zone: Zone) {
        if span.start == nil, span.end == nil {
            self.init(span.days, in: zone)
        } else {
            self.init(instants: span.clipping(zone.instants(of: span.days)), in: zone)
        }
    }

    private init(days: ClosedRange<Day>, startingAt instants: Range<Instant>) {
        self.days = days
        self.instants = instants
        byStart = true
    }

    /// The window of those of this one's occurrences that start on `day` or later, which is not its first day.
    func starting(from day: Day, in zone: Zone) -> Window {
        let first = min(zone.start(of: day), instants.upperBound)
        return Window(days: min(day, days.upperBound)...days.upperBound, startingAt: first..<instants.upperBound)
    }

    func contains(_ occurrence: Occurrence) -> Bool {
        if occurrence.isAllDay {
            return byStart ? days.contains(occurrence.days.lowerBound) : days.overlaps(occurrence.days)
        }

        let start = occurrence.instants.lowerBound
        let isUnderWayAtStart = start < instants.lowerBound && occurrence.instants.upperBound > instants.lowerBound
        return instants.contains(start) || (!byStart && isUnderWayAtStart)
    }

    /// The instants at which something of this length can start and be inside. For dates they are as in UTC.
    func starts(ofLength length: EventDuration, isAllDay: Bool) -> Range<Instant> {
        let inside = isAllDay ? Zone.utc.instants(of: days) : instants
        guard !byStart else { return inside }

        // A day on the wall clock can be longer than 24 hours.
        let margin = length.days != 0 && !isAllDay ? Int.day : 0
        return (inside.lowerBound - (length.nominalSeconds + margin))..<inside.upperBound
    }
}
