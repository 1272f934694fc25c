import CalDates
import CalSupport
import Foundation

/// One drag that creates, moves or resizes an event, on a ``Timeline`` or a ``MonthLayout``.
///
/// ```swift
/// guard var drag = EventDrag(from: pressed, on: timeline) else { return }
/// drag.move(to: pointer, on: timeline)  // Draw drag.preview(on: timeline).
/// if let span = drag.result { print(drag.index, span) }
/// ```
///
/// It remembers days and times rather than points, so the view may scroll, zoom or turn its page meanwhile.
public struct EventDrag: Hashable, Sendable {
    /// A press that strays no further than this is a click.
    private static let slop: CGFloat = 4

    /// The event and the part by which it was taken, or `nil` if the drag creates one.
    public let hit: EventHit?
    /// Where the event would go if the drag ended now. It is `nil` until the pointer has moved.
    public private(set) var span: EventSpan?

    private let original: EventSpan?
    private let origin: CGPoint
    private let anchor: CalendarSpot
    private let zone: Zone
    private let snap: Int
    private let newLength: Int

    /// Begins at a press, or gives `nil` if there is no day at `point`.
    ///
    /// - Parameters:
    ///   - point: Where the press was.
    ///   - layout: The view.
    ///   - snapMinutes: Times that change go to a multiple of this on the clock.
    ///   - newMinutes: How long an all-day event becomes when it is dragged among the hours.
    public init?(from point: CGPoint, on layout: some EventLayout, snapMinutes: Int = 15, newMinutes: Int = 60) {
        guard let spot = layout.spot(at: point) else { return nil }
        hit = layout.hit(at: point)
        original = hit.map { layout.spans[$0.event.index] }
        origin = point
        anchor = spot
        zone = layout.zone
        snap = snapMinutes.clamped(to: 1...720) * .minute
        newLength = newMinutes.clamped(to: 1...1440) * .minute
    }

    /// The event's index among the spans of the layout on which the drag began, or `nil` for a new event.
    public var index: Int? { hit?.event.index }

    /// The new times, or `nil` if ending the drag now would change nothing.
    public var result: EventSpan? { span == original ? nil : span }

    /// Follows the pointer. Call it also when the view has scrolled under a pointer that rests.
    public mutating func move(to point: CGPoint, on layout: some EventLayout) {
        guard span != nil || hypot(point.x - origin.x, point.y - origin.y) > Self.slop else { return }

        let spot = layout.spot(nearest: point)
        let next =
            switch (original, hit?.part) {
            case (nil, _): created(reaching: spot)
            case (let original?, .body): moved(original, to: spot)
            case (let original?, let part): resized(original, atEnd: part == .end, to: spot)
            }

        let isSupported = next.map { $0.days(in: zone).clamped(to: Day.supported) == $0.days(in: zone) }
        span = isSupported == true ? next : span ?? original
    }

    /// The frames in which to draw the event while the drag lasts.
    public func preview(on layout: some EventLayout) -> [EventFrame] {
        span.map { layout.frames(of: $0, lane: hit?.event.lane ?? 0) } ?? []
    }

    // Each of these gives `nil` where the pointer means nothing to the drag, which then stays as it was.

    private func created(reaching spot: CalendarSpot) -> EventSpan? {
        guard case .time(let first, _) = anchor else {
            return .days(min(anchor.day, spot.day)...max(anchor.day, spot.day))
        }
        guard case .time(let second, _) = spot else { return nil }

        let start = snapped(Instant(min(first, second)))
        return EventSpan(start..<max(start + snap, snapped(Instant(max(first, second)))))
    }

    private func moved(_ span: EventSpan, to spot: CalendarSpot) -> EventSpan? {
        let dayCount = spot.day - anchor.day
        let instants = span.instants(in: zone)
        switch (span, spot) {
        case (.days(let days), .time(let date, _)) where days.count == 1:
            let start = snapped(Instant(date))
            return EventSpan(start..<start + newLength)
        case (.days(let days), _):
            return .days(days.lowerBound + dayCount...days.upperBound + dayCount)
        case (.times, .allDay(let day)) where !span.isLong:
            return .days(day...day)
        case (.times, _):
            // A trip keeps both its times on the clock, and an appointment its length.
            let start = follow(instants.lowerBound, to: spot)
            let end = span.isLong ? follow(instants.upperBound, to: spot) : start + instants.count
            return EventSpan(start..<max(start, end))
        }
    }

    private func resized(_ span: EventSpan, atEnd: Bool, to spot: CalendarSpot) -> EventSpan? {
        if case .days(let days) = span {
            let (first, last) = (days.lowerBound, days.upperBound)
            return .days(atEnd ? first...max(first, spot.day) : min(spot.day, last)...last)
        }
        if case (.time, .allDay) = (anchor, spot) {
            return nil
        }

        let instants = span.instants(in: zone)
        let (start, end) = (instants.lowerBound, instants.upperBound)
        let least = min(snap, instants.count)
        return EventSpan(
            atEnd ? start..<max(start + least, follow(end, to: spot)) : min(follow(start, to: spot), end - least)..<end)
    }

    /// Where an end of the event goes. If the pointer has only changed its day, so does the end, and 09:07 stays 09:07.
    private func follow(_ instant: Instant, to spot: CalendarSpot) -> Instant {
        let dayCount = spot.day - anchor.day
        if case .time(let from, _) = anchor, case .time(let to, _) = spot {
            let elapsed = Instant(to) - Instant(from)
            let onClock = zone.wallTime(at: to) - zone.wallTime(at: from) - dayCount * .day
            if 2 * abs(dayCount == 0 ? elapsed : onClock) >= snap {
                return snapped(instant + elapsed)
            }
        }
        return dayCount == 0 ? instant : zone.instant(at: zone.wallTime(at: instant).adding(seconds: dayCount * .day))
    }

    private func snapped(_ instant: Instant) -> Instant {
        let past = zone.wallTime(at: instant).secondOfDay % snap
        return instant + (2 * past < snap ? -past : snap - past)
    }
}
