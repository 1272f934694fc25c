import CalDates
import CalSupport
import Foundation

extension EventSeries {
    /// The occurrence that shows on `day` for someone in `zone`. One that starts then wins over one that goes on.
    ///
    /// - Parameters:
    ///   - day: The day where the occurrence shows now, wherever its series first had it.
    ///   - secondOfDay: Its start on that day, which tells it from others on the same day.
    ///   - zone: The viewer's zone.
    /// - Returns: The occurrence.
    /// - Throws: ``EventError`` if the day has none, or more than one.
    public func occurrence(on day: Day, secondOfDay: Int? = nil, in zone: Zone) throws(EventError) -> Occurrence {
        let shown = SeriesExpander(self, viewer: zone).expand(
            Window(day...day, in: zone), limit: QueryLimits.occurrencesPerSeries
        ).occurrences
        let starting = shown.filter { $0.days.lowerBound == day }
        let time = secondOfDay.map { WallTime(day, second: $0) }
        let matches =
            time.map { time in starting.filter { zone.wallTime(at: $0.start) == time } }
            ?? (starting.isEmpty ? shown : starting)
        guard let match = matches.first else {
            let nearest = nextOrLastOccurrence(at: zone.interval(of: day...day).start, in: zone)
            let remedy = nearest.map {
                "it has one on \($0.days.lowerBound)\($0.isAllDay ? "" : " at " + zone.wallTime(at: $0.start).hourAndMinute)"
            }
            let named = day.description + (time.map { " at " + $0.hourAndMinute } ?? "")
            throw EventError(
                .noSuchOccurrence, "\(summary.quoted) has no occurrence on \(named); \(remedy ?? "it has none at all")")
        }
        // Two at the very same time cannot be told apart by any argument, so the first stands for them.
        guard matches.allSatisfy({ $0.start == match.start }) else {
            let times = matches.prefix(4).map { zone.wallTime(at: $0.start) }.map { "\($0.day)T\($0.hourAndMinute)" }
            throw EventError(
                .ambiguousOccurrence,
                "\(summary.quoted) has \(matches.count.counted("occurrence")) on \(day); name one, like \(times.listed("or"))"
            )
        }
        return match
    }

    /// The first occurrence that has not ended at `now`, or else the last one.
    public func nextOrLastOccurrence(at now: Date, in zone: Zone) -> Occurrence? {
        nextOrLastOccurrence(at: now, in: zone) { _ in true }
    }

    func nextOrLastOccurrence(at now: Date, in zone: Zone, where isWanted: (Event) -> Bool) -> Occurrence? {
        let (expander, extent) = (SeriesExpander(self, viewer: zone), zone.instants(of: span))
        func first(from instant: Instant) -> Occurrence? {
            guard instant < extent.upperBound else { return nil }
            return expander.expand(Window(instants: instant..<extent.upperBound, in: zone), limit: 1, where: isWanted)
                .occurrences.first
        }
        if let next = first(from: Instant(now)) { return next }
        let all = expander.expand(Window(instants: extent, in: zone), limit: 256, where: isWanted)
        guard all.isIncomplete, !all.occurrences.isEmpty else { return all.occurrences.last }
        // A long series is not walked: its end is the first moment after which nothing is left.
        return first(
            from: extent.clamped(to: extent.lowerBound..<max(extent.lowerBound, Instant(now))).partitionPoint {
                first(from: $0) == nil
            } - 1)
    }

    /// The series' first event as an occurrence, for one that is cancelled or has none left.
    public func nominalOccurrence(in zone: Zone) -> Occurrence? {
        events.first.map { event in
            Occurrence(
                Occurrence.Subject(event, in: self), start: event.start, length: event.length(for: zone),
                originalStart: event.recurrenceID?.time ?? event.start, viewer: zone)
        }
    }
}
