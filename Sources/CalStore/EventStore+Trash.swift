import CalDates
import CalEvents
import CalICS
import CalSupport
import Foundation

/// An event or a to-do that was deleted in the last 30 days. `Change.restore` brings it back.
public struct TrashedItem: Hashable, Sendable, Identifiable {
    /// Who has deleted an item.
    public enum Deleter: String, Hashable, Sendable {
        case you, `import`, sync
    }

    /// The ID that it had.
    public let id: String
    /// What identifies it between programs.
    public let uid: String
    /// The calendar that it was in, which may be gone too.
    public let calendar: String
    /// Its title.
    public let summary: String
    /// When it was deleted.
    public let deleted: Date
    /// Who deleted it.
    public let deleter: Deleter
}

extension EventStore {
    /// The items that were deleted in the last 30 days, the latest first. Single occurrences are not among them.
    public func trash() throws -> [TrashedItem] {
        try read { snapshot in try snapshot.tables.trash.entries(at: Instant(clock())).map(snapshot.trashedItem) } ?? []
    }

    /// Erases the trash and the history. Then the file is written anew, since its free space may hold their text.
    func emptyTrash(isDryRun: Bool) throws -> Effect {
        var effect = Effect()
        effect.itemCount = try read { try $0.tables.trash.entries(at: Instant(clock())).count } ?? 0
        guard exists, !isDryRun else { return effect }

        try withWriteLock { snapshot in
            let tables = snapshot.tables
            try tables.trash.removeAll()
            _ = try History(tables: tables).forget(through: .max, because: "emptying the trash")
            try snapshot.connection.execute(
                """
                DELETE FROM conflict WHERE uid NOT IN (SELECT uid FROM item);
                DELETE FROM invitation WHERE uid NOT IN (SELECT uid FROM item);
                DELETE FROM reminder WHERE uid != '' AND uid NOT IN (SELECT uid FROM item);
                UPDATE agreement SET text = NULL WHERE etag IS NOT NULL AND uid NOT IN (SELECT uid FROM item);
                """)
        }
        WriteTracker.noteChange(to: file.path)

        try file.pool.writing { connection in try connection.commit { try connection.execute("VACUUM") } }
        return effect
    }
}

extension Snapshot {
    fileprivate func trashedItem(_ entry: TrashTable.Entry) throws -> TrashedItem {
        let held = try item(inTrash: entry)
        let deleter: TrashedItem.Deleter =
            switch entry.origin {
            case .edit, .undo: .you
            case .import, .stamps: .import
            case .remote: .sync
            }
        return TrashedItem(
            id: held.id, uid: held.item.uid, calendar: held.calendar, summary: held.title, deleted: Date(entry.time),
            deleter: deleter)
    }

    fileprivate func item(inTrash entry: TrashTable.Entry) throws -> HeldItem {
        let revision = try tables.revisions.revision(entry.revision)
        let calendar = calendarNames[entry.calendar] ?? entry.calendarName
        return HeldItem(id: revision.identity.shortID, calendar: calendar, item: try readAgain(revision))
    }
}

extension Transaction {
    func itemInTrash(_ name: String) throws -> (held: HeldItem, entry: TrashTable.Entry)? {
        let entries = try tables.trash.entries(at: Instant(now), named: name)
        let candidates = try entries.map(snapshot.item(inTrash:))
        let held = try candidates.one(identifiedBy: name)
        return zip(candidates, entries).first { $0.0.id == held?.id }
    }

    /// Brings an item back from the trash, and returns it as it is stored.
    mutating func restoreFromTrash(_ name: String, to calendar: String?) throws -> HeldItem {
        guard let (held, entry) = try itemInTrash(name) else {
            throw EventError(.noSuchEvent, "nothing in the trash has the ID or UID \(name.quoted); its list shows IDs")
        }

        let calendar = try destination(calendar ?? held.calendar, for: held.kind)
        try requireRoom(for: held, in: calendar)
        try tables.trash.remove(entry)

        let id = try insert(PreparedItem(held.item), calendar: calendarID(creating: calendar), preferredID: held.id)
        return HeldItem(id: id, calendar: calendar, item: held.item)
    }
}
