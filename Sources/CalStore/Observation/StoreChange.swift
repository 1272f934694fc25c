import CalDates

/// What has changed in a store since its observer last heard: one change, or several that came in a row.
///
/// If ``affectsEverything``, the other properties are incomplete. ``affects(_:)`` and the other flags allow for that.
public struct StoreChange: Hashable, Sendable {
    /// What made a change.
    public enum Origin: Hashable, Sendable {
        /// An edit of an event, a to-do or a calendar, or a redo.
        case edit
        /// An import.
        case `import`
        /// An undo.
        case undo
        /// A sync.
        case sync
    }

    /// The most versions of events and to-dos that one value describes. An edit has two: before and after.
    public static let detailLimit: Int = 1000

    static let everything: StoreChange = StoreChange(
        affectsCalendarList: true, affectsToDos: true, affectsEverything: true)

    /// What made the changes, as far as the store still knows.
    public internal(set) var origins: Set<Origin> = []
    /// The names of the calendars that changed or whose contents did. A renamed one is there under both.
    public internal(set) var calendars: Set<String> = []
    /// The IDs of the series and to-dos that were added, changed or removed.
    public internal(set) var ids: Set<String> = []
    /// Where the changed series were or now are, for a viewer in any zone: stretches in order, which do not touch.
    ///
    /// Each series counts from its first day to its last, with a margin for zones.
    public internal(set) var days: [ClosedRange<Day>] = []
    /// Whether a calendar was made, removed, renamed or given other properties, such as a colour.
    public internal(set) var affectsCalendarList: Bool = false
    /// Whether a to-do may show differently.
    public internal(set) var affectsToDos: Bool = false
    /// Whether all must be read again.
    ///
    /// That is so when the store was made, removed, restored, repaired or upgraded, when its history no longer reaches
    /// back far enough, and past ``detailLimit``.
    public internal(set) var affectsEverything: Bool = false

    /// Whether an agenda or the marks of these days may show differently.
    public func affects(_ days: ClosedRange<Day>) -> Bool {
        affectsCalendarList || self.days.contains { $0.overlaps(days) }
    }
}

extension StoreChange.Origin {
    init(_ origin: ChangeOrigin) {
        switch origin {
        case .edit: self = .edit
        case .import, .stamps: self = .import
        case .undo: self = .undo
        case .remote: self = .sync
        }
    }
}
