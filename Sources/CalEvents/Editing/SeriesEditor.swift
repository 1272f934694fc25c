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
    /// Whether to go ahead where an edit would be refused with an error that ``EventError/canBeForced``.
    public var forces = false
    private let makeUID: (@Sendable () -> String)?

    /// An editor for someone in `zone`. `makeUID` names new events, and the later half of a series that is split.
    ///
    /// Without it, a new event gets a random `UID`, and a later half one that is made from its series and its start.
    /// So two devices that split a series at one occurrence make the same later half.
    public init(now: Date, zone: Zone, makeUID: (@Sendable () -> String)? = nil) {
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
        var event = Event(summary, start: start, uid: makeUID?() ?? Event.randomUID())
        details.applyDetails(to: &event)

        var length = start.usualLength
        if let end = details.end {
            length = try start.checkedLength(until: end, viewer: zone)
        }
        event.setLength(length, endingIn: details.endZone, viewer: zone)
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
    /// - Throws: ``EventError`` if the occurrence is not the series' as that is now, RFC 5545 forbids the outcome, the
    ///   rule cannot follow a move with as many occurrences as before, or the later half would start before the end of
    ///   the earlier. Unless the editor ``forces`` it, also if a new rule would lose exceptions, or a series that has
    ///   begun would move by more than a week.
    public func edit(_ series: EventSeries, at occurrence: Occurrence?, scope: EditScope, _ changes: EventChanges)
        throws(EventError) -> [EventSeries]
    {
        var edited = MutableSeries(series, viewer: zone, mayLoseExceptions: forces)
        let occurrence = try edited.current(occurrence, scope: scope)
        let changes = changes.resolvingZone(for: series, at: occurrence, scope: scope, viewer: zone)
        let calendar = changes.calendar ?? series.calendar
        let staysInCalendar = calendar == series.calendar

        if let occurrence, series.repeats, scope == .this {
            guard staysInCalendar else {
                throw EventError(
                    .invalidEdit, "one occurrence cannot be in a calendar of its own; move all, or the following")
            }
            try edited.change(only: occurrence, changes)
            return [edited.finished(at: now)]
        }

        if let occurrence, series.repeats, scope == .following, edited.hasOccurrences(before: occurrence) {
            if series.isInvitation, staysInCalendar, edited.changeDetails(from: occurrence, changes) {
                return [edited.finished(at: now)]
            }

            var later = try edited.split(at: occurrence, uid: makeUID?())
            try later.changeAll(from: occurrence, changes)
            later.calendar = calendar
            return try inOrder(edited.finished(at: now), later.finished(at: now))
        }

        if scope == .all, !forces, let target = changes.start {
            try requireShortMove(of: series, from: occurrence, to: target)
        }
        try edited.changeAll(from: occurrence, changes)
        edited.calendar = calendar
        return [edited.finished(at: now)]
    }

    private func inOrder(_ earlier: EventSeries, _ later: EventSeries) throws(EventError) -> [EventSeries] {
        guard let last = earlier.nextOrLastOccurrence(at: Date(.endOfTime), in: zone),
            let first = later.firstOccurrence(in: zone), first.start < last.start
        else { return [earlier, later] }

        throw EventError(
            .outOfScope,
            "the following occurrences would start on \(first.days.lowerBound), before the one on "
                + "\(last.days.lowerBound), which stays; give a later start, or begin the change at that one")
    }

    private func requireShortMove(of series: EventSeries, from occurrence: Occurrence?, to target: EventTime)
        throws(EventError)
    {
        guard series.repeats, let old = occurrence?.writtenStart(viewer: zone) ?? series.firstEvent?.start else {
            return
        }

        let seconds = abs(old.conforming(target, viewer: zone).wallTime - old.wallTime)
        guard seconds > 7 * .day, let first = series.firstOccurrence(in: zone), first.start < now else { return }
        throw EventError(
            .movesThePast,
            "\(series.summary.quoted) began on \(first.days.lowerBound), and its past occurrences would move by "
                + "\(seconds.ceilDivided(by: .day)) days too")
    }

    /// Deletes occurrences of a series, and returns what is left of it, if anything is.
    ///
    /// - Throws: ``EventError`` if the occurrence is not the series' as that is now.
    public func delete(_ occurrence: Occurrence?, from series: EventSeries, scope: EditScope) throws(EventError)
        -> EventSeries?
    {
        var edited = MutableSeries(series, viewer: zone)
        guard let occurrence = try edited.current(occurrence, scope: scope), series.repeats, scope != .all else {
            return nil
        }

        guard scope == .following else { return delete(only: [occurrence], from: series) }
        edited.removeFollowing(from: occurrence)
        return rest(of: edited)
    }

    /// Deletes these occurrences, which must be the series' own as it is now.
    func delete(only occurrences: [Occurrence], from series: EventSeries) -> EventSeries? {
        var edited = MutableSeries(series, viewer: zone)
        for occurrence in occurrences {
            edited.remove(occurrence)
        }
        return rest(of: edited)
    }

    private func rest(of edited: MutableSeries) -> EventSeries? {
        let rest = edited.finished(at: now)
        return rest.occurs(on: Day.supported, in: zone) ? rest : nil
    }

    /// Records an attendee's answer for one occurrence, or with `nil` for all. Only the organizer raises `sequence`.
    ///
    /// - Throws: ``EventError`` if the occurrence is not the series' as that is now, or `address` cannot be a guest.
    ///   Someone who is not among the attendees of another's meeting joins them.
    public func answer(
        _ series: EventSeries, at occurrence: Occurrence?, _ answer: Participant.Answer, as address: String
    ) throws(EventError) -> EventSeries {
        let edited = MutableSeries(series, viewer: zone)
        let occurrence = try edited.current(occurrence, scope: .this)
        let attendee = Participant(address: address, answer: answer)
        var answered = series

        let concerned: [Event]
        if let occurrence, series.repeats {
            let key = edited.key(of: occurrence)
            let index = series.overrides.firstIndex { edited.key(of: $0) == key } ?? series.overrides.count
            if index == series.overrides.count {
                answered.overrides.append(edited.override(for: occurrence))
            }
            answered.overrides[index].recordAnswer(of: attendee, at: now)
            concerned = [answered.overrides[index]]
        } else {
            answered.main?.recordAnswer(of: attendee, at: now)
            for index in answered.overrides.indices {
                answered.overrides[index].recordAnswer(of: attendee, at: now)
            }
            concerned = answered.events
        }

        let isInvited = concerned.flatMap(\.attendees).contains { $0.addressKey == attendee.addressKey }
        guard !isInvited else { return answered }

        // An invitation that came through a list does not name its guest. One that names the owner came to that address.
        let mayJoin = concerned.allSatisfy { !$0.attendees.isEmpty && $0.ownAttendee == nil }
        guard series.isInvitation, mayJoin else { throw notInvited(address, to: series, at: occurrence) }

        return answered.mapEvents { event in
            guard concerned.contains(event) else { return event }
            var event = event
            event.attendees.append(attendee)
            event.touch(at: now)
            return event
        }
    }

    private func notInvited(_ address: String, to series: EventSeries, at occurrence: Occurrence?) -> EventError {
        let attendees = (occurrence?.event ?? series.firstEvent)?.attendees ?? []
        let addresses = attendees.prefix(5).map(\.email)
        let remedy = addresses.isEmpty ? "it has no attendees" : "answer as " + addresses.listed("or")
        return EventError(.notInvited, "\(address.quoted) is not invited to \(series.summary.quoted); \(remedy)")
    }
}

extension Event {
    fileprivate mutating func recordAnswer(of attendee: Participant, at now: Date) {
        let addressKey = attendee.addressKey
        for index in attendees.indices where attendees[index].addressKey == addressKey {
            guard attendees[index].answer != attendee.answer else { continue }
            attendees[index].answer = attendee.answer
            touch(at: now)
        }
    }
}

/// Which occurrences of a repeating event an edit is for.
public enum EditScope: String, CaseIterable, Hashable, Codable, Sendable {
    /// One occurrence.
    case this
    /// One occurrence and those that the series has after it. They become a series of their own.
    case following
    /// Every occurrence, those that were changed singly too.
    case all
}
