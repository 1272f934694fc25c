import CalDates
import CalSupport
import Foundation

/// Time that someone has declared busy, without saying why: a period of a `VFREEBUSY`.
public struct BusyPeriod: Hashable, Sendable {
    /// The name of the calendar that holds it.
    public let calendar: String
    /// When it is.
    public let interval: DateInterval

    /// A period in a calendar.
    public init(_ interval: DateInterval, calendar: String) {
        self.interval = interval
        self.calendar = calendar
    }
}

extension EventSource {
    /// The busy time on `days`, in order and cut to those days. Occurrences that overlap or touch make one interval.
    public func busyIntervals(on days: ClosedRange<Day>, in zone: Zone) throws -> Findings<DateInterval> {
        let agenda = try agenda(for: days, in: zone)
        return Findings(try busyInstants(in: agenda).map(DateInterval.init(instants:)), cutShort: agenda.cutShort)
    }

    private func busyInstants(in agenda: Agenda) throws -> [Range<Instant>] {
        let bounds = agenda.zone.instants(of: agenda.days)
        let declared = try busyPeriods(in: agenda.zone).map { period in
            (Instant(period.interval.start)..<Instant(period.interval.end)).clamped(to: bounds)
        }
        return (agenda.busyInstants + declared).sorted { $0.lowerBound < $1.lowerBound }.merged
    }

    /// The longest stretches on `days` in which nothing is busy, in order.
    ///
    /// - Parameters:
    ///   - days: Whole days in `zone`.
    ///   - zone: The viewer's zone.
    ///   - length: Leave out stretches that are shorter than this.
    ///   - hours: Look only at these hours of each day. Hours that run over midnight belong to the day on which they
    ///     start. Without any, a stretch can last several days.
    ///   - daysOff: Leave out these days, such as a weekend. Friday's night shift still stays whole.
    /// - Returns: The stretches, and the series that had to be cut short and so may be busy in them.
    /// - Throws: What ``agenda(for:in:limit:)`` throws.
    public func freeIntervals(
        on days: ClosedRange<Day>, in zone: Zone, atLeast length: EventDuration = EventDuration(),
        within hours: DailyHours? = nil, skipping daysOff: Set<Weekday> = []
    ) throws -> Findings<DateInterval> {
        let days = days.clamped(to: Day.supported)
        let lastDay = hours?.runPastMidnight == true ? days.upperBound + 1 : days.upperBound
        let reach = (days.lowerBound...lastDay).clamped(to: Day.supported)

        let bounds = zone.instants(of: reach)
        var openings = [bounds]
        if hours != nil || !daysOff.isEmpty {
            let hours = hours ?? DailyHours(start: 0, end: 0)
            let openDays = days.filter { !daysOff.contains($0.weekday) }
            openings = openDays.map { hours.instants(on: $0, in: zone).clamped(to: bounds) }.merged
        }

        let agenda = try agenda(for: reach, in: zone)
        let busy = try busyInstants(in: agenda)
        var free: [DateInterval] = []
        for opening in openings {
            for gap in busy.gaps(in: opening) where length.added(to: gap.lowerBound, in: zone) <= gap.upperBound {
                free.append(DateInterval(instants: gap))
            }
        }
        return Findings(free, cutShort: agenda.cutShort)
    }
}

extension Agenda {
    /// The busy time, in order and cut to the agenda's days. Occurrences that overlap or touch make one interval.
    public var busyIntervals: [DateInterval] { busyInstants.map(DateInterval.init(instants:)) }

    var busyInstants: [Range<Instant>] {
        let bounds = zone.instants(of: days)
        let busy = occurrences.filter(\.isBusy).map { $0.instants.clamped(to: bounds) }
        return busy.merged
    }
}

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
        let endDay = end <= start ? day + 1 : day
        let opening = zone.firstInstant(reaching: WallTime(day, second: start))
        let closing = zone.firstInstant(reaching: WallTime(endDay, second: end))
        return opening..<max(opening, closing)
    }
}

/// Stretches of time, in order of start.
extension [Range<Instant>] {
    /// The same instants in as few ranges as can hold them.
    var merged: [Range<Instant>] {
        var result: [Range<Instant>] = []
        for range in self where !range.isEmpty {
            if let last = result.last, range.lowerBound <= last.upperBound {
                result[result.count - 1] = last.lowerBound..<Swift.max(last.upperBound, range.upperBound)
            } else {
                result.append(range)
            }
        }
        return result
    }

    /// Those that end after `bounds` starts and start before it ends. The ranges must be merged.
    func reaching(into bounds: Range<Instant>) -> ArraySlice<Range<Instant>> {
        let first = partitionPoint { $0.upperBound > bounds.lowerBound }
        let end = self[first...].partitionPoint { $0.lowerBound >= bounds.upperBound }
        return self[first..<end]
    }

    /// The parts of `bounds` that none of the ranges covers. The ranges must be merged.
    func gaps(in bounds: Range<Instant>) -> [Range<Instant>] {
        var gaps: [Range<Instant>] = []
        var start = bounds.lowerBound
        for taken in reaching(into: bounds) {
            if start < taken.lowerBound {
                gaps.append(start..<taken.lowerBound)
            }
            start = taken.upperBound
        }

        if start < bounds.upperBound {
            gaps.append(start..<bounds.upperBound)
        }
        return gaps
    }
}
