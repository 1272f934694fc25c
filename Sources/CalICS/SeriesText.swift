import CalDates
import CalEvents
import CalSupport
import Foundation

/// A series as iCalendar for a person to edit, and the way back from what they made of it.
///
/// ```swift
/// let text = try SeriesText(series)
/// let edited = text.text.replacing("Room 4", with: "Room 5")
/// try store.update(series.id) { [try text.series(from: edited, replacing: $0, now: Date())] }
/// ```
public struct SeriesText: Sendable {
    /// The text, with one whole property on each line.
    public let text: String
    private let original: EventSeries
    private let zones: ZoneDatabase

    /// The text of a series.
    public init(_ series: EventSeries, zones: ZoneDatabase = ZoneDatabase()) throws(ICSError) {
        var calendar = CalendarText(method: nil)
        for event in series.events {
            calendar.add(try EventWriter.rewritten(event).source, on: series.span)
        }

        let lines = calendar.text(zones: zones).replacingOccurrences(of: "\r\n ", with: "", options: .literal)
        text = lines.replacingOccurrences(of: "\r\n", with: "\n", options: .literal)
        original = series
        self.zones = zones
    }

    /// The series that an edited text gives. Events that differ are stamped as changed, as a `SeriesEditor` would.
    ///
    /// - Parameters:
    ///   - edited: The text after editing.
    ///   - name: What errors call it.
    ///   - current: The series as it is by now.
    ///   - now: The time of the change.
    /// - Returns: The series to save.
    /// - Throws: ``ICSError`` if the text has a fault that it had not before or holds anything but this series, or if
    ///   `current` is no longer the series that it was made from.
    public func series(from edited: String, named name: String = "calendar", replacing current: EventSeries, now: Date)
        throws -> EventSeries
    {
        let isUntouched = current.events.elementsEqual(original.events) {
            $0 == $1 && $0.source.bytes == $1.source.bytes
        }
        guard isUntouched else {
            let problem = "\(original.summary.quoted) was changed by another program meanwhile"
            throw ICSError(.unwritableEvent, file: name, "\(problem); edit it again")
        }

        try requireNoNewFault(in: edited, named: name)
        let before = try series(in: text, named: name, now: now)
        let after = try series(in: edited, named: name, now: now)

        var series = current
        series.main = after.main.map { stamped($0, since: before, at: now) }
        series.overrides = after.overrides.map { stamped($0, since: before, at: now) }
        return series
    }

    /// The reader would repair a fault or pass over it, and so store something else than was meant.
    private func requireNoNewFault(in edited: String, named name: String) throws {
        let known = try ICSFile.checkStrictly([ICSInput(text.utf8, name: name)], zones: zones).warnings.map(\.message)
        let found = try ICSFile.checkStrictly([ICSInput(edited.utf8, name: name)], zones: zones).warnings

        // A zone of the tz database needs no definition here, as an export adds one.
        let isNew = { (warning: ICSWarning) in
            !known.contains(warning.message)
                && !(warning.kind == .unknownZone && warning.message.contains("VTIMEZONE for"))
        }
        guard let fault = found.first(where: isNew) else { return }
        throw ICSError(.unwritableEvent, file: name, line: fault.line, fault.message)
    }

    private func series(in text: String, named name: String, now: Date) throws -> EventSeries {
        let file = try ICSFile([ICSInput(text.utf8, name: name)], zones: zones, clock: { now })
        let all = file.allSeries
        let holdsNothingElse = all.count == 1 && file.report.added == all[0].events.count && file.report.news.isEmpty
        guard holdsNothingElse, file.report.stale == 0, all[0].uid == original.uid else {
            let problem =
                "the text has to hold the events with the UID \(original.uid.quoted), each once, and nothing else"
            throw ICSError(.unwritableEvent, file: name, "\(problem); add and delete events in other ways")
        }

        let inherited = Set(original.events.flatMap(\.faults))
        if let fault = all[0].events.flatMap(\.faults).first(where: { !inherited.contains($0) }) {
            throw ICSError(.unwritableEvent, file: name, fault)
        }
        return all[0]
    }

    /// - Parameter before: The series as the unedited text gives it, whose lines may differ from the stored ones.
    private func stamped(_ event: Event, since before: EventSeries, at now: Date) -> Event {
        let stored = original.counterpart(of: event, viewer: .utc)
        let shown = before.events.first { $0.recurrenceID == event.recurrenceID }
        if let stored, shown?.source.isEquivalent(to: event.source) == true {
            return stored
        }

        var event = event
        event.origin.owner = original.events[0].origin.owner
        if let old = stored ?? original.main {
            event.lastModified = old.lastModified ?? old.stamp

            if !original.isInvitation, !event.showsGuestsTheSame(as: old) {
                event.sequence = max(event.sequence, old.sequence + 1)
            }
            if !original.isInvitation, event.isRescheduled(from: old, viewer: .utc) {
                event.resetAnswers()
            }
        }
        event.touch(at: now)
        return event
    }
}
