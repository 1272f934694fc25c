import CalDates
import Foundation

/// When someone is busy, with no word of why. It is a source, so it can be combined with your own calendars.
///
/// ```swift
/// let everyone = CombinedSource([store, availability])
/// let slots = try everyone.freeIntervals(on: days, in: berlin, atLeast: EventDuration(hours: 1))
/// ```
public struct Availability: EventSource, Hashable {
    /// Whose it is.
    public var name: String
    /// The stretches of time that it tells of. All other time counts as busy.
    public var known: [DateInterval]
    /// When they are busy.
    public var busy: [DateInterval]

    /// What is known of someone.
    public init(_ name: String, known: [DateInterval], busy: [DateInterval]) {
        self.name = name
        self.known = known
        self.busy = busy
    }

    /// Busy for all of `interval` but these stretches.
    public init(_ name: String, during interval: DateInterval, free: [DateInterval]) {
        self.init(name, known: [interval], busy: Self.gaps(between: free, in: interval))
    }

    /// The parts of `interval` that it says nothing of.
    public func unknown(during interval: DateInterval) -> [DateInterval] {
        Self.gaps(between: known, in: interval)
    }

    /// Whether they are busy for some of `interval`. Merely to touch it is not enough.
    public func isBusy(during interval: DateInterval) -> Bool {
        busy.contains { $0.start < interval.end && interval.start < $0.end }
    }

    /// It has no calendars.
    public func calendars() -> [CalendarInfo] { [] }

    /// It has no events.
    public func series(touching days: ClosedRange<Day>) -> [EventSeries] { [] }

    /// The time that is busy, or unknown.
    public func busyPeriods(in zone: Zone) -> [BusyPeriod] {
        let always = DateInterval(instants: zone.instants(of: Day.supported))
        return (busy + unknown(during: always)).map { BusyPeriod($0, calendar: name) }
    }

    private static func gaps(between intervals: [DateInterval], in whole: DateInterval) -> [DateInterval] {
        let taken = intervals.sorted().map { Instant($0.start)..<Instant($0.end) }.merged
        return taken.gaps(in: Instant(whole.start)..<Instant(whole.end)).map(DateInterval.init(instants:))
    }
}

extension DateParser.Span {
    /// From its start to its end.
    public func interval(in zone: Zone) -> DateInterval {
        DateInterval(instants: clipping(zone.instants(of: days)))
    }
}
