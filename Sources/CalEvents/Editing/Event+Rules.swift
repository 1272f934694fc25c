import CalDates

/// Setting the rules of an event.
extension Event {
    /// Sets rules that a person gave, with each `UNTIL` in the form that RFC 5545 asks for beside the start.
    mutating func setRules(_ newRules: [RecurrenceRule], viewer: Zone) throws(EventError) {
        var fitted: [RecurrenceRule] = []
        for var rule in newRules {
            if let until = rule.until {
                rule.until = try checkedUntil(until, viewer: viewer)
            }
            if let fault = rule.faults(beside: start).first {
                throw EventError(.invalidEdit, fault)
            }
            fitted.append(rule)
        }
        rules = fitted
    }

    /// Sets where the rules stop, and leaves the rest of them as it is.
    mutating func setLimit(_ limit: RuleLimit, viewer: Zone) throws(EventError) {
        guard !rules.isEmpty else { throw .limitNeedsRule }

        var limit = limit
        if case .until(let until) = limit {
            limit = .until(try checkedUntil(until, viewer: viewer))
        }
        rules = rules.map(limit.applied(to:))
    }

    private func checkedUntil(_ until: EventTime, viewer: Zone) throws(EventError) -> EventTime {
        let last = until.isAllDay ? start.replacing(until.lastWallTime) : start.conforming(until, viewer: viewer)
        guard last.wallTime >= start.wallTime else {
            throw EventError(.endBeforeStart, "the repetition ends before the event starts; give a later last day")
        }
        return last.inUTCIfZoned
    }
}

/// RFC 5545 leaves open what a start means that its rule does not give, and readers disagree on it.
extension Event {
    enum FirstRuledTime: Equatable {
        case at(WallTime)
        case never
        /// The search took too long.
        case unknown
    }

    /// How far a series' start may move so that a new rule meets the occurrence that was named.
    private static let maxDaysToRealign = 366

    /// The first time that `rule` itself gives from `time` on, counting from the event's start.
    func firstTime(of rule: RecurrenceRule, from time: WallTime, viewer: Zone) -> FirstRuledTime {
        let instances = InstanceSet(withoutRecurrence, viewer: viewer)
        var cursor = RuleCursor(
            rule, in: instances, before: InstanceKey(.endOfTime), includesStart: true,
            budget: QueryLimits.workPerSeries)
        cursor.iterator.skip(to: time)

        if let first = cursor.iterator.next(), InstanceKey(instances.zone.instant(at: first)) < cursor.endKey {
            return .at(start.replacing(first).wallTime)
        }
        return cursor.iterator.budget >= 0 ? .never : .unknown
    }

    /// The event with a rule that a person just gave, starting on the first instance of that rule.
    ///
    /// - Parameter target: Where an occurrence was asked to be. The rule falls in step with it, if it can.
    func startingOnNewRule(through target: EventTime? = nil, viewer: Zone) throws(EventError) -> Event {
        var event = try movedOntoRule(through: target, viewer: viewer)
        event.rules = event.rules.map { $0.withImpliedMonth(from: event.start.wallTime.day) }
        return event
    }

    private func movedOntoRule(through target: EventTime?, viewer: Zone) throws(EventError) -> Event {
        guard rules.count == 1, let rule = rules.first else { return self }
        if let target, let inStep = inStep(with: start.conforming(target, viewer: viewer), by: rule, viewer: viewer) {
            return inStep
        }

        switch firstTime(of: rule, from: start.wallTime, viewer: viewer) {
        case .at(start.wallTime), .unknown:
            return self
        case .at(let first):
            return movedWithAlarms(to: start.replacing(first), viewer: viewer)
        case .never:
            throw EventError(
                .invalidEdit,
                "the rule gives no occurrence from \(start.wallTime.day) on; give other days, or a later last day")
        }
    }

    /// The same instances, with a start that is off the rule turned into an extra date.
    func listingStartIfOffRule(viewer: Zone) -> Event {
        guard rules.count == 1, let rule = rules.first, exclusionRules.isEmpty else { return self }
        // A rule with SKIP may take its day from the start, which then must not move to a substitute day.
        guard rule.skip == .omit || !rule.daysOfMonth.isEmpty else { return self }

        var event = self
        switch firstTime(of: rule, from: start.wallTime, viewer: viewer) {
        case .at(start.wallTime), .unknown:
            break
        case .at(let first) where rule.count != 1:
            event = moved(to: start.replacing(first), viewer: viewer)
            event.rules[0].count? -= 1
            event.extraDates.insert(ExtraDate(start), at: 0)
        case .at, .never:
            event.rules = []
        }
        return event
    }

    /// The event at the nearest start from which `rule` gives both that start and `target`.
    private func inStep(with target: EventTime, by rule: RecurrenceRule, viewer: Zone) -> Event? {
        func gives(_ time: WallTime, from first: EventTime) -> Bool {
            var event = self
            event.start = first
            return event.firstTime(of: rule.withoutLimit, from: time, viewer: viewer) == .at(time)
        }
        guard gives(target.wallTime, from: target) else { return nil }

        for day in start.wallTime.day.neighbours(within: Self.maxDaysToRealign) {
            let first = start.replacing(WallTime(day, second: start.wallTime.secondOfDay))
            guard gives(first.wallTime, from: first), gives(target.wallTime, from: first) else { continue }
            return first == start ? self : movedWithAlarms(to: first, viewer: viewer)
        }
        return nil
    }
}

// MARK: Portable forms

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
        event.rules = rules.map { portable($0, viewer: viewer).withMonthsSpelledOut }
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

extension RecurrenceRule {
    /// A yearly rule with one day of the month and no month gives that day of every month. But on a start that has
    /// that day it is read as once a year, so it has to list the months before its start can move.
    fileprivate var withMonthsSpelledOut: RecurrenceRule {
        guard daysOfMonth.count == 1, let day = Day(year: 2000, month: 1, day: daysOfMonth[0]),
            withImpliedMonth(from: day) != self
        else { return self }

        var rule = self
        rule.months = (1...12).map { MonthNumber($0) }
        return rule
    }
}

extension EventTime {
    /// The last time on the clock of a series that starts at this time which `until` allows.
    func lastTime(allowedBy until: EventTime, viewer: Zone) -> WallTime {
        if isAllDay {
            return WallTime(until.lastDayOfAllDaySeries)
        }
        return until.isAllDay ? until.lastWallTime : conforming(until, viewer: viewer).wallTime
    }

    /// `other` as a date, a floating time or a zoned one, whichever this is. A time with a zone keeps it.
    fileprivate func inOwnForm(_ other: EventTime) -> EventTime {
        isAllDay || other.zone == nil ? conforming(other, viewer: .utc) : other
    }
}
