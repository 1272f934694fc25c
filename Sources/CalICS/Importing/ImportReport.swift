/// What became of the components in an import. A series with one override counts as two.
public struct ImportReport: Hashable, Codable, Sendable {
    /// Those that were new.
    public var added: Int = 0
    /// Those that replaced an older version.
    public var updated: Int = 0
    /// Those that were there already.
    public var unchanged: Int = 0
    /// Those that were left, because a newer version is known.
    public var stale: Int = 0
    /// Those that could not be read. Each has a warning.
    public var skipped: Int = 0
    /// Those that ``ImportOptions/replaces`` took out, and overrides that a newer export of their series lacks.
    public var removed: Int = 0
    /// How many events were read, whatever became of them.
    public var eventCount: Int = 0
    /// How many to-dos were read, whatever became of them. It is not encoded.
    public var toDoCount: Int = 0
    /// The calendars that the components went to.
    public var calendars: [String] = []
    /// What is wrong in the files, in order.
    public var warnings: [ICSWarning] = []

    /// What the messages among the files have done. It is not encoded.
    public var news: [ImportNews] = []

    private enum CodingKeys: String, CodingKey {
        case added, updated, unchanged, stale, skipped, removed, eventCount, calendars, warnings
    }

    package init() {}

    /// Counts a component as read, if it is an event or a to-do.
    mutating func count(_ entry: Outline.Entry) {
        if entry.isEvent {
            eventCount += 1
        } else if entry.isToDo {
            toDoCount += 1
        }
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
        if !other.warnings.isEmpty {
            warnings += other.warnings
        }
        if !other.news.isEmpty {
            news += other.news
        }
    }
}
