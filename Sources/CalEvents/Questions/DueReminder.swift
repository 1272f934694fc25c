import CalDates
import CalSupport
import Foundation

/// A reminder to deliver, of an occurrence or of a to-do.
public struct DueReminder: Hashable, Sendable {
    /// How late a reminder may be delivered that is due after its event's end. It allows for a periodic job.
    package static let graceAfterEnd: Int = 15 * .minute
    /// How late any reminder can be, however short its event.
    private static let grace: Int = .minute

    /// When it is due. For one that was missed, that is in the past.
    public let date: Date
    /// The ID of its series or to-do.
    public let id: String
    /// The name of the calendar.
    public let calendar: String
    /// The title.
    public let summary: String
    /// The place.
    public let location: String?
    /// What it reminds of, if that is an event.
    public let occurrence: Occurrence?
    /// What it reminds of, if that is a to-do.
    public let toDo: ToDo?

    package let uid: String
    /// The start or the due time in seconds, which tells the occurrences of one `UID` apart.
    package let instance: Int

    package init(_ occurrence: Occurrence, at date: Date) {
        self.date = date
        self.occurrence = occurrence
        id = occurrence.seriesID
        calendar = occurrence.calendar
        summary = occurrence.summary
        location = occurrence.location
        toDo = nil
        uid = occurrence.event.uid
        instance = occurrence.instants.lowerBound.seconds
    }

    package init(_ toDo: ToDo, at date: Date, in zone: Zone) {
        self.date = date
        self.toDo = toDo
        id = toDo.id
        calendar = toDo.calendar
        summary = toDo.summary
        location = toDo.location
        occurrence = nil
        uid = toDo.uid
        instance = (toDo.due ?? toDo.start)?.instant(for: zone).seconds ?? 0
    }

    /// Whether its to-do is open, or its event has not ended, or it is on time.
    package func isWorthDelivering(at now: Instant) -> Bool {
        guard let end = occurrence?.instants.upperBound else { return toDo?.isOpen == true }

        let due = Instant(date)
        guard due < end else { return now <= due + Self.graceAfterEnd }
        return now < max(end, due + Self.grace)
    }
}

private struct OccurrenceKey: Hashable {
    let uid: String
    let instance: Int
}

extension [DueReminder] {
    /// The latest reminder of each occurrence, in order. Copies of an event in several calendars count as one.
    package var latestOfEach: [DueReminder] {
        let inOrder = sorted { ($0.date, $0.instance, $0.summary, $0.id) < ($1.date, $1.instance, $1.summary, $1.id) }
        var seen: Set<OccurrenceKey> = []
        return inOrder.reversed().filter { seen.insert(OccurrenceKey(uid: $0.uid, instance: $0.instance)).inserted }
            .reversed()
    }
}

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
        return occurrence?.event.isDeclined == true ? nil : occurrence
    }
}
