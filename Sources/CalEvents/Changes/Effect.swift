import CalDates
import CalSupport

/// What a ``Change`` has done, or in a dry run would do.
public struct Effect: Hashable, Sendable {
    /// A to-do as it was and as it is. `nil` is for one that was not there, or is gone.
    public struct ToDoChange: Hashable, Sendable {
        /// As it was.
        public let before: ToDo?
        /// As it is.
        public let after: ToDo?

        package init(before: ToDo?, after: ToDo?) {
            self.before = before
            self.after = after
        }
    }

    /// Something that its maker may not expect of a change.
    public enum Warning: Hashable, Sendable {
        /// What was typed is probably a mistake, or came out otherwise. The text names the remedy.
        case doubtfulInput(String)
        /// A new event overlaps these busy occurrences.
        case overlaps([Occurrence])
        /// A calendar was made whose name is nearly that of another.
        case newCalendar(String, resembling: String)
        /// The store has remotes, but this calendar is on none of them.
        case staysLocal(calendar: String)
        /// These people were invited, and are not among the new attendees.
        case uninvited([Participant])
        /// The attendees of the owner's meeting need a new invitation to these series, or a cancellation.
        case attendeesNeedMessage(ids: [String], isCancelled: Bool)
        /// The owner's answer to this series is no longer the one that its organizer may have been sent.
        case organizerNeedsReply(id: String)
        /// With the next sync, the calendar's server will tell the people with these addresses.
        case notifies([String])
    }

    /// So many items are described. A change of more, such as undoing an import, only counts the rest.
    public static let maxItems = 20

    /// What the history calls the step: "the import of work.ics". For an undo or a redo, that of the step concerned.
    public package(set) var label = ""
    /// What has become of each series.
    public package(set) var events: [SeriesEffect] = []
    /// What has become of each to-do.
    public package(set) var toDos: [ToDoChange] = []
    /// How many items the change concerns, described or not.
    public package(set) var itemCount = 0
    /// The new names of calendars, by their old ones.
    public package(set) var renamedCalendars: [String: String] = [:]
    /// The titles of the items that an undo or a redo has left as they are, because someone has changed them since.
    public package(set) var leftBehind: [String] = []
    /// The events that were answered, with the organizer's times and texts. They are what a reply is made for.
    public package(set) var answered: [Event] = []
    /// What to tell the person.
    public package(set) var warnings: [Warning] = []

    package init() {}
}

/// What a change does to the occurrences of one series, for someone in one zone.
public struct SeriesEffect: Hashable, Sendable {
    /// An occurrence as it was and as it is.
    public struct Move: Hashable, Sendable {
        /// As it was.
        public let from: Occurrence
        /// As it is.
        public let to: Occurrence
    }

    /// The series as it was, unless it is new.
    public let before: EventSeries?
    /// The series that take its place: none after a deletion, and two after a split.
    public let after: [EventSeries]
    /// Which occurrences the change was for.
    public internal(set) var scope = EditScope.all
    /// The occurrence that was named, or else the first, as it was.
    public internal(set) var oldOccurrence: Occurrence?
    /// That occurrence as it is, unless it was deleted.
    public internal(set) var newOccurrence: Occurrence?

    /// The occurrences that are new, in order.
    public private(set) var appeared: [Occurrence] = []
    /// Those that are gone.
    public private(set) var disappeared: [Occurrence] = []
    /// Those that have another start or end.
    public private(set) var moved: [Move] = []
    /// Those that differ in something else, as they are now.
    public private(set) var changed: [Occurrence] = []
    /// Whether the lists cover the whole series. They do not if it never ends, or has thousands of occurrences.
    public let isComplete: Bool

    /// Compares two versions of a series.
    package init(before: EventSeries?, after: [EventSeries], in zone: Zone) {
        let sample = OccurrenceSample(before: before, after: after, around: nil, in: zone)
        let hasMoved = sample.isComplete && sample.old.count == sample.new.count && after.count == 1
        self.init(before: before, after: after, sample: sample, movesAll: hasMoved)

        oldOccurrence = before?.nominalOccurrence(in: zone)
        newOccurrence = after.last?.nominalOccurrence(in: zone)
    }

    /// - Parameter movesAll: Whether the instances of the last series of `after` correspond to the old ones by their
    ///   order, and not by their times.
    init(before: EventSeries?, after: [EventSeries], sample: OccurrenceSample, movesAll: Bool) {
        self.before = before
        self.after = after
        isComplete = sample.isComplete

        var oldByInstance = Dictionary(sample.old.map { (sample.instance(of: $0), $0) }) { first, _ in first }
        var unpaired: [Occurrence] = []
        for new in sample.new {
            let goesByOrder = movesAll && new.event.uid == after.last?.uid
            if !goesByOrder, let old = oldByInstance.removeValue(forKey: sample.instance(of: new)) {
                compare(old, new)
            } else {
                unpaired.append(new)
            }
        }

        // A move can take one occurrence over the edge of a sample that is not complete.
        let surplus = abs(oldByInstance.count - unpaired.count)
        let correspond = isComplete ? surplus == 0 : movesAll || (surplus <= 1 && unpaired.count > 1)
        if correspond {
            for (old, new) in zip(sample.inOrderOfInstances(oldByInstance.values), sample.inOrderOfInstances(unpaired))
            {
                compare(old, new)
            }
        } else {
            appeared = unpaired
            disappeared = oldByInstance.values.sorted()
        }
        moved.sort { $0.from < $1.from }
        changed.sort()
    }

    private mutating func compare(_ old: Occurrence, _ new: Occurrence) {
        if old.instants != new.instants || old.isAllDay != new.isAllDay {
            moved.append(Move(from: old, to: new))
        } else if ShownValues(of: old) != ShownValues(of: new) || old.event.alarms != new.event.alarms {
            changed.append(new)
        }
    }
}

/// What a person sees of an occurrence, whichever event or series it comes from.
struct ShownValues: Hashable {
    private let instants: Range<Instant>
    private let isAllDay: Bool
    private let texts: [String?]
    private let categories: [String]
    private let attendees: [Participant]
    private let status: Event.Status?
    private let transparency: Event.Transparency?

    init(of occurrence: Occurrence) {
        let event = occurrence.event
        instants = occurrence.instants
        isAllDay = occurrence.isAllDay
        texts = [event.summary, event.notes, event.location, event.url, occurrence.calendar]
        categories = event.categories
        attendees = event.attendees
        status = event.status
        transparency = event.transparency
    }
}

/// The occurrences of a series before and after a change, on the same days: all of them, if they are not too many.
struct OccurrenceSample {
    private static let maxOccurrences = 10_000
    /// How far a series with no end is followed past its last exception.
    private static let daysAhead = 2 * 366
    /// A series that goes on for longer than this counts as having no end.
    private static let maxDays = 200 * 366

    private(set) var old: [Occurrence] = []
    private(set) var new: [Occurrence] = []
    private(set) var isComplete = true
    private let zone: Zone

    /// - Parameter focus: A day that must be covered, even in a series that has too many occurrences before it.
    init(before: EventSeries?, after: [EventSeries], around focus: Day?, in zone: Zone) {
        self.zone = zone
        let before = before.map { [$0] } ?? []
        let spans = (before + after).map(\.span)
        guard let first = spans.map(\.lowerBound).min(), var last = spans.map(\.upperBound).max() else { return }

        let exceptions = (before + after).flatMap(\.events).flatMap { [$0.start, $0.originalStart] + $0.excludedDates }
        let lastException = exceptions.map(\.wallTime.day).reduce(focus ?? first, max)
        if last - lastException > Self.maxDays || last >= Day.supported.upperBound {
            last = min(last, lastException + Self.daysAhead)
            isComplete = false
        }

        let end = fill(from: before, after, on: first...last)
        if let focus, let end, end <= zone.start(of: focus + 1) {
            _ = fill(from: before, after, on: min(focus - 1, last)...last)
        }
    }

    /// Tells the instances of a series apart, in whichever form their times are written.
    func instance(of occurrence: Occurrence) -> Instant {
        (occurrence.id.instance ?? occurrence.originalStart).instant(for: zone)
    }

    func inOrderOfInstances(_ occurrences: some Collection<Occurrence>) -> [Occurrence] {
        occurrences.map { (instance(of: $0), $0) }.sorted { $0.0 < $1.0 }.map(\.1)
    }

    /// Returns the instant at which both lists were cut, if one was too long.
    private mutating func fill(from before: [EventSeries], _ after: [EventSeries], on days: ClosedRange<Day>)
        -> Instant?
    {
        let expansions = (before + after).map { series in
            SeriesExpander(series, viewer: zone).expand(Window(days, in: zone), limit: Self.maxOccurrences)
        }
        let ends = expansions.filter(\.isIncomplete).map { expansion in
            expansion.occurrences.last?.instants.lowerBound ?? zone.start(of: days.lowerBound)
        }
        let end = ends.min()

        let lists = expansions.map { $0.occurrences.filter { $0.instants.lowerBound < end ?? .endOfTime + .day } }
        old = Array(lists.prefix(before.count).joined())
        new = Array(lists.dropFirst(before.count).joined())
        isComplete = isComplete && end == nil
        return end
    }
}
