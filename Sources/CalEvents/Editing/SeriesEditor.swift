import CalDates
import CalSupport
import Foundation

/// Makes, changes and deletes events as values. Save what it returns to a store or a file.
///
/// Each event that an edit changes gets a higher `sequence` and a new `lastModified`; the others stay as they are.
///
/// ```swift
/// let editor = SeriesEditor(now: Date(), zone: berlin)
/// let occurrence = try series.occurrence(on: Day(2014, 9, 9), in: berlin)
/// let halves = try editor.edit(series, at: occurrence, scope: .following, EventChanges(location: "Room 5"))
/// ```
public struct SeriesEditor: Sendable {
    /// The time to record as that of the change.
    public let now: Date
    /// The zone of the person who edits.
    public let zone: Zone
    private let makeUID: @Sendable () -> String

    /// An editor for someone in `zone`. `makeUID` names new events, and the later half of a series that is split.
    public init(now: Date, zone: Zone, makeUID: @escaping @Sendable () -> String = { UUID().uuidString.lowercased() }) {
        (self.now, self.zone, self.makeUID) = (now, zone, makeUID)
    }

    /// A new event. Without an end it lasts an hour, or a day if it is all-day.
    public func makeEvent(_ summary: String, start: EventTime, _ details: EventChanges = EventChanges())
        throws(EventError) -> Event
    {
        var event = Event(summary, start: start, uid: makeUID())
        details.applyDetails(to: &event)
        let length = try details.end.map { end throws(EventError) in try start.checkedLength(until: end, viewer: zone) }
        event.setLength(length ?? start.usualLength, viewer: zone)
        event.rules = try (details.rules ?? []).map { rule throws(EventError) in
            try rule.fitted(to: start, viewer: zone)
        }
        (event.created, event.lastModified, event.stamp) = (now, now, now)
        return event
    }

    /// Changes a series.
    ///
    /// - Parameters:
    ///   - series: The series.
    ///   - occurrence: One of its occurrences. `nil` stands for all of them, and the changes' times are the first's.
    ///   - scope: Which occurrences change.
    ///   - changes: What changes.
    /// - Returns: The series, then its later half if it was split.
    /// - Throws: ``EventError`` if an end would lie before its start, or the rule cannot follow a move.
    public func edit(_ series: EventSeries, at occurrence: Occurrence?, scope: EditScope, _ changes: EventChanges)
        throws(EventError) -> [EventSeries]
    {
        var draft = SeriesDraft(series, viewer: zone)
        var later: SeriesDraft?
        if let occurrence, series.repeats, scope == .this {
            try draft.change(only: occurrence, changes)
        } else if let occurrence, series.repeats, scope == .following, draft.hasOccurrences(before: occurrence) {
            later = try draft.split(at: occurrence, uid: makeUID())
            try later?.changeAll(from: occurrence, changes)
        } else {
            try draft.changeAll(from: occurrence, changes)
        }
        return [draft.finished(at: now)] + (later.map { [$0.finished(at: now)] } ?? [])
    }

    /// Deletes occurrences of a series, and returns what is left of it, if anything is.
    public func delete(_ occurrence: Occurrence?, from series: EventSeries, scope: EditScope) throws(EventError)
        -> EventSeries?
    {
        guard let occurrence, series.repeats, scope != .all else { return nil }
        var draft = SeriesDraft(series, viewer: zone)
        if scope == .this { draft.remove(occurrence) } else { draft.removeFollowing(from: draft.key(of: occurrence)) }
        let rest = draft.finished(at: now)
        return rest.occurs(on: Day.supported, in: zone) ? rest : nil
    }
}

extension EventTime {
    var usualLength: EventDuration { isAllDay ? EventDuration(days: 1) : EventDuration(hours: 1) }

    /// The length up to an end that a person gave, who is told of a mistake that a file would be forgiven.
    func checkedLength(until end: EventEnd, viewer: Zone) throws(EventError) -> EventDuration {
        let (seconds, fitsKind) =
            switch end {
            case .time(let time) where isAllDay:
                (time.wallTime.seconds - wallTime.seconds, time.wallTime.secondOfDay == 0)
            case .time(let time): (time.instant(for: viewer) - instant(for: viewer), true)
            case .duration(let length): (length.nominalSeconds, !isAllDay || length.nominalSeconds % .day == 0)
            }
        guard seconds >= (isAllDay ? 1 : 0) else {
            throw EventError(.endBeforeStart, "the end is before the start; give a later end, or a length")
        }
        guard fitsKind else {
            throw EventError(
                .invalidEdit, "an all-day event lasts whole days; give the start a time too, or end on a day")
        }
        guard wallTime.seconds + seconds <= WallTime.endOfTime.seconds else {
            throw EventError(.invalidEdit, "the event would end after the year 9999; give an earlier end")
        }
        return length(until: end, viewer: viewer)
    }
}

extension Event {
    /// Sets the end in the way that it is given already. Days on the wall clock need a duration.
    mutating func setLength(_ length: EventDuration, viewer: Zone) {
        let hasDuration = if case .duration = end { true } else { false }
        end =
            hasDuration || (length.days != 0 && !isAllDay)
            ? .duration(length) : start.end(after: length, viewer: viewer)
    }

    /// Marks the event as changed at `now`, and in any case as newer than it was.
    mutating func touch(at now: Date) {
        let time = max(now, (lastModified ?? stamp).map { $0 + 1 } ?? now)
        (lastModified, stamp) = (time, time)
    }
}

extension RecurrenceRule {
    /// With `UNTIL` in the form that RFC 5545 asks for beside `start`: a date, floating, or in UTC.
    func fitted(to start: EventTime, viewer: Zone) throws(EventError) -> RecurrenceRule {
        guard !start.isAllDay || frequency.secondsWithinDay == nil else {
            throw EventError(.invalidEdit, "an all-day event cannot repeat within a day; give the start a time")
        }
        guard let until else { return self }
        let last =
            until.isAllDay
            ? start.replacing(until.wallTime.adding(seconds: .day - 1)) : start.conforming(until, viewer: viewer)
        guard last.wallTime >= start.wallTime else {
            throw EventError(.endBeforeStart, "the repetition ends before the event starts; give a later last day")
        }
        var rule = self
        rule.until = last.asUntil
        return rule
    }
}

extension EventTime {
    var asUntil: EventTime { zone == nil ? self : EventTime(inUTC: instant(for: .utc)) }
}
