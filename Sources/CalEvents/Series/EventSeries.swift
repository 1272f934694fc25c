import CalDates
import CalSupport
import Foundation

/// The events of one calendar that share a `UID`: a main event, and the overrides of its occurrences.
///
/// An event that does not repeat is a series of one.
public struct EventSeries: Hashable, Sendable, Identifiable {
    /// A short code that tells the series from all others in its source.
    public var id: String
    /// The name of the calendar that holds it.
    public var calendar: String
    /// The event that has no recurrence ID. Someone who was invited to single occurrences only has none.
    public var main: Event?
    /// The events that replace single occurrences.
    public var overrides: [Event]
    /// In a filtered source, only the events that pass these have occurrences.
    var filters: [EventFilter] = []

    /// A series of `main` and its overrides. Its ``id`` is made from the calendar and the `UID`.
    public init(_ main: Event?, overrides: [Event] = [], calendar: String = CalendarInfo.defaultName) {
        let id = Self.shortID(uid: (main ?? overrides.first)?.uid ?? "", calendar: calendar)
        self.init(id: id, calendar: calendar, main: main, overrides: overrides)
    }

    package init(id: String, calendar: String, main: Event?, overrides: [Event]) {
        self.id = id
        self.calendar = calendar
        self.main = main
        self.overrides = overrides
    }

    /// The `UID` that its events share.
    public var uid: String { firstEvent?.uid ?? "" }

    /// The title of the main event, or else of the first override.
    public var summary: String { firstEvent?.summary ?? "" }

    /// The main event, then the overrides.
    public var events: [Event] {
        guard let main else { return overrides }
        return [main] + overrides
    }

    /// Whether there can be more than one occurrence.
    public var repeats: Bool { main?.repeats == true || events.count > 1 }

    /// The main event, or else the first override.
    var firstEvent: Event? { main ?? overrides.first }

    /// The series with each of its events changed.
    package func mapEvents(_ transform: (Event) -> Event) -> EventSeries {
        EventSeries(id: id, calendar: calendar, main: main.map(transform), overrides: overrides.map(transform))
    }

    /// An ID for a series. A source that finds it taken asks again with the next `attempt`.
    package static func shortID(uid: String, calendar: String, attempt: Int = 0) -> String {
        var hash = StableHash()
        hash.add(calendar)
        hash.add(uid)
        hash.add(UInt64(attempt))
        return hash.code(length: 6)
    }

    /// The key of the instance that `override` replaces.
    package func key(of override: Event, viewer: Zone) -> InstanceKey {
        Self.key(of: override.originalStart, in: main?.start, overrideStart: override.start, viewer: viewer)
    }

    /// The key of the instance that the recurrence ID `time` names.
    package static func key(
        of time: EventTime, in seriesStart: EventTime?, overrideStart: EventTime, viewer: Zone
    ) -> InstanceKey {
        if let seriesStart {
            return seriesStart.instanceKey(of: time, viewer: viewer)
        }
        if time.isAllDay || overrideStart.isAllDay {
            return time.instanceKey(of: time, viewer: viewer)
        }

        // With no series to go by, a floating recurrence ID is taken to be in its own event's zone.
        return overrideStart.instanceKey(of: time, viewer: viewer)
    }

    // MARK: Occurrences

    /// A series with more occurrences than this is not walked to find its last.
    private static let maxWalkedOccurrences = 256

    /// The occurrences that start on `day` or later for someone in `zone`, lazily and in order.
    public func occurrences(from day: Day = Day.supported.lowerBound, in zone: Zone) -> some Sequence<Occurrence> {
        let span = span
        let days = day <= span.upperBound ? max(day, span.lowerBound)...span.upperBound : nil
        let window = days.map { Window($0, in: zone, byStart: true) }

        let pages = OccurrencePages(self, in: window, viewer: zone, pageSize: 32)
        let growingPages = sequence(state: pages) { pages in
            defer { pages.grow(upTo: 1024) }
            return pages.next()?.occurrences
        }
        return growingPages.joined()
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

    /// The series' first event as an occurrence, for one that is cancelled or has none left.
    package func nominalOccurrence(in zone: Zone) -> Occurrence? {
        firstEvent.map { Occurrence(of: $0, in: self, viewer: zone) }
    }

    func firstOccurrence(in zone: Zone) -> Occurrence? {
        SeriesExpander(self, viewer: zone).expand(Window(span, in: zone), limit: 1).occurrences.first
    }

    /// Whether an occurrence overlaps `days`.
    package func occurs(on days: ClosedRange<Day>, in zone: Zone) -> Bool {
        let expansion = SeriesExpander(self, viewer: zone).expand(Window(days, in: zone), limit: 1)
        return !expansion.occurrences.isEmpty
    }

    /// The first occurrence that has not ended at `now`, or else the last one, of the events that pass `isWanted`.
    public func nextOrLastOccurrence(at now: Date, in zone: Zone, where isWanted: (Event) -> Bool = { _ in true })
        -> Occurrence?
    {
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
        let all = expander.expand(whole, limit: Self.maxWalkedOccurrences, where: isWanted)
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
        let asked = time.map { "\(day) at \($0.hourAndMinute)" } ?? day.description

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
