import CalICS
import CalStore

/// Keeps the owner's side of each conflict of a calendar until it is resolved.
struct OpenConflicts {
    /// The two versions of a stored conflict, which differ in just the properties at stake.
    struct Versions {
        let theirs: CalendarItem
        let mine: CalendarItem

        /// The item as it is now, but with the owner's values. One that was deleted meanwhile comes back.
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

        var mine = conflict.mine
        var properties = conflict.properties
        if let earlier = try table.conflict(uid: result.item.uid) {
            let withEarlierValues = try versions(in: earlier).choosingMine(in: result.item)
            mine = try ThreeWayMerge(base: result.item, mine: withEarlierValues, theirs: conflict.mine).item
            properties.formUnion(earlier.properties)
        }

        let writer = ItemFileWriter(zones: store.zones)
        try table.save(
            ConflictRecord(
                uid: result.item.uid, properties: properties.sorted(),
                theirs: writer.file(of: result.item, replacing: nil), mine: writer.file(of: mine, replacing: nil)))
    }

    /// A conflict is over once the item has the owner's values, whoever has put them there.
    func dropIfSettled(by item: CalendarItem) throws {
        guard let record = try table.conflict(uid: item.uid) else { return }
        if try versions(in: record).choosingMine(in: item).saysSame(as: item) {
            try table.remove(uid: item.uid)
        }
    }
}
