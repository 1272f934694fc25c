import CalDates
import CalSupport

/// The same stretch of the wall clock on every day, such as working hours.
public struct DailyHours: Hashable, Sendable {
    /// The seconds from midnight to the start, as the clock shows them.
    public let start: Int
    /// The seconds from midnight to the end. An end that is not after the start is on the next day.
    public let end: Int

    /// The hours between two times of day, each in seconds from midnight.
    public init(start: Int, end: Int) {
        self.start = start.modulo(.day)
        self.end = end.modulo(.day)
    }

    /// Reads `09:00-17:00`, `9-17`, `9am-5pm` or `22:00-06:00`.
    public init?(_ text: String) {
        let fields = text.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "–" }
        let times = fields.map { try? DateParser.timeOfDay(String($0).trimmed) }
        guard times.count == 2, let start = times[0], let end = times[1], start != end else { return nil }
        self.init(start: start, end: end)
    }

    /// Whether the hours take up part of the next day. Those that end at midnight do not.
    var runPastMidnight: Bool { (1...max(1, start)).contains(end) }

    /// The hours that start on `day`.
    func instants(on day: Day, in zone: Zone) -> Range<Instant> {
        var endDay = day
        if end <= start {
            endDay = day + 1
        }

        let opening = zone.firstInstant(reaching: WallTime(day, second: start))
        let closing = zone.firstInstant(reaching: WallTime(endDay, second: end))
        return opening..<max(opening, closing)
    }
}
