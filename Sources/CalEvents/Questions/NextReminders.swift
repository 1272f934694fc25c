import CalDates
import CalSupport
import Foundation

extension EventSource {
    /// The first reminders of events after `now`, in order, for scheduling local notifications.
    ///
    /// Alarms that fire together for one occurrence count as one, and so do its copies in several calendars.
    ///
    /// ```swift
    /// for reminder in try source.nextReminders(64, after: Date(), in: berlin) {
    ///     print(reminder.date, reminder.occurrence.summary)
    /// }
    /// ```
    ///
    /// - Parameters:
    ///   - count: How many at most. No more than ``QueryLimits/occurrencesPerSeries`` are given.
    ///   - now: The present. A reminder at that very second is left out.
    ///   - reach: How far ahead to look: ten years, unless you say otherwise.
    ///   - zone: The viewer's zone, in which all-day events start.
    /// - Returns: The reminders, which are fewer than `count` if there are no more within `reach`.
    /// - Throws: What the source throws.
    public func nextReminders(
        _ count: Int, after now: Date, within reach: EventDuration = EventDuration(days: 3653), in zone: Zone
    ) throws -> Findings<Reminder> {
        var search = NextReminders(count, after: Instant(now), within: reach, in: zone)
        return try search.find(among: series(remindingOn:))
    }
}

/// Looks at ever longer stretches of time, so that an endless series is expanded little further than it is needed.
package struct NextReminders {
    private struct Firing: Hashable {
        let uid: String
        let start: Date
        let date: Date
    }

    private static let firstLength: Int = .hour
    private static let growth: Int = 8

    /// All the time that may be looked at.
    package let instants: Range<Instant>
    private let count: Int
    private let zone: Zone
    /// No reminder from here on can be among the first.
    private var end: Instant
    private var found: [Reminder] = []
    private var cutShort: [String: EventSeries] = [:]

    package init(_ count: Int, after now: Instant, within reach: EventDuration, in zone: Zone) {
        let last = min(reach.added(to: now, in: zone), .endOfTime)
        self.count = min(count, QueryLimits.occurrencesPerSeries)
        self.zone = zone
        instants = (now + 1)..<(max(now, last) + 1)
        end = instants.upperBound
    }

    package mutating func find(among candidates: (ClosedRange<Day>) throws -> [EventSeries]) rethrows
        -> Findings<Reminder>
    {
        var start = instants.lowerBound
        var length = Self.firstLength

        while count > 0, start < end {
            let stretch = start..<min(start + length, end)
            for series in try candidates(zone.days(touchedBy: stretch)) {
                add(series, during: stretch)
            }
            keepFirst()

            start = stretch.upperBound
            length *= Self.growth
        }
        return Findings(found, cutShort: cutShort.values.sorted { $0.id < $1.id })
    }

    private mutating func add(_ series: EventSeries, during stretch: Range<Instant>) {
        guard series.events.contains(where: { !$0.alarms.isEmpty }) else { return }

        let searched = stretch.lowerBound..<min(stretch.upperBound, end)
        var finder = ReminderFinder(series, during: searched, viewer: zone)
        found += finder.find()
        if finder.isIncomplete || found.count >= 2 * count {
            keepFirst()
        }
        guard finder.isIncomplete else { return }

        // One alarm may have crowded out another's earlier reminders. In a much shorter stretch, all may fit.
        let isMuchShorter = end - searched.lowerBound < (searched.upperBound - searched.lowerBound) / 2
        if isMuchShorter {
            add(series, during: stretch)
        } else {
            cutShort[series.id] = series
        }
    }

    private mutating func keepFirst() {
        found.sort { first, second in
            guard first.date == second.date else { return first.date < second.date }
            return first.occurrence < second.occurrence
        }

        var seen: Set<Firing> = []
        found.removeAll { reminder in
            let firing = Firing(
                uid: reminder.occurrence.event.uid, start: reminder.occurrence.start, date: reminder.date)
            return !seen.insert(firing).inserted
        }

        guard found.count >= count else { return }
        found.removeLast(found.count - count)
        end = Instant(found[count - 1].date) + 1
    }
}
