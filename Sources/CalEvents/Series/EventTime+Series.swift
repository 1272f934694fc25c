import CalDates

/// What other times mean in a series that starts at this time.
extension EventTime {
    /// The zone in which the instances' times are instants. For an all-day series that is UTC.
    func seriesClock(for viewer: Zone) -> Zone {
        guard !isAllDay else { return .utc }
        return zone ?? viewer
    }

    /// `other` in this time's form and zone.
    ///
    /// An all-day series takes the date as written, and a timed series gives a date its own time of day.
    package func conforming(_ other: EventTime, viewer: Zone) -> EventTime {
        if isAllDay {
            return replacing(other.wallTime)
        }
        if other.isAllDay {
            return replacing(other.wallTime.adding(seconds: wallTime.secondOfDay))
        }

        let isOnAnotherClock = other.zone != nil && other.zone != zone
        guard isOnAnotherClock else { return replacing(other.wallTime) }
        let clock = zone ?? viewer
        return replacing(clock.wallTime(at: other.instant(for: viewer)))
    }

    /// `other` in this time's form and zone, or in UTC where the series' clock shows it twice.
    func naming(_ other: EventTime, viewer: Zone) -> EventTime {
        let conformed = conforming(other, viewer: viewer)
        guard !isAllDay, other.zone != nil else { return conformed }

        let isSameInstant = conformed.instant(for: viewer) == other.instant(for: viewer)
        guard isSameInstant else { return other.inUTCIfZoned }
        return conformed
    }

    /// Whether both are the same date or the same instant, in whichever zones they are written.
    func isSame(as other: EventTime, viewer: Zone) -> Bool {
        isAllDay == other.isAllDay && instant(for: viewer) == other.instant(for: viewer)
    }

    /// The key of the instance at `other`.
    package func instanceKey(of other: EventTime, viewer: Zone) -> InstanceKey {
        if isAllDay {
            return InstanceKey(Instant(WallTime(other.wallTime.day), offset: 0))
        }
        if other.zone == nil {
            return InstanceKey(conforming(other, viewer: viewer).instant(for: viewer))
        }
        return InstanceKey(other.instant(for: viewer))
    }

    /// The key of an `RDATE` or `EXDATE`. Unlike a recurrence ID, a floating one is on the viewer's clock beside UTC.
    func listedKey(of other: EventTime, viewer: Zone) -> InstanceKey {
        if case .utc = self, case .floating = other {
            return InstanceKey(other.instant(for: viewer))
        }
        return instanceKey(of: other, viewer: viewer)
    }
}

/// What a THISANDFUTURE override does to the starts of later instances.
struct FutureShift {
    /// A time in the form and zone that they take.
    private let form: EventTime
    /// How many seconds they move on the wall clock.
    let seconds: Int

    init(by override: Event, seriesStart: EventTime, viewer: Zone) {
        let isSameKind = override.isAllDay == seriesStart.isAllDay
        form = isSameKind ? seriesStart.conforming(override.start, viewer: viewer) : override.start

        let original = seriesStart.conforming(override.originalStart, viewer: viewer).wallTime
        seconds = form.wallTime - (form.isAllDay ? WallTime(original.day) : original)
    }

    /// Where the instance at `time` on the series' clock starts.
    func start(ofInstanceAt time: WallTime) -> EventTime {
        form.replacing(time.adding(seconds: seconds))
    }
}
