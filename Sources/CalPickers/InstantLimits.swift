import CalDates
import CalSupport
import Foundation

/// The instants that a picker may rest on: those within its bounds and on its minute interval.
struct InstantLimits: Hashable, Sendable {
    private(set) var range: ClosedRange<Instant>
    private let zone: Zone
    /// The seconds between the times that may be chosen.
    private let step: Int

    /// A countdown has no bounds, and a mode without minutes no interval.
    init(_ minimum: Date?, _ maximum: Date?, mode: DateWheels.Mode, zone: Zone, minuteInterval: Int) {
        self.zone = zone
        step = mode == .time || mode == .dateAndTime ? minuteInterval * .minute : 1
        range = mode == .countdown ? Self.bounds(nil, nil, in: zone) : Self.bounds(minimum, maximum, in: zone)

        // Bounds with no step between them win over the interval.
        let firstStep = roundedUp(range.lowerBound)
        let lastStep = roundedDown(range.upperBound)
        if firstStep <= lastStep {
            range = firstStep...lastStep
        }
    }

    /// The bounds on the clocks, where an hour that repeats can reverse them.
    var wallTimes: ClosedRange<WallTime> {
        let first = zone.wallTime(at: range.lowerBound)
        let last = zone.wallTime(at: range.upperBound)
        return min(first, last)...max(first, last)
    }

    func nearest(to instant: Instant) -> Instant {
        roundedDown(instant.clamped(to: range)).clamped(to: range)
    }

    /// The whole seconds of the supported days that lie between the bounds. Reversed bounds are ignored.
    private static func bounds(_ minimum: Date?, _ maximum: Date?, in zone: Zone) -> ClosedRange<Instant> {
        let supported = ClosedRange(zone.instants(of: Day.supported))
        let earliest = minimum?.timeIntervalSince1970 ?? -.infinity
        let latest = maximum?.timeIntervalSince1970 ?? .infinity
        guard earliest <= latest else { return supported }

        let first = Instant(seconds: Int(flooring: earliest.rounded(.up), limit: Wheel.limit)).clamped(to: supported)
        let last = Instant(seconds: Int(flooring: latest, limit: Wheel.limit)).clamped(to: supported)
        return min(first, last)...last
    }

    // Both round twice, because the first may cross a change of the clocks that is no multiple of the step.
    private func roundedDown(_ instant: Instant) -> Instant {
        let roundedOnce = instant - secondsSinceStep(at: instant)
        return roundedOnce - secondsSinceStep(at: roundedOnce)
    }

    private func roundedUp(_ instant: Instant) -> Instant {
        let roundedOnce = instant + secondsUntilStep(at: instant)
        return roundedOnce + secondsUntilStep(at: roundedOnce)
    }

    private func secondsSinceStep(at instant: Instant) -> Int {
        zone.wallTime(at: instant).seconds.modulo(step)
    }

    private func secondsUntilStep(at instant: Instant) -> Int {
        (step - secondsSinceStep(at: instant)) % step
    }
}
