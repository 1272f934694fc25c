import CalDates
import CalSupport
import Foundation

extension EventSeries {
    /// The latest reminder of each occurrence that has fired from `oldest` to `now`, and is still worth delivering.
    package func dueReminders(since oldest: Instant, at now: Instant, in zone: Zone) -> [DueReminder] {
        // Only recent reminders can be of occurrences that are over.
        let recent = max(oldest, now - DueReminder.graceAfterEnd)
        var olderFinder = ReminderFinder(self, during: oldest..<recent, viewer: zone, unlessOverAt: now)
        var recentFinder = ReminderFinder(self, during: recent..<max(recent, now + 1), viewer: zone)

        let fired = (olderFinder.find() + recentFinder.find()).map { DueReminder($0.occurrence, at: $0.date) }
        return fired.filter { $0.isWorthDelivering(at: now) }.latestOfEach
    }

    package func firstReminderDate(during instants: Range<Instant>, in zone: Zone) -> Date? {
        var finder = ReminderFinder(self, during: instants, viewer: zone)
        return finder.find().map(\.date).min()
    }

    /// The occurrence that starts at `start`, unless it is declined. An event that does not repeat may have moved.
    package func occurrenceToRemindOf(startingAt start: Instant, in zone: Zone) -> Occurrence? {
        let window = Window(instants: start..<(start + 1), in: zone)
        let expansion = SeriesExpander(self, viewer: zone).expand(window, limit: QueryLimits.occurrencesPerSeries)

        var occurrence = expansion.occurrences.first { $0.instants.lowerBound == start }
        if occurrence == nil, main?.repeats == false {
            occurrence = nextOrLastOccurrence(at: Date(start), in: zone)
        }
        guard occurrence?.event.isDeclined == false else { return nil }
        return occurrence
    }
}
