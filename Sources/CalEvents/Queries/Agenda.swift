import CalDates
import CalSupport

/// The bounds that keep a query quick, whatever the events say.
public enum QueryLimits {
    /// One series is cut short after this many occurrences in one query.
    public static let occurrencesPerSeries: Int = 100_000
    /// A query with more occurrences than this in all is refused.
    public static let occurrencesPerQuery: Int = 5_000_000
    /// How many more days one series' occurrences may cover between them than a query has. Views list each day.
    static let extraDaysPerSeries: Int = 1_000_000
    /// Days and instances that are looked at for one series. It is enough to walk every day until the year 9999.
    static let workPerSeries: Int = 5_000_000
}

/// The occurrences on a stretch of days, for someone in one zone.
public struct Agenda: Hashable, Sendable {
    /// The days that were asked for.
    public let days: ClosedRange<Day>
    /// The viewer's zone.
    public let zone: Zone
    /// The occurrences that overlap the days, in order.
    public let occurrences: [Occurrence]
    /// The series that have more occurrences on these days than one query gives.
    public let cutShort: [EventSeries]

    /// The occurrences on one day, all-day ones first.
    public func occurrences(on day: Day) -> [Occurrence] {
        occurrencesByDay(in: day...day)[day] ?? []
    }

    /// The occurrences on each of `days` that has any, all-day ones first. One that lasts several days is under each.
    public func occurrencesByDay(in days: ClosedRange<Day>) -> [Day: [Occurrence]] {
        var table: [Day: [Occurrence]] = [:]
        for isAllDay in [true, false] {
            for occurrence in occurrences where occurrence.isAllDay == isAllDay && occurrence.days.overlaps(days) {
                for day in occurrence.days.clamped(to: days) { table[day, default: []].append(occurrence) }
            }
        }
        return table
    }
}

extension EventSource {
    /// The occurrences on `days` for someone in `zone`, repeating and continuing ones included.
    ///
    /// - Parameters:
    ///   - days: Whole days in `zone`.
    ///   - zone: The viewer's zone.
    ///   - limit: Give only the first so many.
    /// - Returns: The occurrences, and the series that had to be cut short.
    /// - Throws: ``EventError`` past ``QueryLimits/occurrencesPerQuery``, and what the source throws.
    public func agenda(for days: ClosedRange<Day>, in zone: Zone, limit: Int? = nil) throws -> Agenda {
        let window = Window(days, in: zone)
        let wanted = (limit ?? .max).clamped(to: 0...(QueryLimits.occurrencesPerQuery + 1))
        let limitPerSeries = min(wanted, QueryLimits.occurrencesPerSeries)
        var (occurrences, cutShort) = ([Occurrence](), [EventSeries]())
        for series in try series(touching: days) {
            var found = SeriesExpander(series, viewer: zone).expand(window, limit: limitPerSeries)
            found.cut(toCover: QueryLimits.extraDaysPerSeries + days.count, of: days)
            if found.isIncomplete, found.occurrences.count < wanted { cutShort.append(series) }
            occurrences += found.occurrences
            if occurrences.count > 2 * wanted + 1024 { occurrences = Array(occurrences.sorted().prefix(wanted)) }
            guard min(occurrences.count, wanted) <= QueryLimits.occurrencesPerQuery else {
                let most = QueryLimits.occurrencesPerQuery.grouped
                throw EventError(.tooManyOccurrences, "those days have over \(most) occurrences; ask for fewer days")
            }
        }
        occurrences.sort()
        occurrences.removeLast(max(0, occurrences.count - wanted))
        return Agenda(days: days, zone: zone, occurrences: occurrences, cutShort: cutShort)
    }

    /// The occurrences on one day for someone in `zone`, all-day ones first.
    public func occurrences(on day: Day, in zone: Zone) throws -> [Occurrence] {
        try agenda(for: day...day, in: zone).occurrences(on: day)
    }

    /// The one series that `name` stands for: its ID, the start of its ID, or its `UID`.
    ///
    /// - Throws: ``EventError`` if there is none, or more than one.
    public func series(identifiedBy name: String) throws -> EventSeries {
        let matches = try allSeries(identifiedBy: name)
        guard matches.count == 1 else {
            let examples = matches.prefix(5).map { "\($0.id) (\($0.summary.quoted) in \($0.calendar))" }
            throw EventError(
                .ambiguousEvent,
                "\(name.quoted) could be \(matches.count.counted("event")); use \(examples.listed("or"))")
        }
        return matches[0]
    }

    /// The series with the ID `name`, else every copy of the `UID`, else all whose IDs start so. Never none.
    package func allSeries(identifiedBy name: String) throws -> [EventSeries] {
        let candidates = name.isEmpty ? [] : try series(named: name).sorted { $0.id < $1.id }
        let id = name.lowercased()
        let tests: [(EventSeries) -> Bool] = [{ $0.id == id }, { $0.uid == name }, { $0.id.hasPrefix(id) }]
        guard let matches = tests.map({ candidates.filter($0) }).first(where: { !$0.isEmpty }) else {
            throw EventError(.noSuchEvent, "no event has the ID or UID \(name.quoted); listings and searches show IDs")
        }
        return matches
    }
}

extension EventSeries {
    /// Whether an occurrence overlaps `days`.
    package func occurs(on days: ClosedRange<Day>, in zone: Zone) -> Bool {
        !SeriesExpander(self, viewer: zone).expand(Window(days, in: zone), limit: 1).occurrences.isEmpty
    }
}
