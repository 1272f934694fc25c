import CalDates
import CalSupport

/// Which times of day a rule gives, in seconds since 00:00 and in order.
struct TimePattern: Sendable {
    /// The times within one step, or within each day if the rule steps by a day or more.
    let offsets: [Int]
    /// For a rule that steps by less than a day: the start of its first step, and the length of a step.
    private let steps: (origin: Int, length: Int)?
    /// One bit for each hour, minute and second at which such a step may start.
    private let allowed: (hours: Int, minutes: Int, seconds: Int)
    /// The times of a day depend only on where its first step falls, so all days together cost one day of seconds.
    private var timesByFirstStep: [Int: [Int]] = [:]

    init(_ rule: RecurrenceRule, start: WallTime, isAllDay: Bool) {
        let unit = rule.frequency.secondsWithinDay ?? .day
        let hours = isAllDay ? [] : rule.hours
        let minutes = isAllDay ? [] : rule.minutes
        let seconds = isAllDay ? [] : rule.seconds.map { $0 == 60 ? 59 : $0 }

        // A part finer than the frequency adds times to each step; the others only forbid steps.
        func added(_ list: [Int], below count: Int, size: Int, default value: Int) -> [Int] {
            if size >= unit { return [0] }
            return list.isEmpty ? [value * size] : (0..<count).filter(list.contains).map { $0 * size }
        }
        func mask(_ list: [Int], size: Int) -> Int {
            size < unit || list.isEmpty ? ~0 : list.reduce(0) { $0 | ((0..<60).contains($1) ? 1 << $1 : 0) }
        }
        allowed = (mask(hours, size: .hour), mask(minutes, size: .minute), mask(seconds, size: 1))
        var offsets = [start.secondOfDay % unit]
        if !(hours.isEmpty && minutes.isEmpty && seconds.isEmpty) {
            let minuteOffsets = added(minutes, below: 60, size: .minute, default: start.minute)
            let secondOffsets = added(seconds, below: 60, size: 1, default: start.second)
            offsets = added(hours, below: 24, size: .hour, default: start.hour).flatMap { hour in
                minuteOffsets.flatMap { minute in secondOffsets.map { hour + minute + $0 } }
            }
        }
        guard unit < .day else {
            (self.offsets, steps) = (offsets, nil)
            return
        }
        self.offsets = rule.positions.isEmpty ? offsets : rule.indices(among: offsets.count).map { offsets[$0] }
        steps = (start.seconds - start.secondOfDay % unit, rule.boundedInterval * unit)
    }

    var stepsWithinDay: Bool { steps != nil }

    /// Whether some part rules out every time of day.
    var allowsNoTime: Bool { offsets.isEmpty || allowed.hours == 0 || allowed.minutes == 0 || allowed.seconds == 0 }

    /// No day has more times than this.
    var mostPerDay: Int { offsets.count * (steps.map { Int.day / $0.length + 1 } ?? 1) }

    /// The first day from `day` on in which a step starts.
    func firstDayWithStep(from day: Day) -> Day {
        day + firstStep(on: day) / .day
    }

    /// The times on `day`, and the work that it took to find them.
    mutating func times(on day: Day) -> (times: [Int], work: Int) {
        guard let steps else { return (offsets, 0) }
        let first = firstStep(on: day)
        if let known = timesByFirstStep[first] { return (known, 0) }
        var times: [Int] = []
        for step in stride(from: first, to: .day, by: steps.length) {
            let bits =
                allowed.hours >> (step / .hour) & allowed.minutes >> (step / 60 % 60) & allowed.seconds >> (step % 60)
            if bits & 1 == 1 { for offset in offsets { times.append(step + offset) } }
        }
        timesByFirstStep[first] = times
        return (times, Int.day / steps.length + times.count)
    }

    private func firstStep(on day: Day) -> Int {
        steps.map { ($0.origin - day.number * .day).modulo($0.length) } ?? 0
    }
}

extension RecurrenceRule {
    /// A step longer than this leaves the supported years at any frequency, and could overflow.
    var boundedInterval: Int { interval.clamped(to: 1...(1 << 39)) }

    /// The indices that `BYSETPOS` keeps of `count` instances, in order.
    func indices(among count: Int) -> [Int] {
        Set(positions.map { $0 > 0 ? $0 - 1 : count + $0 }.filter((0..<count).contains)).sorted()
    }
}
