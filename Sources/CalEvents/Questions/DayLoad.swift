import CalDates
import CalSupport

/// How full one day is.
public struct DayLoad: Hashable, Codable, Sendable {
    /// The day.
    public var day: Day
    /// The busy time. Events that overlap count once, and one over midnight is shared between its days.
    public var busyMinutes: Int
    /// How many occurrences touch the day, busy or not.
    public var eventCount: Int

    /// The load of a day.
    public init(day: Day, busyMinutes: Int, eventCount: Int) {
        self.day = day
        self.busyMinutes = busyMinutes
        self.eventCount = eventCount
    }
}

extension Agenda {
    /// The load of each of the agenda's days.
    public var loads: [DayLoad] {
        let busy = busyInstants
        let marks = DayMarks(self, calendars: [])

        return days.map { day in
            let bounds = zone.instants(of: day...day)
            let seconds = busy.reaching(into: bounds).reduce(0) { $0 + $1.clamped(to: bounds).count }
            let roundedMinutes = (seconds + 30) / .minute
            return DayLoad(day: day, busyMinutes: roundedMinutes, eventCount: marks[day].count)
        }
    }
}

extension [DayLoad] {
    /// No real day is longer, even where a zone crossed the date line. A load that a caller made may say anything.
    private static let maxMinutes: Int = 48 * 60

    /// Round hours for an axis: at most six steps from 0 to the busiest day or beyond.
    package var hourTicks: [Int] {
        let busiestMinutes = map(\.busyMinutes).max() ?? 0
        let hours = busiestMinutes.clamped(to: 1...Self.maxMinutes).ceilDivided(by: 60)
        let step = [1, 2, 4, 5].first { $0 * 6 >= hours } ?? 10
        let top = Swift.max(2, hours.ceilDivided(by: step) * step)
        return [Int](stride(from: 0, through: top, by: step))
    }

    /// "21h 30m busy on 12 of 30 days".
    package var summary: String {
        let busyDays = filter { $0.busyMinutes > 0 }
        guard !busyDays.isEmpty else { return "No busy time" }

        let total = busyDays.reduce(0) { $0 + Swift.min($1.busyMinutes, Self.maxMinutes) }
        let minutes = EventDuration(minutes: total).seconds / .minute
        return "\(minutes / 60)h \(minutes % 60)m busy on \(busyDays.count) of \(count.counted("day"))"
    }
}
