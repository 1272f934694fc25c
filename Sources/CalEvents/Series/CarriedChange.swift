import CalDates

/// What a THISANDFUTURE override does to the starts of later instances.
struct CarriedChange {
    /// A time in the form and zone that they take.
    private let form: EventTime
    /// How many seconds they move on the wall clock.
    let shift: Int

    fileprivate init(by override: Event, seriesStart: EventTime, viewer: Zone) {
        if override.isAllDay == seriesStart.isAllDay {
            form = seriesStart.conforming(override.start, viewer: viewer)
        } else {
            form = override.start
        }

        var original = seriesStart.conforming(override.originalStart, viewer: viewer).wallTime
        if form.isAllDay {
            original = WallTime(original.day)
        }
        shift = form.wallTime - original
    }

    /// Where the instance at `time` on the series' clock starts.
    func start(ofInstanceAt time: WallTime) -> EventTime {
        form.replacing(time.adding(seconds: shift))
    }
}

extension EventTime {
    /// What `override` does to later instances of a series that starts at this time.
    func carrying(_ override: Event, viewer: Zone) -> CarriedChange {
        CarriedChange(by: override, seriesStart: self, viewer: viewer)
    }
}
