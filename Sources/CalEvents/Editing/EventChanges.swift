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
    /// A timed event stays in its own zone, unless ``setsZone`` says otherwise.
    public var start: EventTime?
    /// Whether the occurrences in the scope take the zone of ``start``, and so follow its clocks from then on.
    public var setsZone: Bool = false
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

    /// Applies all that has nothing to do with time.
    /// For an edit of many occurrences, which must not bring back one that was cancelled by itself.
    func applyDetails(to event: inout Event, inSeriesOf main: Event?) {
        let isCancelledByItself = event.status == .cancelled && main.map { $0.status != .cancelled } == true
        applyDetails(to: &event)
        if isCancelledByItself {
            event.status = .cancelled
        }
    }

    func applyDetails(to event: inout Event) {
        func replace(_ text: inout String?, with new: String?) {
            guard let new else { return }
            if new.isEmpty {
                text = nil
            } else {
                text = new
            }
        }

        event.summary = summary ?? event.summary
        event.alarms = alarms ?? event.alarms
        replace(&event.location, with: location)
        replace(&event.notes, with: notes)
        replace(&event.url, with: url)

        removals.apply(to: &event)
        event.categories = categories ?? event.categories
        event.status = status ?? event.status
        event.transparency = transparency ?? event.transparency

        if let attendees {
            event.invite(attendees)
        }
        event.organizer = organizer ?? event.organizer
        if event.organizer == nil, !event.attendees.isEmpty {
            event.organizer = fallbackOrganizer
        }
    }
}
