import CalDates
import CalSupport
import Foundation

/// A point in a calendar, in one of the four forms that iCalendar has.
public enum EventTime: Hashable, Sendable {
    /// A date with no time, which is the same date for every viewer.
    case allDay(Day)
    /// A time on the viewer's own clock, wherever that is.
    case floating(WallTime)
    /// A time in UTC.
    case utc(WallTime)
    /// A time on the clocks of a zone. A series that starts so keeps its time of day when the clocks change.
    case zoned(WallTime, Zone)

    /// `date` as the clocks of `zone` show it. It is in UTC if the zone is UTC, or its clocks show that time twice
    /// and this is the second, which a zoned time cannot name.
    public init(_ date: Date, in zone: Zone) {
        let instant = Instant(date)
        let time = zone.wallTime(at: instant)
        if zone != .utc, zone.instant(at: time) == instant {
            self = .zoned(time, zone)
        } else {
            self.init(inUTC: instant)
        }
    }

    package init(inUTC instant: Instant) {
        self = .utc(instant.wallTime(offset: 0))
    }

    /// Whether it is a date with no time.
    public var isAllDay: Bool {
        if case .allDay = self { true } else { false }
    }

    /// The date and time as written. A date is its 00:00.
    public var wallTime: WallTime {
        switch self {
        case .allDay(let day): WallTime(day)
        case .floating(let time), .utc(let time), .zoned(let time, _): time
        }
    }

    /// The zone, or `nil` for a date or a floating time.
    public var zone: Zone? {
        switch self {
        case .allDay, .floating: nil
        case .utc: .utc
        case .zoned(_, let zone): zone
        }
    }

    /// The instant for someone in `viewer`'s zone. A date is its first instant.
    public func date(for viewer: Zone) -> Date {
        Date(instant(for: viewer))
    }

    package func instant(for viewer: Zone) -> Instant {
        switch self {
        case .allDay(let day): viewer.start(of: day)
        case .floating(let time): viewer.instant(at: time)
        case .utc(let time): Instant(time, offset: 0)
        case .zoned(let time, let zone): zone.instant(at: time)
        }
    }

    /// Another time in the same form and zone.
    package func replacing(_ time: WallTime) -> EventTime {
        switch self {
        case .allDay: .allDay(time.day)
        case .floating: .floating(time)
        case .utc: .utc(time)
        case .zoned(_, let zone): .zoned(time, zone)
        }
    }

    /// The same instant in UTC. A date or a floating time has no instant of its own, and stays as it is.
    var inUTCIfZoned: EventTime {
        zone == nil ? self : EventTime(inUTC: instant(for: .utc))
    }
}

/// Names an instance of a series, in whichever form or zone its time is written. Keys sort as their instances do.
///
/// Keys of different series, or for different viewers of a floating series, say nothing about each other.
package struct InstanceKey: Hashable, Comparable, Sendable {
    /// Sorts before the key of every instance.
    package static let lowest = InstanceKey(Instant(seconds: .min))
    /// Sorts after the key of every instance.
    package static let highest = InstanceKey(Instant(seconds: .max))

    /// When the instance starts. For an all-day series, that is the start of its day in UTC.
    package let instant: Instant

    package init(_ instant: Instant) {
        self.instant = instant
    }

    /// The lowest key after this one.
    var next: InstanceKey { InstanceKey(instant + 1) }

    package static func < (first: InstanceKey, second: InstanceKey) -> Bool { first.instant < second.instant }
}

extension Range<InstanceKey> {
    /// The keys of the instances that start at these instants.
    init(instants: Range<Instant>) {
        self = InstanceKey(instants.lowerBound)..<InstanceKey(instants.upperBound)
    }

    /// The keys from before the year 1 up to `end`, which is left out.
    init(before end: InstanceKey) {
        let first = InstanceKey(Zone.utc.start(of: Day.supported.lowerBound - 1))
        self = first..<Swift.max(first, end)
    }

    /// The keys from `first` until the year 9999 ends.
    init(from first: InstanceKey) {
        self = first..<Swift.max(first, InstanceKey(.endOfTime))
    }
}
