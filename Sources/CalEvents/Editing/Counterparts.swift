import CalDates

/// For each instance of a monthly or yearly rule, the one that takes its place when the rule's pattern moves.
///
/// Instances are paired by month, since one rule may skip months that the other has.
struct Counterparts {
    /// Two hundred years of a monthly rule. An exception after those moves by the same time as the start.
    private static let mostPairs: Int = 2400

    private var newByOld: [WallTime: WallTime] = [:]

    /// No pairs.
    init() {}

    init(of oldRule: RecurrenceRule, from oldStart: WallTime, in newRule: RecurrenceRule, from newStart: WallTime) {
        func month(of time: WallTime) -> Month {
            Month(containing: time.day, in: oldRule.system)
        }

        var newDays: [Month: Day] = [:]
        for time in Self.firstInstances(of: newRule, from: newStart) {
            newDays[month(of: time)] = time.day
        }

        let monthShift = month(of: oldStart).distance(to: month(of: newStart))
        let clockShift = newStart.secondOfDay - oldStart.secondOfDay
        newByOld[oldStart] = newStart
        for time in Self.firstInstances(of: oldRule, from: oldStart).dropFirst() {
            let newMonth = month(of: time).advanced(by: monthShift)
            // The last day of a month that the new rule skips is no instance, so an exception there meets no other.
            let newDay = newDays[newMonth] ?? newMonth.lastDay
            newByOld[time] = WallTime(newDay, second: time.secondOfDay + clockShift)
        }
    }

    subscript(old: WallTime) -> WallTime? { newByOld[old] }

    /// The counterpart of the last instance up to `end`, or `nil` if the pairs do not reach past that.
    func ofLastInstance(through end: WallTime) -> WallTime? {
        let reachesPastEnd = newByOld.keys.contains { $0 > end }
        guard reachesPastEnd, let last = newByOld.keys.filter({ $0 <= end }).max() else { return nil }
        return newByOld[last]
    }

    /// As if the rule never ended, since exceptions can lie past its end.
    private static func firstInstances(of rule: RecurrenceRule, from start: WallTime) -> [WallTime] {
        var endless = rule
        endless.count = nil
        endless.until = nil
        return Array(endless.instances(from: start).prefix(mostPairs))
    }
}
