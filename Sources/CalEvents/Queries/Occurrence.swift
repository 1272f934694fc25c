import CalDates
import CalSupport
import Foundation

/// One time that an event happens, as someone in a given zone sees it.
///
/// Occurrences sort by start, with all-day ones first.
public struct Occurrence: Hashable, Comparable, Sendable {
    /// What the occurrences of one event share.
    final class Subject: Sendable {
        let event: Event
        let seriesID: String
        let calendar: String
        let isRecurring: Bool
        let isCancelled: Bool
        let instance: Instance

        init(_ event: Event, seriesID: String, calendar: String, instance: Instance) {
            self.event = event
            self.seriesID = seriesID
            self.calendar = calendar
            self.instance = instance
            isRecurring = event.repeats || event.recurrenceID != nil
            isCancelled = event.status == .cancelled
        }

        /// For the instances of the series' main event.
        convenience init(_ event: Event, in series: EventSeries) {
            let instance: Instance = event.repeats || !series.overrides.isEmpty ? .atOriginalStart : .only
            self.init(event, seriesID: series.id, calendar: series.calendar, instance: instance)
        }
    }

    let subject: Subject
    package let instants: Range<Instant>

    /// Whether it has dates rather than times.
    public let isAllDay: Bool
    /// The days that it touches. One that ends at midnight is not on the day that begins then.
    public let days: ClosedRange<Day>
    /// The start that its series gave it before any override: its recurrence ID.
    public let originalStart: EventTime

    init(_ subject: Subject, start: EventTime, length: EventDuration, originalStart: EventTime, viewer: Zone) {
        self.subject = subject
        self.originalStart = originalStart
        isAllDay = start.isAllDay

        // Nothing ends after the year 9999, so that every end can be written.
        if case .allDay(let day) = start {
            let lastDay = min(day + (length.days - 1), Day.supported.upperBound)
            days = day...max(day, lastDay)
            instants = viewer.instants(of: days)
            return
        }

        let first = start.instant(for: viewer)
        var afterDays = first
        if length.days != 0 {
            let clock = start.zone ?? viewer
            afterDays = clock.instant(at: start.wallTime.adding(seconds: length.days * .day))
        }

        let end = min(afterDays + length.seconds, Instant.endOfTime + .day)
        instants = first..<max(first, end)
        days = viewer.days(touchedBy: instants)
    }

    init(_ subject: Subject, instants: Range<Instant>, isAllDay: Bool, days: ClosedRange<Day>, originalStart: EventTime)
    {
        self.subject = subject
        self.instants = instants
        self.isAllDay = isAllDay
        self.days = days
        self.originalStart = originalStart
    }

    /// An event at its own start, as an override shows.
    init(of event: Event, in series: EventSeries, viewer: Zone) {
        let instance = Instance(of: event, in: series, viewer: viewer)
        let subject = Subject(event, seriesID: series.id, calendar: series.calendar, instance: instance)
        self.init(
            subject, start: event.start, length: event.length(for: viewer),
            originalStart: event.originalStart, viewer: viewer)
    }

    /// The event that it shows: the series' main event, or the override that replaces it here.
    public var event: Event { subject.event }

    /// The ``EventSeries/id`` of its series.
    public var seriesID: String { subject.seriesID }

    /// The name of its calendar.
    public var calendar: String { subject.calendar }

    /// Whether it belongs to a repeating event.
    public var isRecurring: Bool { subject.isRecurring }

    /// The title.
    public var summary: String { subject.event.summary }

    /// The place.
    public var location: String? { subject.event.location }

    /// Whether it blocks time.
    public var isBusy: Bool { subject.event.isBusy }

    /// The start. For an all-day occurrence, that of its first day in the viewer's zone.
    public var start: Date { Date(instants.lowerBound) }

    /// The first instant after it.
    public var end: Date { Date(instants.upperBound) }

    /// Whether two are the same occurrence of the same event at the same time, in the same calendar.
    public static func == (first: Occurrence, second: Occurrence) -> Bool {
        guard first.instants == second.instants, first.originalStart == second.originalStart,
            first.seriesID == second.seriesID, first.calendar == second.calendar
        else { return false }
        return first.subject === second.subject || first.event == second.event
    }

    /// Hashes the series and the times.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(seriesID)
        hasher.combine(instants)
    }

    /// Whether the first comes before the second in an agenda.
    public static func < (first: Occurrence, second: Occurrence) -> Bool {
        if first.instants.lowerBound != second.instants.lowerBound {
            return first.instants.lowerBound < second.instants.lowerBound
        }
        if first.isAllDay != second.isAllDay {
            return first.isAllDay
        }
        if first.instants.upperBound != second.instants.upperBound {
            return first.instants.upperBound < second.instants.upperBound
        }
        return (first.summary, first.seriesID, first.originalStart.wallTime)
            < (second.summary, second.seriesID, second.originalStart.wallTime)
    }
}

extension [Occurrence] {
    /// Sorts the occurrences, and drops all but the first `limit`.
    mutating func keepEarliest(_ limit: Int) {
        sort()
        removeLast(Swift.max(0, count - limit))
    }
}

extension Occurrence: Identifiable {
    /// Tells an occurrence from all others of its source.
    ///
    /// It is the same for viewers in any zone, and stays when the occurrence is retitled or moved. It changes when a
    /// whole repeating series is moved or split, since its instances are then other ones.
    public struct ID: Hashable, Sendable {
        let seriesID: String
        /// Series that are made in code can have one ID by chance.
        let uid: String
        /// A date, a floating time or a time in UTC. An event that stands alone has none.
        let instance: EventTime?
    }

    /// Which instance of its series an occurrence is.
    enum Instance {
        /// Its event neither repeats nor has overrides.
        case only
        /// The instance at its original start, which is in the form of the series' start.
        case atOriginalStart
        /// The instance at this time. A recurrence ID may be written in another form than its series' start.
        case at(EventTime)

        /// The instance that `event` is at its own start.
        init(of event: Event, in series: EventSeries, viewer: Zone) {
            guard event.repeats || !series.overrides.isEmpty else {
                self = .only
                return
            }

            let time = event.originalStart
            if let seriesStart = series.main?.start {
                self = .at(seriesStart.naming(time, viewer: viewer))
            } else if case .floating(let wall) = time, !event.isAllDay {
                // With no series to go by, a floating recurrence ID is in its own event's zone.
                self = .at(event.start.replacing(wall))
            } else {
                self = .at(time)
            }
        }
    }

    /// What tells it from all other occurrences of its source, for a list or a table.
    public var id: ID {
        let instance: EventTime? =
            switch subject.instance {
            case .only: nil
            case .atOriginalStart: originalStart
            case .at(let time): time
            }
        return ID(seriesID: seriesID, uid: event.uid, instance: instance?.inUTCIfZoned)
    }
}
