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
        (self.day, self.busyMinutes, self.eventCount) = (day, busyMinutes, eventCount)
    }
}

extension Agenda {
    /// The load of each of the agenda's days.
    public var loads: [DayLoad] {
        let (busy, marks) = (busyInstants, DayMarks(self, calendars: []))
        return days.map { day in
            let bounds = zone.instants(of: day...day)
            let inside = busy[busy.partitionPoint { $0.upperBound > bounds.lowerBound }...].prefix {
                $0.lowerBound < bounds.upperBound
            }
            let seconds = inside.reduce(0) { $0 + $1.clamped(to: bounds).count }
            return DayLoad(day: day, busyMinutes: (seconds + 30) / .minute, eventCount: marks[day].count)
        }
    }
}

extension [DayLoad] {
    /// Round hours for an axis: at most six steps from 0 to the busiest day or beyond.
    package var hourTicks: [Int] {
        let hours = (map(\.busyMinutes).max() ?? 0).clamped(to: 1...48 * 60).ceilDivided(by: 60)
        let step = [1, 2, 4, 5].first { $0 * 6 >= hours } ?? 10
        return [Int](stride(from: 0, through: Swift.max(2, hours.ceilDivided(by: step) * step), by: step))
    }

    /// "21h 30m busy on 12 of 30 days".
    package var summary: String {
        let total = EventDuration(minutes: reduce(0) { $0 + $1.busyMinutes.clamped(to: 0...48 * 60) }).seconds / .minute
        let busyDays = count { $0.busyMinutes > 0 }
        return busyDays == 0
            ? "No busy time" : "\(total / 60)h \(total % 60)m busy on \(busyDays) of \(count.counted("day"))"
    }
}
