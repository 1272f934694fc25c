import CalDates

/// The hours, minutes or seconds of a rule: `BYHOUR`, `BYMINUTE` or `BYSECOND`.
///
/// A part that is finer than the rule's unit adds times to each step. Any other part only forbids steps.
struct ClockPart {
    /// The values that the rule lists.
    let listed: [Int]
    /// The value that the series' start has.
    let startValue: Int
    /// How many values there are on a clock.
    let valueCount: Int
    /// How many seconds lie between two values.
    let size: Int

    /// The seconds that the part adds to the start of a step, in order.
    func offsets(inUnit unit: Int) -> [Int] {
        guard size < unit else { return [0] }
        guard !listed.isEmpty else { return [startValue * size] }
        return (0..<valueCount).filter(listed.contains).map { $0 * size }
    }

    /// The values at which a step may start.
    func allowedValues(inUnit unit: Int) -> SmallSet {
        guard size >= unit, !listed.isEmpty else { return .all }

        var allowed = SmallSet()
        for value in listed where (0..<60).contains(value) {
            allowed.insert(value)
        }
        return allowed
    }
}
