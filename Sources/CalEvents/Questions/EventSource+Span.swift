import CalDates
import Foundation

/// The questions about whole days, for a span that may begin or end within one.
extension EventSource {
    /// The occurrences that overlap `span`, as ``agenda(for:in:limit:)`` gives those of whole days.
    public func agenda(during span: DateParser.Span, in zone: Zone, limit: Int? = nil) throws -> Agenda {
        try agenda(of: Window(span, in: zone), in: zone, limit: limit)
    }

    /// The free stretches within `span`, as ``freeIntervals(on:in:atLeast:within:skipping:)`` gives those of whole days.
    ///
    /// With `now`, what has passed of today is left out, unless the span starts at a time of its own.
    public func freeIntervals(
        during span: DateParser.Span, in zone: Zone, atLeast length: EventDuration = EventDuration(),
        within hours: DailyHours? = nil, skipping daysOff: Set<Weekday> = [], now: Date? = nil
    ) throws -> Findings<DateInterval> {
        let whole = try freeIntervals(on: span.days, in: zone, atLeast: length, within: hours, skipping: daysOff)

        var passed: [Range<Instant>] = []
        if let now, span.start == nil {
            let nextMinute = Instant(seconds: Instant(now).seconds.ceilDivided(by: .minute) * .minute)
            passed = [zone.start(of: Day(now, in: zone))..<nextMinute].merged
        }

        var free: [DateInterval] = []
        for rest in whole.flatMap({ passed.gaps(in: span.clipping(Instant($0.start)..<Instant($0.end))) }) {
            if length.added(to: rest.lowerBound, in: zone) <= rest.upperBound {
                free.append(DateInterval(instants: rest))
            }
        }
        return Findings(free, cutShort: whole.cutShort)
    }

    /// The pairs of busy occurrences that overlap within `span`.
    public func conflicts(during span: DateParser.Span, in zone: Zone) throws -> Findings<Conflict> {
        let whole = try conflicts(on: span.days, in: zone)
        let within = whole.filter { conflict in
            let overlap = conflict.second.instants.clamped(to: conflict.first.instants)
            return !span.clipping(overlap).isEmpty
        }
        return Findings(within, cutShort: whole.cutShort)
    }

    /// The reminders that fire within `span`, in order.
    public func reminders(during span: DateParser.Span, in zone: Zone) throws -> Findings<Reminder> {
        let whole = try reminders(on: span.days, in: zone)
        let instants = span.clipping(zone.instants(of: span.days))
        return Findings(whole.filter { instants.contains(Instant($0.date)) }, cutShort: whole.cutShort)
    }
}

extension DateParser.Span {
    /// The part of `instants` that is neither before the span's start nor after its end.
    func clipping(_ instants: Range<Instant>) -> Range<Instant> {
        let first = start.map { max(instants.lowerBound, Instant($0)) } ?? instants.lowerBound
        let last = end.map { min(instants.upperBound, Instant($0)) } ?? instants.upperBound
        return first..<max(first, last)
    }
}
