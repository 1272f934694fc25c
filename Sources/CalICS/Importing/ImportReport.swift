import CalDates
import CalEvents

/// What became of the components in an import. A series with one override counts as two.
public struct ImportReport: Hashable, Codable, Sendable {
    /// Those that were new.
    public var added = 0
    /// Those that replaced an older version.
    public var updated = 0
    /// Those that were there already.
    public var unchanged = 0
    /// Those that were left, because a newer version is known.
    public var stale = 0
    /// Those that could not be read. Each has a warning.
    public var skipped = 0
    /// Those that ``ImportOptions/replaces`` took out, and overrides that a newer export of their series lacks.
    public var removed = 0
    /// How many events were read, whatever became of them.
    public var eventCount = 0
    /// How many to-dos were read, whatever became of them. It is not encoded.
    public var toDoCount = 0
    /// The calendars that the components went to.
    public var calendars: [String] = []
    /// What is wrong in the files, in order.
    public var warnings: [ICSWarning] = []

    /// What the messages among the files have done. It is not encoded.
    public var news: [ImportNews] = []
    /// The owner's edits that gave way, because the source has changed the same properties. It is not encoded.
    public var overruledEdits: [OverruledEdit] = []
    /// Those of the ``calendars`` that are on no remote, if the store has any. It is not encoded.
    public var localCalendars: [String] = []

    /// The first series that were there, and that a file other than a message has changed or removed.
    private var replacedSeries: [ReplacedSeries] = []

    private struct ReplacedSeries: Hashable {
        let before: EventSeries
        let after: EventSeries?
    }

    private enum CodingKeys: String, CodingKey {
        case added, updated, unchanged, stale, skipped, removed, eventCount, calendars, warnings
    }

    package init() {}

    /// What has become of the first series that were there before, and that a file has changed or removed.
    ///
    /// What messages have done is in ``news``.
    public func effects(in zone: Zone) -> [SeriesEffect] {
        replacedSeries.map { SeriesEffect(before: $0.before, after: $0.after.map { [$0] } ?? [], in: zone) }
    }

    mutating func note(_ held: HeldItem, becoming item: CalendarItem) {
        guard replacedSeries.count < Effect.maxItems, let before = held.series else { return }
        replacedSeries.append(ReplacedSeries(before: before, after: item.series(id: held.id, calendar: held.calendar)))
    }

    /// Counts a component as read, if it is an event or a to-do.
    mutating func count(_ block: Outline.Block) {
        if block.isEvent {
            eventCount += 1
        } else if block.isToDo {
            toDoCount += 1
        }
    }

    mutating func add(_ counts: MergeCounts) {
        added += counts.added
        updated += counts.updated
        unchanged += counts.unchanged
        stale += counts.stale
        removed += counts.removed
    }

    mutating func add(_ other: ImportReport) {
        added += other.added
        updated += other.updated
        unchanged += other.unchanged
        stale += other.stale
        skipped += other.skipped
        removed += other.removed
        eventCount += other.eventCount
        toDoCount += other.toDoCount
        warnings += other.warnings
        news += other.news
        overruledEdits += other.overruledEdits
    }
}

/// An edit of the owner's that an import has replaced, since the source changed the same properties.
public struct OverruledEdit: Hashable, Sendable {
    /// The `UID` of the event or to-do.
    public let uid: String
    /// Its title.
    public let summary: String
    /// The names of the properties, such as `LOCATION`.
    public let properties: [String]
}
