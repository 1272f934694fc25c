import CalDates

/// Something that a person wants done to their calendars. A command, a key and an app all ask for it as this value.
///
/// ```swift
/// let target = Change.Target(occurrence, scope: .following)
/// let effect = try store.perform(.edit(target, TypedChanges(details: changes)), ChangeOptions(zone: berlin))
/// ```
///
/// An event or a to-do is named by its ID, enough of the start of that to be unique, or its `UID`. A calendar's name
/// may differ in letter case. Where a new item's calendar is `nil`, the ``ChangeOptions`` decide.
public enum Change: Hashable, Sendable {
    /// Adds an event with this title.
    case addEvent(String, TypedChanges, calendar: String? = nil)
    case edit(Target, TypedChanges)
    /// Replaces a series by another version of itself, unless someone has changed it since it was read.
    case replace(EventSeries, with: EventSeries)
    /// Deletes occurrences of an event. If the target is a to-do, it deletes that.
    case delete(Target)
    /// Records the answer of the attendee with this address, which the store then knows as its owner's.
    case answer(Target, Participant.Answer, address: String)
    /// Makes the owner, under this address, the organizer of an event that has attendees and no organizer.
    case organize(String, address: String)

    case addToDo(ToDoChanges, calendar: String? = nil)
    case editToDo(String, ToDoChanges)
    /// Finishes a to-do. One that repeats moves on to its next due date.
    case completeToDo(String)
    case reopenToDo(String)
    case deleteToDo(String)

    /// Moves a whole series or a to-do, which keeps its ID.
    case move(String, calendar: String)
    /// Brings an item back from the trash: into the calendar that it was in, unless another is given.
    case restore(String, calendar: String? = nil)

    case createCalendar(String)
    case renameCalendar(String, to: String)
    /// With `nil`, the calendar has its file's colour again.
    case setColor(CalendarColor?, calendar: String)
    case removeCalendar(String)

    /// Takes back the last step. Like the next two, it cannot be combined with other changes.
    case undo
    case redo
    /// Erases the deleted items and the undo history for good.
    case emptyTrash
}

extension Change {
    /// An event, and which of its occurrences are meant.
    public struct Target: Hashable, Sendable {
        enum Place: Hashable, Sendable {
            case occurrence(Occurrence)
            case day(Day, secondOfDay: Int?)
            case days(ClosedRange<Day>)
        }

        /// The event's ID, the start of that, or its `UID`.
        public let id: String
        /// An event that does not repeat needs none, and nor does an answer.
        public let scope: EditScope?
        let place: Place?

        /// The occurrence that shows on `day`, or with `nil` the whole event.
        ///
        /// `secondOfDay` is its start, which tells it from others on that day.
        public init(_ id: String, on day: Day? = nil, secondOfDay: Int? = nil, scope: EditScope? = nil) {
            self.id = id
            self.scope = scope
            place = day.map { .day($0, secondOfDay: secondOfDay) }
        }

        /// An occurrence that is on the screen. The change is refused if that has been changed since.
        public init(_ occurrence: Occurrence, scope: EditScope? = nil) {
            id = occurrence.seriesID
            self.scope = scope
            place = .occurrence(occurrence)
        }

        /// Each occurrence that starts on one of `days`. It is only for deleting.
        public init(_ id: String, during days: ClosedRange<Day>) {
            self.id = id
            scope = .this
            place = .days(days)
        }

        /// The one occurrence that it names, or `nil` if it names the whole event.
        public func occurrence(of series: EventSeries, in zone: Zone) throws(EventError) -> Occurrence? {
            switch place {
            case nil: return nil
            case .occurrence(let occurrence): return occurrence
            case .day(let day, let second): return try series.occurrence(on: day, secondOfDay: second, in: zone)
            case .days: throw EventError(.invalidEdit, "several days at once can only be deleted; name one day")
            }
        }
    }
}

/// Who makes a ``Change``, and how.
public struct ChangeOptions: Hashable, Sendable {
    /// The zone of the person who makes the change.
    public var zone: Zone
    /// Whether only to work out the effect, and save nothing.
    public var isDryRun: Bool
    /// Whether to go ahead where a change would be refused with an error that ``EventError/canBeForced``.
    public var forces: Bool
    /// The calendars in which an ID is looked for. With none, all.
    public var calendars: Set<String> = []
    /// Where a new event goes that names no calendar.
    ///
    /// With `nil` it goes to its account's default calendar, or else to the only synced one that takes it, or else to
    /// `default`.
    public var eventCalendar: String?
    /// Where a new to-do goes that names no calendar. With `nil` it goes where an event would.
    public var toDoCalendar: String?
    /// How long before an invitation its guest is reminded, if they accept it and have given it no alarm.
    public var alarm: EventDuration?

    /// Options for someone in `zone`.
    public init(zone: Zone, isDryRun: Bool = false, forces: Bool = false) {
        self.zone = zone
        self.isDryRun = isDryRun
        self.forces = forces
    }
}
