import CalDates
import CalEvents
import Foundation

/// An event of a file or a mail, beside the calendar that it has not been imported into.
public struct EventPreview: Hashable, Sendable {
    /// The series as the file has it.
    public let series: EventSeries
    /// Its next occurrence, or else its last. For a cancelled one, its first.
    public let occurrence: Occurrence
    /// Whether it comes as an invitation (`arrived`), a cancellation or an answer. `nil` if the file is no message.
    public let message: ImportNews.Kind?
    /// The calendar's own copy of the event, or of the one occurrence that the file is about.
    public let known: Occurrence?
    /// Whether the file has it at another time than the calendar does.
    public let isMoved: Bool
    /// The calendar's busy occurrences that it overlaps in the year from ``occurrence``.
    public let conflicts: [Occurrence]
}

extension ICSFile {
    /// The file's events in the order of their starts, each with what `calendar` says about it.
    ///
    /// - Parameters:
    ///   - calendar: The calendar to compare with.
    ///   - now: What tells a series' next occurrence.
    ///   - zone: The viewer's zone.
    ///   - limit: How many to look at. Those that are not over yet are preferred.
    /// - Returns: The previews, and how many series the limit left out.
    public func previews(beside calendar: some EventSource, at now: Date, in zone: Zone, limit: Int) throws -> (
        previews: [EventPreview], omittedCount: Int
    ) {
        var shown: [(series: EventSeries, occurrence: Occurrence)] = []
        for series in allSeries {
            if let occurrence = series.nextOrLastOccurrence(at: now, in: zone) ?? series.nominalOccurrence(in: zone) {
                shown.append((series, occurrence))
            }
        }
        shown.sort { $0.occurrence.start < $1.occurrence.start }

        let count = min(max(0, limit), shown.count)
        let firstToCome = shown.firstIndex { $0.occurrence.end > now } ?? shown.count
        let chosen = shown[min(firstToCome, shown.count - count)...].prefix(count)

        let previews = try chosen.map { try preview(of: $0.series, at: $0.occurrence, beside: calendar, in: zone) }
        return (previews, shown.count - count)
    }

    private func preview(
        of series: EventSeries, at occurrence: Occurrence, beside calendar: some EventSource, in zone: Zone
    )
        throws -> EventPreview
    {
        let message = report.news.first { $0.uid == series.uid }?.kind
        let subject = series.events[0]
        let held = try calendar.series(named: series.uid).first { $0.uid == series.uid }

        var known: Occurrence?
        var isMoved = false
        if let held, let counterpart = held.counterpart(of: subject, viewer: zone) {
            let alone = EventSeries(id: held.id, calendar: held.calendar, main: nil, overrides: [counterpart])
            known = alone.nominalOccurrence(in: zone)
            isMoved =
                message != .answered && message != .cancelled && subject.isRescheduled(from: counterpart, viewer: zone)
        }

        var conflicts: [Occurrence] = []
        if message != .answered {
            conflicts = try calendar.conflicts(with: series, from: occurrence.days.lowerBound, in: zone)
        }
        return EventPreview(
            series: series, occurrence: occurrence, message: message, known: known, isMoved: isMoved,
            conflicts: conflicts)
    }
}

extension EventSeries {
    /// The event of this series that `event` is another version of.
    func counterpart(of event: Event, viewer: Zone) -> Event? {
        guard let id = event.recurrenceID else { return main }

        let wanted = key(of: event, viewer: viewer)
        let own = overrides.first { key(of: $0, viewer: viewer) == wanted }
        return own ?? main?.override(ofInstanceAt: id.time, viewer: viewer)
    }
}
