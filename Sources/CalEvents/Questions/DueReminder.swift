import CalDates
import CalSupport
import Foundation

/// A reminder to deliver, of an occurrence or of a to-do.
public struct DueReminder: Hashable, Sendable {
    /// How late a reminder can be that was meant for after its event. It leaves room for a job that runs now and then.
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

private struct Subject: Hashable {
    let uid: String
    let instance: Int
}

extension [DueReminder] {
    /// The latest reminder of each occurrence, in order. Copies of an event in several calendars count as one.
    package var latestOfEach: [DueReminder] {
        let inOrder = sorted { ($0.date, $0.instance, $0.summary, $0.id) < ($1.date, $1.instance, $1.summary, $1.id) }
        var seen: Set<Subject> = []
        return inOrder.reversed().filter { seen.insert(Subject(uid: $0.uid, instance: $0.instance)).inserted }
            .reversed()
    }
}
