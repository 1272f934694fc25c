import CalDates
import CalSupport

/// Which times of day a rule gives, in seconds since 00:00 and in order.
struct TimePattern: Sendable {
    /// The times within one step, or within each day if the rule steps by a day or more.
    let offsets: [Int]
    /// `nil` if the rule steps by a day or more.
    private let steps: ClockSteps?
    /// The times of a day depend only on where its first step falls, so all days together cost one day of seconds.
    private var timesByFirstStep: [Int: [Int]] = [:]

    init(_ rule: RecurrenceRule, start: WallTime, isAllDay: Bool) {
        let unit = rule.frequency.secondsWithinDay ?? .day
        let parts = ClockParts(rule, start: start, isAllDay: isAllDay)
        let startOffset = start.secondOfDay % unit
        let allOffsets = parts.areEmpty ? [startOffset] : parts.offsets(inUnit: unit)

        // For longer steps BYSETPOS counts over their days too, so the iterator applies it.
        if rule.frequency.isWithinDay, !rule.positions.isEmpty {
            offsets = rule.positions.pickedIndices(among: allOffsets.count).map { allOffsets[$0] }
        } else {
            offsets = allOffsets
        }

        guard rule.frequency.isWithinDay else {
            steps = nil
            return
        }
        steps = ClockSteps(
            origin: start.adding(seconds: -startOffset),
            length: rule.boundedInterval * unit,
            hours: parts.hours.allowedValues(inUnit: unit),
            minutes: parts.minutes.allowedValues(inUnit: unit),
            seconds: parts.seconds.allowedValues(inUnit: unit))
    }

    var stepsWithinDay: Bool { steps != nil }

    /// Whether some part rules out every time of day.
    var allowsNoTime: Bool { offsets.isEmpty || steps?.allowsNoStep == true }

    /// No day has more times than this.
    var maxPerDay: Int {
        guard let steps else { return offsets.count }
        return offsets.count * (Int.day / steps.length + 1)
    }

    /// The first day from `day` on in which a step starts.
    func firstDayWithStep(from day: Day) -> Day {
        guard let steps else { return day }
        return day + steps.secondsToFirstStep(from: day) / .day
    }

    /// The times on `day`. The work that it takes to find them comes out of `budget`.
    mutating func times(on day: Day, budget: inout Int) -> [Int] {
        guard let steps else { return offsets }

        let firstStep = steps.secondsToFirstStep(from: day)
        if let known = timesByFirstStep[firstStep] {
            return known
        }

        var times: [Int] = []
        for step in stride(from: firstStep, to: .day, by: steps.length) where steps.allows(secondOfDay: step) {
            for offset in offsets {
                times.append(step + offset)
            }
        }

        timesByFirstStep[firstStep] = times
        budget -= Int.day / steps.length + times.count
        return times
    }
}

/// The steps of a rule that steps by less than a day.
private struct ClockSteps: Sendable {
    /// The start of the first step.
    let origin: WallTime
    /// In seconds.
    let length: Int
    /// Where a step may start.
    let hours: SmallSet
    let minutes: SmallSet
    let seconds: SmallSet

    var allowsNoStep: Bool { hours.isEmpty || minutes.isEmpty || seconds.isEmpty }

    func allows(secondOfDay: Int) -> Bool {
        hours.contains(secondOfDay / .hour) && minutes.contains(secondOfDay / .minute % 60)
            && seconds.contains(secondOfDay % 60)
    }

    /// From the start of `day` to the next start of a step, which may be days later.
    func secondsToFirstStep(from day: Day) -> Int {
        (origin.seconds - day.number * .day).modulo(length)
    }
}

/// What a rule says about the time of day.
private struct ClockParts {
    let hours: ClockPart
    let minutes: ClockPart
    let seconds: ClockPart

    init(_ rule: RecurrenceRule, start: WallTime, isAllDay: Bool) {
        // RFC 5545 has an all-day series ignore these parts.
        let (byHour, byMinute, bySecond) = isAllDay ? ([], [], []) : (rule.hours, rule.minutes, rule.seconds)
        let withoutLeapSecond = bySecond.map { $0 == 60 ? 59 : $0 }

        hours = ClockPart(listed: byHour, startValue: start.hour, valueCount: 24, size: .hour)
        minutes = ClockPart(listed: byMinute, startValue: start.minute, valueCount: 60, size: .minute)
        seconds = ClockPart(listed: withoutLeapSecond, startValue: start.second, valueCount: 60, size: 1)
    }

    var areEmpty: Bool { hours.listed.isEmpty && minutes.listed.isEmpty && seconds.listed.isEmpty }

    /// The times within a step of `unit` seconds, in order.
    func offsets(inUnit unit: Int) -> [Int] {
        let minuteOffsets = minutes.offsets(inUnit: unit)
        let secondOffsets = seconds.offsets(inUnit: unit)

        var offsets: [Int] = []
        for hour in hours.offsets(inUnit: unit) {
            for minute in minuteOffsets {
                for second in secondOffsets {
                    offsets.append(hour + minute + second)
                }
            }
        }
        return offsets
    }
}

/// The hours, minutes or seconds of a rule: `BYHOUR`, `BYMINUTE` or `BYSECOND`.
///
/// A part that is finer than the rule's unit adds times to each step. Any other part only forbids steps.
private struct ClockPart {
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

/// A set of the numbers from 0 to 63, as the bits of one word. Asking it costs a shift.
struct SmallSet: Sendable {
    static let all = SmallSet(bits: .max)

    private(set) var bits: UInt64 = 0

    var isEmpty: Bool { bits == 0 }

    func contains(_ number: Int) -> Bool {
        (bits >> number) & 1 == 1
    }

    mutating func insert(_ number: Int) {
        bits |= 1 << number
    }
}
