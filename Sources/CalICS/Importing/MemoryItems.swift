import CalDates
import CalEvents
import CalSupport

/// Calendars and their items in memory: what an ``ICSFile`` holds.
struct MemoryItems: Sendable {
    /// A class, so that the many arrays and tables that hold one copy a pointer.
    final class Prepared: Sendable {
        let item: CalendarItem
        let span: ClosedRange<Day>?

        init(_ item: CalendarItem) {
            self.item = item
            span = item.series(id: "", calendar: "")?.span
        }
    }

    struct Entry: Sendable {
        let id: String
        let calendar: String
        let content: Prepared

        var series: EventSeries? { content.item.series(id: id, calendar: calendar) }

        var summary: ItemSummary {
            ItemSummary(id: id, calendar: calendar, days: content.span, usage: content.item.usage)
        }
    }

    private var headersByName: [String: CalendarHeader] = [:]
    /// By the bytes of the `UID`, which strings would compare too loosely.
    private var entriesByUID: [[UInt8]: [Entry]] = [:]
    private var ids: Set<String> = []

    var entries: some Collection<Entry> { entriesByUID.values.joined() }

    private func entry(uid: String, in calendar: String) -> Entry? {
        entriesByUID[Array(uid.utf8)]?.first { $0.calendar == calendar }
    }

    private func unusedID(uid: String, calendar: String) -> String {
        var attempt = 0
        while true {
            let id = EventSeries.shortID(uid: uid, calendar: calendar, attempt: attempt)
            guard ids.contains(id) else { return id }
            attempt += 1
        }
    }
}

extension MemoryItems: ItemStorage {
    func header(named name: String) -> CalendarHeader? {
        headersByName[name]
    }

    mutating func save(_ header: CalendarHeader) {
        headersByName[header.name] = header
    }

    // Files are imported into memory once, while it is empty, so an import has no earlier state to ask about.
    func calendars(onceNamed _: Set<String>) -> [String: String] { [:] }
    func removeIfEmpty(calendar _: String) {}
    var owner: OwnAddresses { OwnAddresses() }
    func likenesses() -> Likenesses { Likenesses() }

    func hasItems() -> Bool {
        !ids.isEmpty
    }

    func holders(of uid: String) -> [Holder] {
        let copies = entriesByUID[Array(uid.utf8)] ?? []
        return copies.map { Holder(calendar: $0.calendar, fingerprint: nil) }
    }

    func item(uid: String, in calendar: String) -> HeldItem? {
        guard let entry = entry(uid: uid, in: calendar) else { return nil }
        return HeldItem(id: entry.id, calendar: calendar, item: entry.content.item)
    }

    func forEachUID(in calendars: Set<String>, _ body: (String, String) -> Void) {
        for entry in entries where calendars.contains(entry.calendar) {
            body(entry.content.item.uid, entry.calendar)
        }
    }

    static func prepare(_ item: CalendarItem) -> Prepared {
        Prepared(item)
    }

    mutating func put(_ content: Prepared, in calendar: String, fingerprint: Int?, isNew: Bool) -> String {
        let uid = content.item.uid
        var keptID: String?
        if !isNew {
            keptID = entry(uid: uid, in: calendar)?.id
            remove(uid: uid, from: calendar)
        }

        let id = keptID ?? unusedID(uid: uid, calendar: calendar)
        ids.insert(id)
        entriesByUID[Array(uid.utf8), default: []].append(Entry(id: id, calendar: calendar, content: content))

        if headersByName[calendar] == nil {
            save(CalendarHeader(name: calendar))
        }
        return id
    }

    /// Files in memory are read only once, so there is nothing to spare.
    func setFingerprint(_: Int, uid _: String, in _: String) {}

    mutating func remove(uid: String, from calendar: String) {
        guard let id = entry(uid: uid, in: calendar)?.id else { return }
        ids.remove(id)
        entriesByUID[Array(uid.utf8)]?.removeAll { $0.id == id }
    }
}

extension MemoryItems: ItemListing {
    func headers() -> [CalendarHeader] {
        headersByName.values.sorted { $0.name < $1.name }
    }

    func forEachSummary(of selection: ItemSelection, _ body: (ItemSummary) throws -> Void) rethrows {
        for entry in entries where selection.includes(id: entry.id, calendar: entry.calendar) {
            try body(entry.summary)
        }
    }

    func forEachItem(of selection: ItemSelection, _ body: (ListedItem) throws -> Void) rethrows {
        let inOrder = entriesByUID.sorted { $0.key.lexicographicallyPrecedes($1.key) }.flatMap(\.value)
        for entry in inOrder where selection.includes(id: entry.id, calendar: entry.calendar) {
            let item = entry.content.item
            try body(ListedItem(uid: item.uid, calendar: entry.calendar, text: item.sources.flatMap(\.bytes)))
        }
    }

    func summary(of item: ListedItem) throws -> ItemSummary {
        try entry(of: item).summary
    }

    func whole(_ item: ListedItem) throws -> CalendarItem {
        try entry(of: item).content.item
    }

    private func entry(of item: ListedItem) throws(ICSError) -> Entry {
        guard let entry = entry(uid: item.uid, in: item.calendar) else {
            throw ICSError(.unwritableEvent, "the event \(item.uid.quoted) is not in the file")
        }
        return entry
    }
}
