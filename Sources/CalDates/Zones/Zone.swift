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
        let claimedDefinition: [UInt8]?

        init(identifier: String, rules: ZoneRules, source: Source, claimedDefinition: [UInt8]?) {
            self.identifier = identifier
            self.rules = rules
            self.source = source
            self.claimedDefinition = claimedDefinition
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
    public static let utc = Zone(identifier: "UTC", rules: ZoneRules(offset: 0, name: "UTC"), source: .database)

    private let storage: Storage

    package init(identifier: String, rules: ZoneRules, source: Source, claimedDefinition: [UInt8]? = nil) {
        storage = Storage(identifier: identifier, rules: rules, source: source, claimedDefinition: claimedDefinition)
    }

    /// A zone whose clocks never change. The offset is held to less than a day.
    public init(secondsFromUTC offset: Int) {
        let offset = offset.limited(to: .day - 1)
        let name = "UTC" + Self.describe(offset: offset).filter { $0 != ":" }
        self.init(identifier: name, rules: ZoneRules(offset: offset, name: name), source: .rules)
    }

    /// The zone that ``init(secondsFromUTC:)`` gives this identifier, in any case: `UTC+0530` or `UTC-004430`.
    package init?(fixedOffsetNamed name: String) {
        let digits = Array(name.utf8.dropFirst("UTC+".utf8.count).prefix(7))
        guard digits.count == 4 || digits.count == 6, let number = Int(digits: digits) else { return nil }

        let clock = digits.count == 4 ? number * 100 : number
        let size = clock / 10_000 * .hour + clock / 100 % 100 * .minute + clock % 100
        let candidates = [size, -size].map(Zone.init(secondsFromUTC:))
        guard let zone = candidates.first(where: { $0.identifier == name.uppercased() }) else { return nil }
        self = zone
    }

    /// The zone that `TZ` names, or else the system's.
    ///
    /// Each use reads it anew, so keep the value, and ask again when the system's zone changes.
    public static var current: Zone {
        Zone(environment: ProcessInfo.processInfo.environment)
    }

    init(environment: [String: String]) {
        let database = ZoneDatabase(environment: environment)
        let named = environment["TZ"].flatMap { try? database.zone(forSetting: $0) }

        // An app in a sandbox may not be allowed to read the system's file.
        self = named ?? database.systemZone ?? Zone(TimeZone.current, in: database)
    }

    /// The IANA name, such as `Europe/Berlin`, or the name that a calendar file gave the zone.
    public var identifier: String { storage.identifier }

    /// The same as ``identifier``.
    public var description: String { identifier }

    package var rules: ZoneRules { storage.rules }
    package var source: Source { storage.source }
    /// The `VTIMEZONE` that a decoded zone came with. Until a writer has checked it, only the rules count.
    package var claimedDefinition: [UInt8]? { storage.claimedDefinition }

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
        let instant = Instant(date)
        let offset = offset(at: instant) / 60 * 60
        return instant.wallTime(offset: offset).description + Self.describe(offset: offset)
    }

    /// Whether two zones have the same name and the same rules.
    public static func == (first: Zone, second: Zone) -> Bool {
        first.storage === second.storage || (first.identifier == second.identifier && first.rules == second.rules)
    }

    /// Hashes the name.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(identifier)
    }

    /// `+02:00`, with seconds only if there are any.
    package static func describe(offset: Int) -> String {
        let clock = WallTime(seconds: abs(offset))
        let text = (offset < 0 ? "-" : "+") + clock.hourAndMinute
        return clock.second == 0 ? text : "\(text):\(clock.second.padded(to: 2))"
    }
}

/// Between instants and what the zone's clocks show.
extension Zone {
    package func offset(at instant: Instant) -> Int {
        rules.offset(at: instant)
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
        let last = instants.isEmpty ? first : wallTime(at: instants.upperBound - 1).day
        return first...max(first, last)
    }

    /// The least and the greatest offset within two days of `instant`.
    package func offsets(near instant: Instant) -> ClosedRange<Int> {
        let before = offset(at: instant - 2 * .day)
        let during = offset(at: instant)
        let after = offset(at: instant + 2 * .day)
        return min(before, during, after)...max(before, during, after)
    }

    /// The work of ``instant(at:)``, for any source of offsets.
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
        return isSkipped ? beforeChange : afterChange
    }

    /// The work of ``firstInstant(reaching:)``, for any source of offsets.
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
