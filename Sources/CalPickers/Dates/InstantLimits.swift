import CalDates
import CalSupport
import Foundation

/// The instants that a picker may rest on: those within its bounds and on its minute interval.
struct InstantLimits: Hashable, Sendable {
    private(set) var range: ClosedRange<Instant>
    private let zone: Zone
    private let step: Int

    init(minimum: Date?, maximum: Date?, zone: Zone, step: Int) {
        (self.zone, self.step) = (zone, step)
        let supported = ClosedRange(zone.instants(of: Day.supported))
        range = supported
        let (minimum, maximum) = (
            minimum?.timeIntervalSince1970 ?? -.infinity, maximum?.timeIntervalSince1970 ?? .infinity
        )
        if minimum <= maximum {
            let last = Instant(seconds: Int(flooring: maximum, limit: Wheel.limit)).clamped(to: supported)
            let first = Instant(seconds: Int(flooring: minimum.rounded(.up), limit: Wheel.limit))
            range = min(first.clamped(to: supported), last)...last
        }
        // Bounds with no step between them win over the interval.
        let (first, last) = (roundedUp(range.lowerBound), roundedDown(range.upperBound))
        if first <= last { range = first...last }
    }

    var wallTimes: ClosedRange<WallTime> {
        let (first, last) = (zone.wallTime(at: range.lowerBound), zone.wallTime(at: range.upperBound))
        return min(first, last)...max(first, last)
    }

    func nearest(to instant: Instant) -> Instant { roundedDown(instant.clamped(to: range)).clamped(to: range) }

    // Both round twice, because the first may cross a change of the clocks that is no multiple of the step.
    private func roundedDown(_ instant: Instant) -> Instant {
        (0..<2).reduce(instant) { instant, _ in instant - zone.wallTime(at: instant).seconds.modulo(step) }
    }

    private func roundedUp(_ instant: Instant) -> Instant {
        (0..<2).reduce(instant) { instant, _ in instant + (-zone.wallTime(at: instant).seconds).modulo(step) }
    }
}
