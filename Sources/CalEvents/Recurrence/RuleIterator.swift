import CalDates
import CalSupport

/// The instances of a rule on the wall clock, in order.
///
/// It works a step at a time. A step's instances are its days times its times of day, and are never listed, so
/// counting them and skipping among them is cheap. Without a `COUNT` it jumps straight to any later time.
package struct RuleIterator: IteratorProtocol, Sendable {
    private let rule: RecurrenceRule
    private let steps: RuleSteps
    private var dayPattern: DayPattern
    private var timePattern: TimePattern
    private let last: WallTime
    private let lastStep: Int

    private var nextStep: Int = 0
    private var days: [Day] = []
    private var times: [Int] = []
    /// The indices that `BYSETPOS` keeps, if the rule has one that applies to whole steps.
    private var kept: [Int]?
    private var position: Int = 0
    private var instanceCount: Int = 0
    /// No instance before this is given, so that `SKIP` cannot give one twice.
    private var floor: WallTime
    /// How many instances `COUNT` still allows.
    private var remaining: Int?

    /// How much more work may be done. Below zero, the iterator has given up early.
    package var budget: Int

    /// - Parameters:
    ///   - includesStart: Whether the start is given if it matches. Otherwise it is left out, and uses up one of
    ///     `COUNT` whether it matches or not.
    ///   - last: No instance after this is wanted. The caller accounts for `UNTIL` here, as that needs a zone.
    package init(
        _ rule: RecurrenceRule, start: WallTime, isAllDay: Bool = false, includesStart: Bool = false,
        through last: WallTime, budget: Int
    ) {
        (self.rule, self.last, self.budget) = (rule, min(last, .endOfTime), budget)
        dayPattern = DayPattern(rule, start: start.day)
        timePattern = TimePattern(rule, start: start, isAllDay: isAllDay)
        self.budget -= timePattern.offsets.count
        steps = RuleSteps(rule, start: start.day, system: dayPattern.system)
        let lastDay = self.last.day
        // Searching to the year 9999 for what cannot exist would use up the budget of the series' other rules.
        let neverMatches =
            dayPattern.allowsNoDay || timePattern.allowsNoTime
            || (!timePattern.stepsWithinDay && rule.positions.picksNone(of: steps.mostDays * timePattern.mostPerDay))
        lastStep = neverMatches ? -1 : steps.index(at: lastDay + (rule.skip == .backward ? 1 : 0))
        floor = start.adding(seconds: includesStart ? 0 : 1)
        // A count that cannot be reached need not be counted towards.
        if let count = rule.count, count <= (lastDay - start.day + 1) * timePattern.mostPerDay {
            remaining = max(count, 1) - (includesStart ? 0 : 1)
        }
    }

    package mutating func next() -> WallTime? {
        guard let instance = peek() else { return nil }
        advance(to: position + 1)
        budget -= 1
        return instance
    }

    package mutating func peek() -> WallTime? {
        guard hasInstances(before: lastStep + 1) else { return nil }
        let instance = self[position]
        return instance <= last ? instance : nil
    }

    /// Passes over all instances before `target`.
    package mutating func skip(to target: WallTime) {
        guard target > floor else { return }
        if position < instanceCount, self[instanceCount - 1] >= target { return advance(to: index(from: target)) }
        let targetStep = min(steps.index(at: min(target, last).day), lastStep)
        // `SKIP` can push an instance into the next step, and a year's index can be one too high.
        let landing = targetStep - (steps.dayCount > 7 ? 1 : 0)
        if remaining == nil, nextStep < landing { (nextStep, position) = (landing, instanceCount) }
        while hasInstances(before: targetStep + 1) {
            let isWholeStep = position == 0 && nextStep > 1
            advance(to: index(from: target))
            if position < instanceCount { return }
            if isWholeStep, hasEqualSteps, nextStep < landing {
                remaining = remaining.map { $0 - (landing - nextStep) * instanceCount }
                nextStep = landing
            }
        }
        floor = max(floor, min(target, last.adding(seconds: 1)))
    }

    /// Passes over all instances before `target`, and tells how many they were.
    mutating func countInstances(before target: WallTime) -> Int {
        let allowed = remaining ?? .max
        remaining = allowed
        skip(to: target)
        return allowed - max(0, remaining ?? 0)
    }

    /// Whether every step has as many instances as any other, so that they can be counted by multiplying.
    private var hasEqualSteps: Bool {
        rule.frequency == .weekly
            ? dayPattern.dependsOnWeekdayOnly : rule.frequency == .daily && dayPattern.allowsEveryDay
    }

    private subscript(position: Int) -> WallTime {
        let index = kept?[position] ?? position
        if times.count == 1 { return WallTime(seconds: days[index].number * .day + times[0]) }
        return WallTime(seconds: days[index / times.count].number * .day + times[index % times.count])
    }

    private func index(from target: WallTime) -> Int {
        (position..<instanceCount).partitionPoint { self[$0] >= target }
    }

    private mutating func advance(to index: Int) {
        guard index > position else { return }
        remaining = remaining.map { $0 - (index - position) }
        (position, floor) = (index, self[index - 1].adding(seconds: 1))
    }

    /// Moves on to the next step that has instances left, if one comes before `endStep`.
    private mutating func hasInstances(before endStep: Int) -> Bool {
        if let remaining, remaining <= 0 { return false }
        while position == instanceCount, nextStep < endStep, budget >= 0 { loadNextStep() }
        return position < instanceCount && budget >= 0
    }

    private mutating func loadNextStep() {
        steps.fill(&days, step: nextStep, pattern: &dayPattern)
        budget -= steps.dayCount
        nextStep += 1
        if let day = days.first, times.isEmpty || timePattern.stepsWithinDay {
            let found = timePattern.times(on: day)
            times = found.times
            budget -= found.work
        }
        instanceCount = days.count * times.count
        if timePattern.stepsWithinDay {
            nextStep = steps.index(at: timePattern.firstDayWithStep(from: steps.firstDay(ofStep: nextStep)))
        } else if !rule.positions.isEmpty {
            let indices = instanceCount == 0 ? [] : rule.indices(among: instanceCount)
            (kept, instanceCount) = (indices, indices.count)
            budget -= rule.positions.count
        }
        position = 0
        if instanceCount > 0, self[0] < floor { position = index(from: floor) }
    }
}
