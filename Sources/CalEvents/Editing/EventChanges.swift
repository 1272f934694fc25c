import CalDates

/// What to change in an event. A member that is `nil` stays as it is.
///
/// An empty text or list removes what was there, and ``removals`` removes the rest.
///
/// ```swift
/// var changes = EventChanges(location: "Room 5")
/// changes.status = .tentative
/// changes.attendees = []
/// changes.removals = [.organizer]
/// ```
public struct EventChanges: Hashable, Sendable {
    /// The parts of an event that have no empty value to remove them with.
    public struct Removals: OptionSet, Hashable, Sendable {
        /// The status. An event that was cancelled shows again.
        public static let status = Removals(rawValue: 1 << 0)
        /// The transparency.
        public static let transparency = Removals(rawValue: 1 << 1)
        /// The organizer.
        public static let organizer = Removals(rawValue: 1 << 2)
        /// The zone. The event floats from then on, at the time that the editor's clock shows for it.
        public static let zone = Removals(rawValue: 1 << 3)

        /// One bit for each part.
        public let rawValue: Int

        /// The parts with these bits.
        public init(rawValue: Int) {
            self.rawValue = rawValue
        }
    }

    /// The new title.
    public var summary: String?
    /// The new place. An empty one removes it.
    public var location: String?
    /// The new description. An empty one removes it.
    public var notes: String?
    /// The new link. An empty one removes it.
    public var url: String?
    /// The new start of the named occurrence. Others in the scope move as far on the clock, and lengths are kept.
    ///
    /// A timed event stays in its own zone, unless you give a ``zone`` too.
    public var start: EventTime?
    /// The new end of the named occurrence. Others in the scope become as long.
    public var end: EventEnd?
    /// The new rules. With none, the event stops repeating. A start that the rule does not give moves to the first
    /// time that it does.
    public var rules: [RecurrenceRule]?
    /// The new reminders.
    public var alarms: [Alarm]?
    /// The new labels.
    public var categories: [String]?
    /// Whether the event is going to happen. A cancelled one no longer shows.
    public var status: Event.Status?
    /// Whether the event takes up time.
    public var transparency: Event.Transparency?
    /// Who is invited from now on. Someone who was before keeps their role, and their name and answer unless these
    /// give another.
    public var attendees: [Participant]?
    /// The new organizer.
    public var organizer: Participant?
    /// The zone whose clocks the occurrences in the scope follow from now on. All-day events have none.
    ///
    /// The named occurrence stays at its instant, or goes to that of ``start``. To keep its time of day, give a start
    /// at that time in the new zone.
    public var zone: Zone?
    /// The calendar to move to. A whole series keeps its ID there, the following occurrences go as a series of their
    /// own, and one occurrence alone cannot go. A new event goes to the calendar that you add it to.
    public var calendar: String?
    /// What to remove. A new value for the same part wins.
    public var removals: Removals = []
    /// Who organizes an event that has attendees afterwards, and no organizer.
    package var fallbackOrganizer: Participant?
    /// Whether the occurrences in the scope take the zone of ``start``.
    var setsZone = false
    /// The zone that was named for the end, as for the arrival of a flight.
    var endZone: Zone?
    /// Where the rules stop, as they are after a move.
    var limit: RuleLimit?

    /// Changes to an event.
    public init(
        summary: String? = nil, location: String? = nil, notes: String? = nil, url: String? = nil,
        start: EventTime? = nil, end: EventEnd? = nil, rules: [RecurrenceRule]? = nil, alarms: [Alarm]? = nil
    ) {
        self.summary = summary
        self.location = location
        self.notes = notes
        self.url = url
        self.start = start
        self.end = end
        self.rules = rules
        self.alarms = alarms
    }

    /// For an edit of many occurrences, which must not bring back one that was cancelled by itself.
    func applyDetails(to event: inout Event, inSeriesOf main: Event?) {
        let isCancelledByItself = event.status == .cancelled && main.map { $0.status != .cancelled } == true
        applyDetails(to: &event)
        if isCancelledByItself {
            event.status = .cancelled
        }
    }

    /// Applies all that has nothing to do with time.
    func applyDetails(to event: inout Event) {
        func replace(_ text: inout String?, with new: String?) {
            guard let new else { return }
            text = new.isEmpty ? nil : new
        }

        event.summary = summary ?? event.summary
        event.alarms = alarms ?? event.alarms
        replace(&event.location, with: location)
        replace(&event.notes, with: notes)
        replace(&event.url, with: url)

        event.categories = categories ?? event.categories
        event.status = status ?? (removals.contains(.status) ? nil : event.status)
        event.transparency = transparency ?? (removals.contains(.transparency) ? nil : event.transparency)

        if let attendees {
            event.invite(attendees)
        }
        event.organizer = organizer ?? (removals.contains(.organizer) ? nil : event.organizer)
        if event.organizer == nil, !event.attendees.isEmpty {
            event.organizer = fallbackOrganizer
        }
    }

    /// The same changes, with a new or removed zone expressed as a start that sets it.
    func resolvingZone(for series: EventSeries, at occurrence: Occurrence?, scope: EditScope, viewer: Zone)
        -> EventChanges
    {
        guard zone != nil || removals.contains(.zone) else { return self }

        // A form passes the zone whether or not it was touched, and that must not count as a move.
        let isInZoneAlready = series.events.allSatisfy { $0.isAllDay || $0.start.zone == zone }
        guard start != nil || !isInZoneAlready else { return self }

        let oldStart = occurrence?.writtenStart(viewer: viewer) ?? series.firstEvent?.start
        guard let time = start ?? oldStart, !time.isAllDay else { return self }

        var changes = self
        changes.start = rezoned(time, startsSeries: series.repeats && scope != .this, viewer: viewer)
        changes.setsZone = true
        return changes
    }

    /// The same instant on the clocks that these changes ask for.
    func rezoned(_ time: EventTime, startsSeries: Bool, viewer: Zone) -> EventTime {
        guard !time.isAllDay else { return time }

        let date = time.date(for: viewer)
        guard let zone else {
            return removals.contains(.zone) ? .floating(viewer.wallTime(at: date)) : time
        }

        // Only UTC can name the second of two equal times, but a series in UTC would not follow the zone's clocks.
        guard startsSeries, zone != .utc else { return EventTime(date, in: zone) }
        return .zoned(zone.wallTime(at: date), zone)
    }
}

/// Where a rule stops.
enum RuleLimit: Hashable, Sendable {
    case count(Int)
    case until(EventTime)

    /// `rule` with this limit in place of its own.
    func applied(to rule: RecurrenceRule) -> RecurrenceRule {
        var limited = rule.withoutLimit
        switch self {
        case .count(let count): limited.count = count
        case .until(let until): limited.until = until
        }
        return limited
    }
}

extension EventError {
    static let limitNeedsRule = EventError(
        .invalidEdit, "a last day or a count needs a rule; say how the event repeats")
}
