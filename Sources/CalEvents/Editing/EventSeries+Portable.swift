import CalDates

extension EventSeries {
    /// The same occurrences, written so that every reader finds them: one form of time throughout, a start that is on
    /// its rule, and one limit to each rule.
    ///
    /// A zoned time beside a floating start stays, since only a viewer could say what it means.
    package var portable: EventSeries {
        guard let main else { return self }

        var series = self
        series.main = main.withPortableRules(viewer: .utc).withListsInFormOfStart
        for index in overrides.indices {
            guard let time = overrides[index].recurrenceID?.time else { continue }
            series.overrides[index].recurrenceID?.time = main.start.inOwnForm(time)
        }
        return series
    }

    /// Whether these events say anything else about time than those of the series do.
    package func hasOtherTimes(than others: [Event]) -> Bool {
        Set(events.map(\.timesAlone)) != Set(others.map(\.timesAlone))
    }
}

extension Event {
    /// The same instances from rules that every reader understands alike.
    func withPortableRules(viewer: Zone) -> Event {
        guard !rules.isEmpty else { return self }

        var event = self
        event.rules = rules.map { portable($0, viewer: viewer) }
        return event.listingStartIfOffRule(viewer: viewer)
    }

    fileprivate var timesAlone: Event {
        var event = Event("", start: start, end: end, uid: "")
        event.recurrenceID = recurrenceID
        event.rules = rules
        event.extraDates = extraDates
        event.excludedDates = excludedDates
        event.exclusionRules = exclusionRules
        return event
    }

    fileprivate var withListsInFormOfStart: Event {
        var event = self
        for index in extraDates.indices where extraDates[index].end == nil {
            event.extraDates[index].start = inFormOfStart(listed: extraDates[index].start)
        }

        // A date excludes a whole day, which one time can stand for only if no day has another.
        let keepsTimeOfDay =
            rules.allSatisfy { !$0.frequency.isWithinDay && !$0.namesTimesOfDay }
            && event.extraDates.allSatisfy {
                $0.start == start.conforming(.allDay($0.start.wallTime.day), viewer: .utc)
            }
        for (index, time) in excludedDates.enumerated() where keepsTimeOfDay || !time.isAllDay {
            event.excludedDates[index] = inFormOfStart(listed: time)
        }
        return event
    }

    private func inFormOfStart(listed time: EventTime) -> EventTime {
        // Beside a start in UTC, a floating time is on the viewer's clock.
        if case .utc = start, case .floating = time {
            return time
        }
        return start.inOwnForm(time)
    }

    /// `rule` with only the limit that ends it, and an `UNTIL` in the form that RFC 5545 asks for beside the start.
    private func portable(_ rule: RecurrenceRule, viewer: Zone) -> RecurrenceRule {
        guard let until = rule.until else { return rule }
        if case .floating = start, until.zone != nil {
            return rule
        }

        let last = start.lastTime(allowedBy: until, viewer: viewer)
        var portable = rule
        if start.zone == nil || until.zone == nil {
            portable.until = start.replacing(last).inUTCIfZoned
        }
        guard rule.count != nil else { return portable }

        var counted = rule
        counted.until = nil
        var iterator = RuleIterator(
            counted, start: start.wallTime, isAllDay: isAllDay, through: .endOfTime, budget: QueryLimits.workPerSeries)
        iterator.skip(to: last.adding(seconds: 1))
        if iterator.next() != nil {
            portable.count = nil
        } else if iterator.budget >= 0 {
            portable.until = nil
        }
        return portable
    }
}

extension EventTime {
    /// The last time on the clock of a series that starts at this time which `until` allows.
    func lastTime(allowedBy until: EventTime, viewer: Zone) -> WallTime {
        if isAllDay {
            return WallTime(until.lastDayOfAllDaySeries)
        }
        if until.isAllDay {
            return until.lastWallTime
        }
        return conforming(until, viewer: viewer).wallTime
    }

    /// `other` as a date, a floating time or a zoned one, whichever this is. A time with a zone keeps it.
    fileprivate func inOwnForm(_ other: EventTime) -> EventTime {
        guard isAllDay || other.zone == nil else { return other }
        return conforming(other, viewer: .utc)
    }
}
