import CalDates
import CalSupport
import Foundation

/// Makes, changes and deletes events as values. Save what it returns to a store or a file.
///
/// Each event that an edit changes gets a higher `sequence` and a new `lastModified`; the others stay as they are.
/// The `sequence` of an event that someone else organizes is left alone.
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
        self.now = now
        self.zone = zone
        self.makeUID = makeUID
    }

    /// A new event. Without an end it lasts an hour, or a day if it is all-day.
    ///
    /// If its rule does not give `start`, it starts at the first time that the rule does give.
    ///
    /// - Throws: ``EventError`` for times or a rule that RFC 5545 forbids.
    public func makeEvent(_ summary: String, start: EventTime, _ details: EventChanges = EventChanges())
        throws(EventError) -> Event
    {
        let start = details.rezoned(start, startsSeries: details.rules?.isEmpty == false, viewer: zone)
        var event = Event(summary, start: start, uid: makeUID())
        details.applyDetails(to: &event)

        var length = start.usualLength
        if let end = details.end {
            length = try start.checkedLength(until: end, viewer: zone)
        }
        event.setLength(length, viewer: zone)
        try event.setRules(details.rules ?? [], viewer: zone)
        event = try event.startingOnNewRule(viewer: zone)

        event.created = now
        event.lastModified = now
        event.stamp = now
        return event
    }

    /// Changes a series.
    ///
    /// - Parameters:
    ///   - series: The series.
    ///   - occurrence: One of its occurrences. `nil` stands for all of them, and the changes' times are the first's.
    ///   - scope: Which occurrences change.
    ///   - changes: What changes.
    /// - Returns: The series, then its later half if it was split. An invitation is split only to change its times
    ///   or its calendar.
    /// - Throws: ``EventError`` if the occurrence is not the series' as that is now, RFC 5545 forbids the outcome, or
    ///   the rule cannot follow a move with as many occurrences as before.
    public func edit(_ series: EventSeries, at occurrence: Occurrence?, scope: EditScope, _ changes: EventChanges)
        throws(EventError) -> [EventSeries]
    {
        var draft = SeriesDraft(series, viewer: zone)
        let occurrence = try current(occurrence, in: series, scope: scope)
        let changes = changes.resolvingZone(for: series, at: occurrence, scope: scope, viewer: zone)
        let calendar = changes.calendar ?? series.calendar
        let staysInCalendar = calendar == series.calendar

        if let occurrence, series.repeats, scope == .this {
            guard staysInCalendar else {
                throw EventError(
                    .invalidEdit, "one occurrence cannot be in a calendar of its own; move all, or the following")
            }
            try draft.change(only: occurrence, changes)
            return [draft.finished(at: now)]
        }

        if let occurrence, series.repeats, scope == .following, draft.hasOccurrences(before: occurrence) {
            if series.isInvitation, staysInCalendar, draft.changeDetails(from: occurrence, changes) {
                return [draft.finished(at: now)]
            }

            var later = try draft.split(at: occurrence, uid: makeUID())
            try later.changeAll(from: occurrence, changes)
            later.calendar = calendar
            return [draft.finished(at: now), later.finished(at: now)]
        }

        try draft.changeAll(from: occurrence, changes)
        draft.calendar = calendar
        return [draft.finished(at: now)]
    }

    /// Deletes occurrences of a series, and returns what is left of it, if anything is.
    ///
    /// - Throws: ``EventError`` if the occurrence is not the series' as that is now.
    public func delete(_ occurrence: Occurrence?, from series: EventSeries, scope: EditScope) throws(EventError)
        -> EventSeries?
    {
        let occurrence = try current(occurrence, in: series, scope: scope)
        guard let occurrence, series.repeats, scope != .all else { return nil }

        var draft = SeriesDraft(series, viewer: zone)
        if scope == .this {
            draft.remove(occurrence)
        } else {
            draft.removeFollowing(from: draft.key(of: occurrence))
        }

        let rest = draft.finished(at: now)
        guard rest.occurs(on: Day.supported, in: zone) else { return nil }
        return rest
    }

    /// The occurrence as `series` has it, or `nil` if it stands for the whole series.
    func current(_ occurrence: Occurrence?, in series: EventSeries, scope: EditScope) throws(EventError) -> Occurrence?
    {
        guard let occurrence else { return nil }

        do {
            return try SeriesDraft(series, viewer: zone).current(occurrence, in: series)
        } catch {
            // The nominal occurrence stands for a series also where that does not show it.
            let isForWholeSeries = scope == .all || !series.repeats
            guard isForWholeSeries, occurrence == series.nominalOccurrence(in: zone) else { throw error }
            return nil
        }
    }
}
