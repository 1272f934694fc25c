import CalDates

/// RFC 5545 leaves open what a start means that its rule does not give, and readers disagree on it.
extension Event {
    enum FirstRuledTime: Equatable {
        case at(WallTime)
        case never
        /// The search took too long.
        case unknown
    }

    /// How far a series' start may move so that a new rule meets the occurrence that was named.
    private static let mostDaysToRealign: Int = 366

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
        guard cursor.iterator.budget >= 0 else { return .unknown }
        return .never
    }

    /// The event with a rule that a person just gave, starting on the first instance of that rule.
    ///
    /// - Parameter target: Where an occurrence was asked to be. The rule falls in step with it, if it can.
    func startingOnNewRule(through target: EventTime? = nil, viewer: Zone) throws(EventError) -> Event {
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
        // What stands in for a missing day cannot take the start's place as the day that the rule repeats.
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

        for day in start.wallTime.day.neighbours(within: Self.mostDaysToRealign) {
            let first = start.replacing(WallTime(day, second: start.wallTime.secondOfDay))
            guard gives(first.wallTime, from: first), gives(target.wallTime, from: first) else { continue }
            guard first != start else { return self }
            return movedWithAlarms(to: first, viewer: viewer)
        }
        return nil
    }
}
