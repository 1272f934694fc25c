import CalDates
import CalSupport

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

    /// A series of `main` and its overrides. Its ``id`` is made from the calendar and the `UID`.
    public init(_ main: Event?, overrides: [Event] = [], calendar: String = CalendarInfo.defaultName) {
        let id = Self.shortID(uid: (main ?? overrides.first)?.uid ?? "", calendar: calendar)
        self.init(id: id, calendar: calendar, main: main, overrides: overrides)
    }

    package init(id: String, calendar: String, main: Event?, overrides: [Event]) {
        (self.id, self.calendar, self.main, self.overrides) = (id, calendar, main, overrides)
    }

    /// The `UID` that its events share.
    public var uid: String { main?.uid ?? overrides.first?.uid ?? "" }

    /// The title of the main event, or else of the first override.
    public var summary: String { main?.summary ?? overrides.first?.summary ?? "" }

    /// The main event, then the overrides.
    public var events: [Event] { main.map { [$0] + overrides } ?? overrides }

    /// Whether there can be more than one occurrence.
    public var repeats: Bool { main.map(\.repeats) == true || events.count > 1 }

    /// The occurrences that start on `day` or later for someone in `zone`, lazily and in order.
    public func occurrences(from day: Day = Day.supported.lowerBound, in zone: Zone) -> some Sequence<Occurrence> {
        OccurrencePages(series: self, from: day, zone: zone)
    }

    /// An ID for a series. A source that finds it taken asks again with the next `attempt`.
    package static func shortID(uid: String, calendar: String, attempt: Int = 0) -> String {
        var hash = StableHash()
        hash.add(calendar)
        hash.add(uid)
        hash.add(UInt64(attempt))
        return hash.code(length: 6)
    }
}

/// Expands a series one stretch of days at a time, choosing stretches that hold a modest number of occurrences.
private struct OccurrencePages: Sequence, IteratorProtocol {
    private static let pageSize: Int = 4096

    private let expander: SeriesExpander
    private let lastDay: Day
    private var nextDay: Day
    private var dayCount: Int = 16
    private var page: IndexingIterator<[Occurrence]> = [].makeIterator()

    init(series: EventSeries, from day: Day, zone: Zone) {
        expander = SeriesExpander(series, viewer: zone)
        (nextDay, lastDay) = (Swift.max(day, series.span.lowerBound), series.span.upperBound)
    }

    mutating func next() -> Occurrence? {
        // A rule whose every instance is excluded would otherwise be searched until the year 9999.
        var budget = 4 * QueryLimits.workPerSeries
        while budget > 0 {
            if let occurrence = page.next() { return occurrence }
            guard nextDay <= lastDay else { break }
            let window = Window(
                nextDay...Swift.min(nextDay + (dayCount - 1), lastDay), in: expander.viewer, byStart: true)
            let found = expander.expand(window, limit: dayCount == 1 ? .max : Self.pageSize)
            budget -= found.work
            if found.isIncomplete, dayCount > 1 {
                dayCount = Swift.max(1, dayCount / 16)
            } else {
                (page, nextDay) = (found.occurrences.makeIterator(), window.days.upperBound + 1)
                if found.occurrences.count < Self.pageSize / 8 { dayCount *= 2 }
            }
        }
        return page.next()
    }
}
