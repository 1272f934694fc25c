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
    public static let utc: Zone = Zone(identifier: "UTC", rules: ZoneRules(offset: 0, name: "UTC"), source: .database)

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
