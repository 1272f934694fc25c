import CalDates
import CalSupport
import Foundation

extension EventSeries {
    /// A series with more occurrences than this is not walked to find its last.
    private static let mostWalkedOccurrences: Int = 256

    /// The occurrences that start on `day` or later for someone in `zone`, lazily and in order.
    public func occurrences(from day: Day = Day.supported.lowerBound, in zone: Zone) -> some Sequence<Occurrence> {
        let span = span
        let days = day <= span.upperBound ? max(day, span.lowerBound)...span.upperBound : nil
        let window = days.map { Window($0, in: zone, byStart: true) }

        let pages = OccurrencePages(self, in: window, viewer: zone, pageSize: 32)
        return sequence(state: pages) { $0.next()?.occurrences }.joined()
    }

    /// The occurrence that shows on `day` for someone in `zone`. One that starts then wins over one that goes on.
    ///
    /// - Parameters:
    ///   - day: The day where the occurrence shows now, wherever its series first had it.
    ///   - secondOfDay: Its start on that day, which tells it from others on the same day.
    ///   - zone: The viewer's zone.
    /// - Returns: The occurrence.
    /// - Throws: ``EventError`` if the day has none, or more than one.
    public func occurrence(on day: Day, secondOfDay: Int? = nil, in zone: Zone) throws(EventError) -> Occurrence {
        let time = secondOfDay.map { WallTime(day, second: $0) }
        let matches = candidates(on: day, at: time, in: zone)
        guard let match = matches.first else { throw noOccurrence(on: day, at: time, in: zone) }

        // Two at the very same time cannot be told apart by any argument, so the first stands for them.
        guard matches.allSatisfy({ $0.start == match.start }) else { throw ambiguity(of: matches, on: day, in: zone) }
        return match
    }

    /// The first occurrence that has not ended at `now`, or else the last one.
    public func nextOrLastOccurrence(at now: Date, in zone: Zone) -> Occurrence? {
        nextOrLastOccurrence(at: now, in: zone) { _ in true }
    }

    /// The series' first event as an occurrence, for one that is cancelled or has none left.
    public func nominalOccurrence(in zone: Zone) -> Occurrence? {
        guard let event = firstEvent else { return nil }
        return Occurrence(of: event, in: self, viewer: zone)
    }

    /// Whether an occurrence overlaps `days`.
    package func occurs(on days: ClosedRange<Day>, in zone: Zone) -> Bool {
        let expansion = SeriesExpander(self, viewer: zone).expand(Window(days, in: zone), limit: 1)
        return !expansion.occurrences.isEmpty
    }

    func nextOrLastOccurrence(at now: Date, in zone: Zone, where isWanted: (Event) -> Bool) -> Occurrence? {
        let expander = SeriesExpander(self, viewer: zone)
        let extent = zone.instants(of: span)
        func firstOccurrence(from instant: Instant) -> Occurrence? {
            guard instant < extent.upperBound else { return nil }
            let rest = Window(instants: instant..<extent.upperBound, in: zone)
            return expander.expand(rest, limit: 1, where: isWanted).occurrences.first
        }

        if let next = firstOccurrence(from: Instant(now)) {
            return next
        }

        let whole = Window(instants: extent, in: zone)
        let all = expander.expand(whole, limit: Self.mostWalkedOccurrences, where: isWanted)
        guard all.isIncomplete, !all.occurrences.isEmpty else { return all.occurrences.last }

        // A long series ends at the first moment after which nothing is left.
        let past = extent.lowerBound..<Instant(now).clamped(to: extent.lowerBound...extent.upperBound)
        let end = past.partitionPoint { firstOccurrence(from: $0) == nil }
        return firstOccurrence(from: end - 1)
    }

    private func candidates(on day: Day, at time: WallTime?, in zone: Zone) -> [Occurrence] {
        let expander = SeriesExpander(self, viewer: zone)
        let shown = expander.expand(Window(day...day, in: zone), limit: QueryLimits.occurrencesPerSeries).occurrences
        let starting = shown.filter { $0.days.lowerBound == day }

        if let time {
            return starting.filter { zone.wallTime(at: $0.start) == time }
        }
        guard !starting.isEmpty else { return shown }
        return starting
    }

    private func noOccurrence(on day: Day, at time: WallTime?, in zone: Zone) -> EventError {
        var asked = day.description
        if let time {
            asked += " at " + time.hourAndMinute
        }

        var remedy = "it has none at all"
        if let nearest = nextOrLastOccurrence(at: Date(zone.start(of: day)), in: zone) {
            remedy = "it has one on \(nearest.days.lowerBound)"
            if !nearest.isAllDay {
                remedy += " at " + zone.wallTime(at: nearest.start).hourAndMinute
            }
        }
        return EventError(.noSuchOccurrence, "\(summary.quoted) has no occurrence on \(asked); \(remedy)")
    }

    private func ambiguity(of matches: [Occurrence], on day: Day, in zone: Zone) -> EventError {
        let examples = matches.prefix(4).map { occurrence in
            let start = zone.wallTime(at: occurrence.start)
            return "\(start.day)T\(start.hourAndMinute)"
        }
        let cause = "\(summary.quoted) has \(matches.count.counted("occurrence")) on \(day)"
        return EventError(.ambiguousOccurrence, "\(cause); name one, like \(examples.listed("or"))")
    }
}
