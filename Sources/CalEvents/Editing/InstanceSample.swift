import CalDates

/// The first instances of a main event: all of them, unless it goes on for very long.
struct InstanceSample {
    /// Two hundred years of a monthly rule.
    private static let mostInstances: Int = 2400
    /// More than a whole cycle of leap years.
    private static let gregorianYears: Int = 500
    /// The months of other systems are slow to find.
    private static let otherYears: Int = 60

    /// On the series' clock, in order.
    let times: [WallTime]
    /// Whether the event has no other instances.
    let isComplete: Bool
    /// Fewer than the times if the clocks skip one of those onto another.
    private let instantCount: Int
    private let exclusionCount: Int

    init(of event: Event, viewer: Zone) {
        var years = Self.gregorianYears
        if event.rules.contains(where: { !$0.system.hasGregorianMonths }) {
            years = Self.otherYears
        }
        let lastDay = min(event.start.wallTime.day + 366 * years, Day.supported.upperBound)
        let horizon = InstanceKey(Zone.utc.start(of: lastDay + 1))

        let instances = InstanceSet(event, viewer: viewer)
        let keys = Range(before: horizon)
        var budget = QueryLimits.workPerSeries
        var found: [WallTime: InstanceKey] = [:]
        instances.visit(listed: keys, ruled: keys, limit: Self.mostInstances, budget: &budget) { instance in
            found[instance.time] = instance.key
            return true
        }

        times = Array(found.keys.sorted().prefix(Self.mostInstances))
        exclusionCount = event.excludedDates.count
        instantCount = Set(found.values).count
        isComplete = found.count < Self.mostInstances && budget >= 0 && instances.first(in: Range(from: horizon)) == nil
    }

    /// Whether these are the instances of `old`, each where `move` takes it, with none lost and none gained.
    func matches(_ old: InstanceSample, movedBy move: (WallTime) -> WallTime) -> Bool {
        let expected = old.times.map(move).sorted()
        if isComplete || old.isComplete {
            return isComplete == old.isComplete && times == expected && instantCount == old.instantCount
        }

        // Exclusions take a sample further than that of the bare rule, which is as far as a move knows its pattern.
        let comparedCount = max(Self.mostInstances - exclusionCount, Self.mostInstances / 2)
        return zip(times, expected).prefix(comparedCount).allSatisfy { $0 == $1 }
    }
}
