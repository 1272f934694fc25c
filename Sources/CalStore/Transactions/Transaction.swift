import CalDates
import CalEvents
import CalICS
import CalSupport
import Foundation

/// One change to a store while it is being made. It joins the history, unless it changes nothing.
struct Transaction {
    /// An item's row among the derived tables.
    struct CurrentItem {
        let revision: Int
        let shortID: String
        let eventCount: Int
    }

    var snapshot: Snapshot
    let sequence: Int
    /// A dry run reads and works out all that a change does, but writes nothing.
    let isDryRun: Bool
    /// What `undo` will call it.
    var label = ""
    var origin: ChangeOrigin
    let now: Date
    /// A redo is the one step after which other undos can still be redone.
    var isRedo = false
    var hasChangedAnything = false
    var hasChangedACalendar = false

    private let readOnlyCalendars: Set<Int>
    private let firstRevision: Int
    private var nextRevision: Int
    /// By the calendar's ID. They are added up at the end, which spares an import a write for each item.
    private var eventCountDifferences: [Int: Int] = [:]

    var tables: Tables { snapshot.tables }
    var connection: Connection { snapshot.connection }
    /// The change as far as it has come.
    var record: ChangeRecord {
        ChangeRecord(
            sequence: sequence, origin: origin, label: label, time: Instant(now),
            revisions: firstRevision..<nextRevision)
    }
    /// The revision that was inserted last.
    var latestRevision: Int { nextRevision - 1 }

    init(_ snapshot: Snapshot, origin: ChangeOrigin, at now: Date, isDryRun: Bool) throws {
        self.snapshot = snapshot
        self.origin = origin
        self.now = now
        self.isDryRun = isDryRun
        sequence = try snapshot.tables.changes.nextSequence()
        firstRevision = try snapshot.tables.changes.nextRevision()
        nextRevision = firstRevision
        readOnlyCalendars = Set(try snapshot.connection.integers("SELECT calendar FROM link WHERE is_read_only"))
    }

    mutating func finish() throws {
        guard hasChangedAnything else { return }

        try updateDerivedTables()
        try tables.trash.update(after: record, at: Instant(now))
        try History(tables: tables).record(record, isRedo: isRedo)
    }

    /// Writes what has been gathered so far. A read inside the transaction needs that first.
    mutating func updateDerivedTables() throws {
        try tables.derived.finishChanges(addingToEventCounts: eventCountDifferences)
        eventCountDifferences = [:]
    }

    func currentItem(uid: String, calendar: Int?) throws -> CurrentItem? {
        let query = "SELECT revision, short_id, event_count FROM item WHERE uid = ? AND calendar = ?"
        return try connection.row(query, .text(uid), .integer(calendar), map: CurrentItem.init)
    }

    func currentItems(inCalendar calendar: Int) throws -> [CurrentItem] {
        let query = "SELECT revision, short_id, event_count FROM item WHERE calendar = ?"
        return try connection.rows(query, .integer(calendar), map: CurrentItem.init)
    }

    /// Adds the revision of an item that has no current one, and returns its ID: `preferredID`, if that is free.
    @discardableResult
    mutating func insert(_ item: PreparedItem, calendar: Int, preferredID: String?, fingerprint: Int? = nil) throws
        -> String
    {
        let calendarName = try snapshot.calendarName(calendar)
        func identity(attempt: Int) -> ItemIdentity {
            let kept = attempt == 0 ? preferredID : nil
            let id = kept ?? EventSeries.shortID(uid: item.uid, calendar: calendarName, attempt: attempt)
            return ItemIdentity(calendar: calendar, uid: item.uid, shortID: id)
        }

        var attempt = 0
        var chosen = identity(attempt: attempt)
        while try !tables.derived.insert(item.derivation, of: chosen, revision: nextRevision, fingerprint: fingerprint)
        {
            attempt += 1
            chosen = identity(attempt: attempt)
        }

        try tables.revisions.insert(item.text, of: chosen, id: nextRevision)
        try tables.zones.save(item.text.definedZones)
        nextRevision += 1
        eventCountDifferences[calendar, default: 0] += item.derivation.eventCount
        hasChangedAnything = true
        return chosen.shortID
    }

    mutating func retire(_ item: CurrentItem, calendar: Int) throws {
        try tables.revisions.retire(item.revision, by: sequence)
        try tables.derived.removeItem(revision: item.revision)
        eventCountDifferences[calendar, default: 0] -= item.eventCount
        hasChangedAnything = true
    }

    /// Only its remote may change a read-only calendar.
    func requireWritable(_ name: String) throws(StoreError) {
        guard origin.isStep, let id = snapshot.calendarIDs[name], readOnlyCalendars.contains(id) else { return }
        throw StoreError(
            .readOnly, path: connection.path,
            "the calendar \(name.quoted) is read-only, so nothing was changed; choose another calendar")
    }
}

extension Transaction: ItemStorage {
    func header(named name: String) throws -> CalendarHeader? {
        try snapshot.currentRevision(ofCalendar: snapshot.calendarIDs[name])?.header
    }

    mutating func save(_ header: CalendarHeader) throws {
        guard !isDryRun else { return }
        try save(header, asCalendar: snapshot.calendarIDs[header.name] ?? newCalendarID())
    }

    func calendars(onceNamed names: Set<String>) throws -> [String: String] {
        let unknownNames = names.filter { snapshot.calendarIDs[$0] == nil }
        guard !unknownNames.isEmpty else { return [:] }

        var currentNames: [String: String] = [:]
        let calendars = try snapshot.calendarNames.keys.compactMap(snapshot.currentRevision(ofCalendar:))
        for calendar in calendars.sorted(by: { $0.id < $1.id }) {
            for name in calendar.header.formerNames where unknownNames.contains(name) {
                currentNames[name] = calendar.header.name
            }
        }
        return currentNames
    }

    mutating func removeIfEmpty(calendar name: String) throws {
        guard !isDryRun, let id = snapshot.calendarIDs[name], try currentItems(inCalendar: id).isEmpty else { return }

        // A calendar that has a remote must stay, or the deletion of its last item would never be sent.
        guard try tables.remotes.nameOfRemote(ofCalendar: id) == nil else { return }
        try removeCalendar(name)
    }

    var owner: OwnAddresses { snapshot.owner }

    func calendarsByDuplicateKey() throws -> [Int: [String]] {
        var calendars: [Int: [String]] = [:]
        try connection.run("SELECT duplicate_key, calendar FROM item WHERE duplicate_key IS NOT NULL") { row in
            calendars[row.integer(0), default: []].append(try snapshot.calendarName(row.integer(1)))
        }
        return calendars
    }

    func hasItems() throws -> Bool {
        try connection.integer("SELECT EXISTS (SELECT 1 FROM item)") != 0
    }

    func hasDeleted(uid: String) throws -> Bool {
        let query = "SELECT 1 FROM trash WHERE uid = ?1 UNION ALL SELECT 1 FROM invitation WHERE uid = ?1"
        return try connection.integer(query, .text(uid)) != 0
    }

    func holders(of uid: String) throws -> [Holder] {
        try connection.rows("SELECT calendar, fingerprint FROM item WHERE uid = ?", .text(uid)) { row in
            Holder(calendar: try snapshot.calendarName(row.integer(0)), fingerprint: row.optionalInteger(1))
        }
    }

    func item(uid: String, in calendar: String) throws -> HeldItem? {
        guard let current = try currentItem(uid: uid, calendar: snapshot.calendarIDs[calendar]) else { return nil }
        return try snapshot.wholeItem(inRevision: current.revision)
    }

    func laterHalves(of uid: String) throws -> [HeldItem] {
        let query = "SELECT revision FROM item WHERE uid > ?1 AND uid < ?1 || ':' AND uid != ?2"
        return try connection.integers(query, .text(SplitUID(uid).prefix), .text(uid)).map(snapshot.wholeItem)
    }

    func uids(in calendars: Set<String>) throws -> [(uid: String, calendar: String)] {
        let names = snapshot.calendarNames.filter { calendars.contains($0.value) }
        var uids: [(uid: String, calendar: String)] = []
        try connection.run("SELECT uid, calendar FROM item") { row in
            if let name = names[row.integer(1)] {
                uids.append((row.text(0), name))
            }
        }
        return uids
    }

    static func prepare(_ item: CalendarItem) -> PreparedItem {
        PreparedItem(item)
    }

    mutating func put(_ item: PreparedItem, in calendar: String, fingerprint: Int?, isNew: Bool) throws -> String {
        try requireWritable(calendar)

        let replaced = isNew ? nil : try currentItem(uid: item.uid, calendar: snapshot.calendarIDs[calendar])
        guard !isDryRun else { return replaced?.shortID ?? EventSeries.shortID(uid: item.uid, calendar: calendar) }

        let calendarID = try calendarID(creating: calendar)
        if let replaced {
            try retire(replaced, calendar: calendarID)
        }
        return try insert(item, calendar: calendarID, preferredID: replaced?.shortID, fingerprint: fingerprint)
    }

    func setFingerprint(_ fingerprint: Int, uid: String, in calendar: String) throws {
        guard !isDryRun else { return }
        try connection.run(
            "UPDATE item SET fingerprint = ? WHERE uid = ? AND calendar = ?",
            .integer(fingerprint), .text(uid), .integer(snapshot.calendarIDs[calendar]))
    }

    mutating func remove(uid: String, from calendar: String) throws {
        try requireWritable(calendar)
        guard !isDryRun, let id = snapshot.calendarIDs[calendar], let item = try currentItem(uid: uid, calendar: id)
        else { return }
        try retire(item, calendar: id)
    }
}

extension Transaction.CurrentItem {
    fileprivate init(_ row: Row) {
        self.init(revision: row.integer(0), shortID: row.text(1), eventCount: row.integer(2).limited(to: 1 << 32))
    }
}
