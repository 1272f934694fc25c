import CalDates
import CalSupport

/// The events of one calendar that share a `UID`: a main event, and the overrides of its occurrences.
///
/// An event that does not repeat is a series of one.
public struct EventSeries: Hashable, Sendable, Identifiable {
    /// A short code that tells the series from all others in its source.
    public var id: String
    /// The name of the calendar that holds it.
    public var calendar: String
    /// The event that has no recurrence ID. Someone who was invited to single occurrences only has none.
    public var main: Event?
    /// The events that replace single occurrences.
    public var overrides: [Event]

    /// A series of `main` and its overrides. Its ``id`` is made from the calendar and the `UID`.
    public init(_ main: Event?, overrides: [Event] = [], calendar: String = CalendarInfo.defaultName) {
        let id = Self.shortID(uid: (main ?? overrides.first)?.uid ?? "", calendar: calendar)
        self.init(id: id, calendar: calendar, main: main, overrides: overrides)
    }

    package init(id: String, calendar: String, main: Event?, overrides: [Event]) {
        self.id = id
        self.calendar = calendar
        self.main = main
        self.overrides = overrides
    }

    /// The `UID` that its events share.
    public var uid: String { main?.uid ?? overrides.first?.uid ?? "" }

    /// The title of the main event, or else of the first override.
    public var summary: String { main?.summary ?? overrides.first?.summary ?? "" }

    /// The main event, then the overrides.
    public var events: [Event] {
        guard let main else { return overrides }
        return [main] + overrides
    }

    /// Whether there can be more than one occurrence.
    public var repeats: Bool { main?.repeats == true || events.count > 1 }

    /// The main event, or else the first override.
    var firstEvent: Event? { main ?? overrides.first }

    /// An ID for a series. A source that finds it taken asks again with the next `attempt`.
    package static func shortID(uid: String, calendar: String, attempt: Int = 0) -> String {
        var hash = StableHash()
        hash.add(calendar)
        hash.add(uid)
        hash.add(UInt64(attempt))
        return hash.code(length: 6)
    }
}

extension EventSeries {
    /// The key of the instance that `override` replaces.
    package func key(of override: Event, viewer: Zone) -> InstanceKey {
        Self.key(of: override.originalStart, in: main?.start, overrideStart: override.start, viewer: viewer)
    }

    /// The key of the instance that the recurrence ID `time` names.
    package static func key(
        of time: EventTime, in seriesStart: EventTime?, overrideStart: EventTime, viewer: Zone
    ) -> InstanceKey {
        if let seriesStart {
            return seriesStart.instanceKey(of: time, viewer: viewer)
        }
        if time.isAllDay || overrideStart.isAllDay {
            return time.instanceKey(of: time, viewer: viewer)
        }

        // With no series to go by, a floating recurrence ID is taken to be in its own event's zone.
        return overrideStart.instanceKey(of: time, viewer: viewer)
    }
}
