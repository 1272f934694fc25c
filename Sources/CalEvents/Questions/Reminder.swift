import CalDates
import CalSupport
import Foundation

/// One time that an alarm fires.
public struct Reminder: Hashable, Sendable, Identifiable {
    /// Tells a reminder from all others of its source. It stays when its occurrence is retitled or moved.
    public struct ID: Hashable, Sendable {
        let occurrence: Occurrence.ID
        let alarmIndex: Int
        let repetition: Int
    }

    /// When it fires.
    public let date: Date
    /// The alarm.
    public let alarm: Alarm
    /// What it reminds of. For an alarm at a fixed instant that is the next occurrence, or else the last.
    public let occurrence: Occurrence

    /// The alarm's place among those of the occurrence's event.
    let alarmIndex: Int
    /// How often the alarm has fired for the occurrence before.
    let repetition: Int

    /// The occurrence, which of its alarms this is, and which repetition of that.
    public var id: ID { ID(occurrence: occurrence.id, alarmIndex: alarmIndex, repetition: repetition) }

    fileprivate static func precedes(_ first: Reminder, _ second: Reminder) -> Bool {
        first.date == second.date ? first.occurrence < second.occurrence : first.date < second.date
    }
}

extension EventSource {
    /// The reminders that fire on `days`, in order, wherever their events lie.
    ///
    /// An all-day event starts at midnight in `zone`. A series is cut short after
    /// ``QueryLimits/occurrencesPerSeries`` reminders.
    ///
    /// - Throws: ``EventError`` past ``QueryLimits/remindersPerQuery``, and what the source throws.
    public func reminders(on days: ClosedRange<Day>, in zone: Zone) throws -> Findings<Reminder> {
        var reminders: [Reminder] = []
        var cutShort: [EventSeries] = []
        for series in try series(remindingOn: days) where series.events.contains(where: { !$0.alarms.isEmpty }) {
            var finder = ReminderFinder(series, during: zone.instants(of: days), viewer: zone)
            reminders += finder.find()
            if finder.isIncomplete {
                cutShort.append(series)
            }

            guard reminders.count <= QueryLimits.remindersPerQuery else {
                throw EventError.tooMany("reminders", limit: QueryLimits.remindersPerQuery)
            }
        }

        return Findings(reminders.sorted(by: Reminder.precedes), cutShort: cutShort)
    }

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
    private static let growth = 8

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
        found.sort(by: Reminder.precedes)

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
