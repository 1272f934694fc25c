import CalEvents
import CalICS
import CalStore
import CalSupport

/// An item in which both sides changed a property, and differently. Their value shows, and yours is kept.
public struct SyncConflict: Hashable, Sendable, Identifiable {
    /// Whose values are to count.
    public enum Side: String, Hashable, Sendable {
        case mine
        case theirs
    }

    /// One property, as each side has it.
    public struct Difference: Hashable, Sendable {
        /// The iCalendar name. `DTSTART` stands for the start, the end and the rule.
        public let property: String
        /// The `RECURRENCE-ID` as it is written, if the difference is in one occurrence only.
        public let occurrence: String?
        /// Your value as text, a line for each part. It is empty if you removed the property.
        public let mine: [String]
        /// Their value, likewise.
        public let theirs: [String]
        /// The event that has your value, to show it in a form of your own. It is `nil` for a to-do.
        public let myEvent: Event?
        /// The event that has their value, likewise.
        public let theirEvent: Event?
        /// The to-do that has your value. It is `nil` for an event.
        public let myToDo: ToDo?
        /// The to-do that has their value, likewise.
        public let theirToDo: ToDo?
    }

    /// The item's ID.
    public let id: String
    /// The item's `UID`.
    public let uid: String
    /// The name of its calendar.
    public let calendar: String
    /// Its title, as it shows.
    public let summary: String
    /// The iCalendar names of the properties, in order.
    public let properties: [String]
    /// What choosing ``Side/mine`` would change.
    public let differences: [Difference]
}

/// An open conflict, with all that resolving it takes.
struct StoredConflict {
    let calendar: Int
    let description: SyncConflict
    /// The item as it is now, and as it would be with the user's values.
    let current: CalendarItem
    let mine: CalendarItem
}

extension EventStore {
    /// The open conflict of the item with this ID, start of an ID, or `UID`.
    public func conflict(identifiedBy id: String) throws -> SyncConflict {
        guard let conflict = try readSyncState({ try storedConflict(identifiedBy: id, in: $0) }) else {
            throw Self.noSuchConflict(id)
        }
        return conflict.description
    }

    /// Settles a conflict. Keeping your values is an edit like any other: the next sync sends it, and it can be undone.
    @discardableResult
    public func resolveConflict(_ id: String, keeping side: SyncConflict.Side) throws -> SyncConflict {
        guard exists else { throw Self.noSuchConflict(id) }

        return try changeSyncState(as: .edit) { state in
            let conflict = try storedConflict(identifiedBy: id, in: state)
            if side == .mine, !conflict.mine.saysSame(as: conflict.current) {
                state.setLabel("resolving \(conflict.description.summary.quoted)")
                try state.save(conflict.mine.succeeding(conflict.current), in: conflict.calendar)
            }

            try state.conflicts(in: conflict.calendar).remove(uid: conflict.description.uid)
            return conflict.description
        }
    }

    func storedConflicts(inCalendar calendar: Int, of state: SyncState) throws -> [StoredConflict] {
        guard let name = state.calendarNames[calendar] else { return [] }
        let table = state.conflicts(in: calendar)

        return try table.all().map { record in
            let versions = try OpenConflicts(table, store: self).versions(in: record)
            let held = try state.item(uid: record.uid, in: calendar)
            let current = held?.item ?? CalendarItem(uid: record.uid)
            let mine = try versions.choosingMine(in: current)

            let theirs = held?.item ?? versions.theirs
            var differences = mine.differences(from: theirs).filter { record.properties.contains($0.name) }
            if differences.isEmpty {
                // The occurrence has been deleted since.
                differences = versions.mine.differences(from: versions.theirs).filter {
                    record.properties.contains($0.name)
                }
            }
            let description = SyncConflict(
                id: held?.id ?? EventSeries.shortID(uid: record.uid, calendar: name), uid: record.uid, calendar: name,
                summary: theirs.title, properties: record.properties,
                differences: differences.map {
                    SyncConflict.Difference(
                        property: $0.name, occurrence: $0.occurrence, mine: $0.first, theirs: $0.second,
                        myEvent: $0.firstEvent, theirEvent: $0.secondEvent,
                        myToDo: $0.firstToDo, theirToDo: $0.secondToDo)
                })
            return StoredConflict(calendar: calendar, description: description, current: current, mine: mine)
        }
    }

    private func storedConflict(identifiedBy id: String, in state: SyncState) throws -> StoredConflict {
        let all = try state.calendarNames.keys.flatMap { try storedConflicts(inCalendar: $0, of: state) }
        var matches = all.filter { $0.description.uid == id || $0.description.id == id }
        if matches.isEmpty, !id.isEmpty {
            matches = all.filter { $0.description.id.hasPrefix(id.lowercased()) }
        }

        guard let match = matches.first else { throw Self.noSuchConflict(id) }
        guard matches.count == 1 else {
            let ids = matches.map(\.description.id).sorted().prefix(10)
            throw SyncError(.notFound, "\(id.quoted) fits several conflicts; use \(Array(ids).listed("or"))")
        }
        return match
    }

    private static func noSuchConflict(_ id: String) -> SyncError {
        SyncError(.notFound, "no conflict has the ID \(id.quoted)", remedy: .listConflicts)
    }
}

/// Keeps the user's side of each conflict of a calendar until it is resolved.
struct OpenConflicts {
    /// The two versions of a stored conflict, which differ in just the properties at stake.
    struct Versions {
        let theirs: CalendarItem
        let mine: CalendarItem

        /// The item as it is now, but with the user's values. One that was deleted meanwhile comes back.
        func choosingMine(in current: CalendarItem) throws(ICSError) -> CalendarItem {
            try ThreeWayMerge(base: theirs, mine: current, theirs: mine).item
        }
    }

    private let table: ConflictTable
    private let store: EventStore

    init(_ table: ConflictTable, store: EventStore) {
        self.table = table
        self.store = store
    }

    func versions(in record: ConflictRecord) throws(ICSError) -> Versions {
        let reader = store.itemFileReader
        return Versions(theirs: try reader.item(in: record.theirs), mine: try reader.item(in: record.mine))
    }

    /// Adds a new conflict to any that is open for the item.
    func update(after result: Reconciliation) throws {
        guard let conflict = result.conflict else {
            try dropIfSettled(by: result.item)
            return
        }

        try add(Versions(theirs: result.item, mine: conflict.mine), in: conflict.properties)
    }

    /// Takes the conflict of an item that has moved here.
    func takeOver(uid: String, from other: ConflictTable) throws {
        guard let record = try other.conflict(uid: uid) else { return }
        try other.remove(uid: uid)
        try add(versions(in: record), in: Set(record.properties))
    }

    /// Takes what concerns the occurrences of a new half out of the conflict of the series that it was split off.
    func takeOver(forHalf uid: String, in state: SyncState) throws {
        for earlier in try state.earlierHalves(of: uid) {
            let source = OpenConflicts(state.conflicts(in: earlier.calendar), store: store)
            guard let record = try source.table.conflict(uid: earlier.uid) else { continue }

            let whole = try versions(in: record)
            guard let theirs = try whole.theirs.halves(splittingOff: uid),
                let mine = try whole.mine.halves(splittingOff: uid)
            else { continue }

            try source.table.remove(uid: earlier.uid)
            try source.add(Versions(theirs: theirs.earlier, mine: mine.earlier), in: Set(record.properties))
            try add(Versions(theirs: theirs.later, mine: mine.later), in: Set(record.properties))
        }
    }

    private func add(_ new: Versions, in properties: Set<String>) throws {
        guard !new.mine.saysSame(as: new.theirs) else { return }

        var mine = new.mine
        var properties = properties
        if let earlier = try table.conflict(uid: new.theirs.uid) {
            let withEarlierValues = try versions(in: earlier).choosingMine(in: new.theirs)
            mine = try ThreeWayMerge(base: new.theirs, mine: withEarlierValues, theirs: new.mine).item
            properties.formUnion(earlier.properties)
        }

        let writer = ItemFileWriter(zones: store.zones)
        try table.save(
            ConflictRecord(
                uid: new.theirs.uid, properties: properties.sorted(),
                theirs: writer.file(of: new.theirs, replacing: nil), mine: writer.file(of: mine, replacing: nil)))
    }

    /// A conflict is over once the item has the user's values, whoever has put them there.
    func dropIfSettled(by item: CalendarItem) throws {
        guard let record = try table.conflict(uid: item.uid) else { return }
        if try versions(in: record).choosingMine(in: item).saysSame(as: item) {
            try table.remove(uid: item.uid)
        }
    }
}
