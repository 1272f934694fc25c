import CalDates
import CalSupport

/// The instances of a rule on the wall clock, in order.
///
/// It works a step at a time: a day, week, month or year. Counting a step's instances and skipping among them is
/// cheap, and without a `COUNT` it jumps straight to any later time.
package struct RuleIterator: IteratorProtocol, Sendable {
    private let rule: RecurrenceRule
    private let steps: RuleSteps
    private var dayPattern: DayPattern
    private var timePattern: TimePattern
    private let last: WallTime
    private let lastStep: Int

    /// The step that is being gone through, and how many of its instances have been passed.
    private var current = StepInstances()
    private var position = 0
    private var nextStep = 0
    /// The step whose days `current` holds.
    private var filledStep: Int?
    /// No instance before this is given, so that `SKIP` cannot give one twice.
    private var earliest: WallTime
    /// How many instances `COUNT` still allows.
    private var remaining: Int?

    /// How much more work may be done. Below zero, the iterator has given up early.
    package var budget: Int
    private let costOfDay: Int
    /// Whether every step has the instances of any other, a whole number of days later. They can then be counted by
    /// multiplying, and need to be worked out only once.
    private let hasEqualSteps: Bool

    /// - Parameters:
    ///   - includesStart: Whether the start is given if it matches. Otherwise it is left out, and uses up one of
    ///     `COUNT` whether it matches or not.
    ///   - last: No instance after this is wanted. The caller accounts for `UNTIL` here, as that needs a zone.
    package init(
        _ rule: RecurrenceRule, start: WallTime, isAllDay: Bool = false, includesStart: Bool = false,
        through last: WallTime, budget: Int
    ) {
        self.rule = rule
        self.last = min(last, .endOfTime)
        dayPattern = DayPattern(rule, start: start.day)
        timePattern = TimePattern(rule, start: start, isAllDay: isAllDay)
        steps = RuleSteps(rule, start: start.day, system: dayPattern.system)
        costOfDay = rule.system.costOfDay
        self.budget = budget - timePattern.offsets.count
        hasEqualSteps =
            switch rule.frequency {
            case .weekly: dayPattern.dependsOnWeekdayOnly
            case .daily: dayPattern.allowsEveryDay
            default: false
            }

        let lastDay = self.last.day
        let maxPerStep = steps.maxDays * timePattern.maxPerDay
        let positionsPickNone = !timePattern.stepsWithinDay && rule.positions.picksNone(of: maxPerStep)
        if dayPattern.allowsNoDay || timePattern.allowsNoTime || positionsPickNone {
            // Searching to the year 9999 for what cannot exist would use up the budget of the series' other rules.
            lastStep = -1
        } else if rule.skip == .backward {
            // The step that starts on the next day can put an instance on the last.
            lastStep = steps.index(at: lastDay + 1)
        } else {
            lastStep = steps.index(at: lastDay)
        }

        // A count that cannot be reached need not be counted towards.
        let maxInstances = (lastDay - start.day + 1) * timePattern.maxPerDay
        if let count = rule.count, count <= maxInstances {
            remaining = max(count, 1)
        }

        if includesStart {
            earliest = start
        } else {
            earliest = start.adding(seconds: 1)
            remaining? -= 1
        }
    }

    package mutating func next() -> WallTime? {
        guard let instance = peek() else { return nil }
        pass(1, endingWith: instance)
        budget -= 1
        return instance
    }

    /// The next instance, without passing it.
    package mutating func peek() -> WallTime? {
        guard findInstances(throughStep: lastStep) else { return nil }
        let instance = current[position]
        return instance <= last ? instance : nil
    }

    /// Passes over all instances before `target`.
    package mutating func skip(to target: WallTime) {
        guard target > earliest else { return }

        let isInCurrentStep = hasInstancesInStep && current[current.count - 1] >= target
        if isInCurrentStep {
            advance(to: firstPosition(from: target))
            return
        }

        let targetStep = min(steps.index(at: min(target, last).day), lastStep)
        let landingStep = steps.earliestStep(reaching: targetStep)
        if remaining == nil, nextStep < landingStep {
            nextStep = landingStep
            position = current.count
        }

        while findInstances(throughStep: targetStep) {
            // The start may cut the first step short, so only a later one shows how many instances a step has.
            let isWholeStep = position == 0 && nextStep > 1
            advance(to: firstPosition(from: target))
            if hasInstancesInStep {
                return
            }

            if isWholeStep, hasEqualSteps, nextStep < landingStep {
                let skippedCount = (landingStep - nextStep) * current.count
                remaining? -= skippedCount
                nextStep = landingStep
            }
        }
        earliest = max(earliest, min(target, last.adding(seconds: 1)))
    }

    /// Passes over all instances before `target`, and tells how many they were.
    mutating func countInstances(before target: WallTime) -> Int {
        let allowed = remaining ?? .max
        remaining = allowed
        skip(to: target)
        return allowed - max(0, remaining ?? 0)
    }

    private var hasInstancesInStep: Bool { position < current.count }

    private func firstPosition(from target: WallTime) -> Int {
        (position..<current.count).partitionPoint { current[$0] >= target }
    }

    private mutating func advance(to newPosition: Int) {
        guard newPosition > position else { return }
        pass(newPosition - position, endingWith: current[newPosition - 1])
    }

    private mutating func pass(_ count: Int, endingWith instance: WallTime) {
        position += count
        remaining? -= count
        earliest = instance.adding(seconds: 1)
    }

    /// Moves on to the next step that has instances left, and tells whether there is one up to `finalStep`.
    private mutating func findInstances(throughStep finalStep: Int) -> Bool {
        if let remaining, remaining <= 0 {
            return false
        }
        while !hasInstancesInStep, nextStep <= finalStep, budget >= 0 {
            loadNextStep()
        }
        return hasInstancesInStep && budget >= 0
    }

    private mutating func loadNextStep() {
        budget -= steps.dayCount * costOfDay
        if hasEqualSteps, let filledStep {
            current.shift = (steps.firstDay(ofStep: nextStep) - steps.firstDay(ofStep: filledStep)) * .day
            nextStep += 1
        } else {
            fillNextStep()
        }

        position = 0
        if hasInstancesInStep, current[0] < earliest {
            position = firstPosition(from: earliest)
        }
    }

    private mutating func fillNextStep() {
        steps.fill(&current.days, step: nextStep, pattern: &dayPattern)
        filledStep = nextStep
        nextStep += 1

        // Only a rule that steps by less than a day has other times on other days.
        if let day = current.days.first, current.times.isEmpty || timePattern.stepsWithinDay {
            current.times = timePattern.times(on: day, budget: &budget)
        }

        if timePattern.stepsWithinDay {
            // Its time pattern has applied BYSETPOS already, and its interval may pass over many days.
            current.keepAll()
            let nextDay = timePattern.firstDayWithStep(from: steps.firstDay(ofStep: nextStep))
            nextStep = steps.index(at: nextDay)
        } else if rule.positions.isEmpty {
            current.keepAll()
        } else {
            current.keep(positions: rule.positions)
            budget -= rule.positions.count
        }
    }
}

/// The instances of one step of a rule, in order: each of its days at each of its times.
///
/// They are never listed, since a year of seconds has 31 million. One value serves step after step, so that its
/// arrays are allocated once.
private struct StepInstances: Sendable {
    var days: [Day] = []
    /// In seconds since 00:00.
    var times: [Int] = []
    /// The seconds by which every instance is later than its day and time say.
    var shift = 0
    private(set) var count = 0
    /// Which of the combinations of day and time `BYSETPOS` keeps.
    private var keptIndices: [Int]?

    /// Makes every combination of `days` and `times` an instance.
    mutating func keepAll() {
        keptIndices = nil
        count = days.count * times.count
    }

    /// Makes only the combinations at the `BYSETPOS` positions instances.
    mutating func keep(positions: [Int]) {
        let indices = positions.pickedIndices(among: days.count * times.count)
        keptIndices = indices
        count = indices.count
    }

    subscript(position: Int) -> WallTime {
        let index = keptIndices?[position] ?? position

        // Most rules have one time a day, and need no division.
        if times.count == 1 {
            return WallTime(seconds: days[index].number * .day + times[0] + shift)
        }
        return WallTime(seconds: days[index / times.count].number * .day + times[index % times.count] + shift)
    }
}

extension CalendarSystem {
    /// How much longer it takes to look at a day than in the Gregorian system. Lunar months take astronomy.
    fileprivate var costOfDay: Int {
        switch self {
        case .chinese, .dangi: 80
        case .hebrew: 1
        default: hasGregorianMonths ? 1 : 10
        }
    }
}
