import CalSupport
import Foundation

/// A time zone as plain data: when its clocks have changed, and how they go on changing every year.
///
/// Get one from a ``ZoneDatabase``. Unlike Foundation's `TimeZone` it follows the machine's tz database, and it can
/// hold a zone that only a calendar file defines.
public struct Zone: Hashable, Sendable, CustomStringConvertible {
    /// Shared, because every zoned time holds a copy of its zone.
    private final class Storage: Sendable {
        let identifier: String
        let rules: ZoneRules
        let source: Source

        init(identifier: String, rules: ZoneRules, source: Source) {
            self.identifier = identifier
            self.rules = rules
            self.source = source
        }
    }

    package enum Source: Hashable, Sendable {
        /// Known by its name, so its rules are looked up again each time it is read.
        case database
        /// Defined by the text of a `VTIMEZONE`.
        case definition([UInt8])
        /// Known only by its rules, as a fixed offset is.
        case rules
    }

    /// Coordinated Universal Time.
    public static let utc: Zone = Zone(identifier: "UTC", rules: ZoneRules(offset: 0, name: "UTC"), source: .database)

    private let storage: Storage

    package init(identifier: String, rules: ZoneRules, source: Source) {
        storage = Storage(identifier: identifier, rules: rules, source: source)
    }

    /// A zone whose clocks never change. The offset is held to less than a day.
    public init(secondsFromUTC offset: Int) {
        let offset = offset.limited(to: .day - 1)
        let name = "UTC" + Self.describe(offset: offset).filter { $0 != ":" }
        self.init(identifier: name, rules: ZoneRules(offset: offset, name: name), source: .rules)
    }

    /// The IANA name, such as `Europe/Berlin`, or the name that a calendar file gave the zone.
    public var identifier: String { storage.identifier }

    /// The same as ``identifier``.
    public var description: String { identifier }

    package var rules: ZoneRules { storage.rules }
    package var source: Source { storage.source }

    /// How far the zone's clocks are ahead of UTC at `date`.
    public func secondsFromUTC(at date: Date) -> Int {
        offset(at: Instant(date))
    }

    /// What the zone's clocks show at `date`.
    public func wallTime(at date: Date) -> WallTime {
        wallTime(at: Instant(date))
    }

    /// The instant at which the zone's clocks show `time`.
    ///
    /// A time that the clocks skip takes the offset from before the gap, so 02:30 becomes 03:30. A time that they
    /// show twice is the first.
    public func date(at time: WallTime) -> Date {
        Date(instant(at: time))
    }

    /// From the first instant of the first day to the first instant after the last.
    public func interval(of days: ClosedRange<Day>) -> DateInterval {
        DateInterval(instants: instants(of: days))
    }

    /// `date` in ISO 8601 with this zone's offset: `2014-09-02T09:00:00+02:00`.
    public func timestamp(for date: Date) -> String {
        // ISO 8601 has no seconds in an offset, which local mean times do. Rounding both keeps the instant exact.
        let offset = secondsFromUTC(at: date) / 60 * 60
        return Instant(date).wallTime(offset: offset).description + Self.describe(offset: offset)
    }

    /// Whether two zones have the same name and the same rules.
    public static func == (first: Zone, second: Zone) -> Bool {
        first.storage === second.storage || (first.identifier == second.identifier && first.rules == second.rules)
    }

    /// Hashes the name.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(identifier)
    }
}

/// The same in whole seconds.
extension Zone {
    package func offset(at instant: Instant) -> Int {
        storage.rules.offset(at: instant)
    }

    package func wallTime(at instant: Instant) -> WallTime {
        instant.wallTime(offset: offset(at: instant))
    }

    package func instant(at time: WallTime) -> Instant {
        Self.instant(at: time, offsetAt: offset(at:))
    }

    /// When the clocks first show `time` or later. For a time that they skip, that is the moment they jump.
    package func firstInstant(reaching time: WallTime) -> Instant {
        Self.firstInstant(reaching: time, offsetAt: offset(at:))
    }

    package func start(of day: Day) -> Instant {
        firstInstant(reaching: WallTime(day))
    }

    package func instants(of days: ClosedRange<Day>) -> Range<Instant> {
        let first = start(of: days.lowerBound)
        return first..<max(first, start(of: days.upperBound + 1))
    }

    /// The days on which `instants` lie. An empty range lies on the day of its start.
    package func days(touchedBy instants: Range<Instant>) -> ClosedRange<Day> {
        let first = wallTime(at: instants.lowerBound).day
        guard !instants.isEmpty else { return first...first }
        return first...max(first, wallTime(at: instants.upperBound - 1).day)
    }

    /// The least and the greatest offset within two days of `instant`.
    package func offsets(near instant: Instant) -> ClosedRange<Int> {
        let before = offset(at: instant - 2 * .day)
        let during = offset(at: instant)
        let after = offset(at: instant + 2 * .day)
        return min(before, during, after)...max(before, during, after)
    }

    /// `+02:00`, with seconds only if there are any.
    package static func describe(offset: Int) -> String {
        let clock = WallTime(seconds: abs(offset))
        return (offset < 0 ? "-" : "+") + clock.hourAndMinute
            + (clock.second == 0 ? "" : ":" + clock.second.padded(to: 2))
    }

    @inline(__always)
    static func instant(at time: WallTime, offsetAt: (Instant) -> Int) -> Instant {
        // No offset reaches a day, so these two lie on either side of any change that matters.
        let offsetBefore = offsetAt(Instant(time, offset: .day))
        let offsetAfter = offsetAt(Instant(time, offset: -.day))

        let beforeChange = Instant(time, offset: offsetBefore)
        if offsetBefore == offsetAfter || offsetAt(beforeChange) == offsetBefore {
            return beforeChange
        }

        let afterChange = Instant(time, offset: offsetAfter)
        let isSkipped = offsetAt(afterChange) != offsetAfter
        if isSkipped {
            return beforeChange
        }
        return afterChange
    }

    static func firstInstant(reaching time: WallTime, offsetAt: (Instant) -> Int) -> Instant {
        func secondsPastTime(at instant: Instant) -> Int {
            instant - Instant(time, offset: offsetAt(instant))
        }

        let instant = instant(at: time, offsetAt: offsetAt)
        let skipped = secondsPastTime(at: instant)
        guard skipped > 0 else { return instant }
        return ((instant - skipped)..<instant).partitionPoint { secondsPastTime(at: $0) >= 0 }
    }
}
