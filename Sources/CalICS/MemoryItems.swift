import CalDates
import CalEvents
import CalSupport

/// Calendars and their items in memory: what an ``ICSFile`` holds.
struct MemoryItems: ItemStorage, ItemListing, Sendable {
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
            ItemSummary(id: id, calendar: calendar, firstDay: content.span?.lowerBound, usage: content.item.usage)
        }
    }

    private var headersByName: [String: CalendarHeader] = [:]
    /// By the bytes of the `UID`, which strings would compare too loosely.
    private var entriesByUID: [[UInt8]: [Entry]] = [:]
    private var ids: Set<String> = []

    var entries: some Collection<Entry> { entriesByUID.values.joined() }

    static func prepare(_ item: CalendarItem) -> Prepared { Prepared(item) }

    func headers() -> [CalendarHeader] { headersByName.values.sorted { $0.name < $1.name } }
    func header(named name: String) -> CalendarHeader? { headersByName[name] }
    func item(uid: String, in calendar: String) -> CalendarItem? { entry(uid: uid, in: calendar)?.content.item }
    func uids(in calendar: String) -> [String] { entries.filter { $0.calendar == calendar }.map(\.content.item.uid) }

    func entry(uid: String, in calendar: String) -> Entry? {
        entriesByUID[Array(uid.utf8)]?.first { $0.calendar == calendar }
    }

    func holders(of uid: String) -> [(calendar: String, fingerprint: Int?)] {
        entriesByUID[Array(uid.utf8)]?.map { ($0.calendar, nil) } ?? []
    }

    mutating func save(_ header: CalendarHeader) {
        headersByName[header.name] = header
    }

    mutating func put(_ content: Prepared, in calendar: String, fingerprint: Int?, isNew: Bool) {
        let uid = content.item.uid
        var id = isNew ? nil : entry(uid: uid, in: calendar)?.id
        if id != nil { remove(uid: uid, from: calendar) }
        var attempt = 0
        while id.map({ !ids.insert($0).inserted }) ?? true {
            id = EventSeries.shortID(uid: uid, calendar: calendar, attempt: attempt)
            attempt += 1
        }
        entriesByUID[Array(uid.utf8), default: []].append(Entry(id: id ?? "", calendar: calendar, content: content))
        if headersByName[calendar] == nil { save(CalendarHeader(name: calendar)) }
    }

    mutating func remove(uid: String, from calendar: String) {
        guard let id = entry(uid: uid, in: calendar)?.id else { return }
        ids.remove(id)
        entriesByUID[Array(uid.utf8)]?.removeAll { $0.id == id }
    }

    func forEachSummary(_ body: (ItemSummary) throws -> Void) rethrows {
        for entry in entries { try body(entry.summary) }
    }

    func forEachItem(where isWanted: (ItemSummary) -> Bool, _ body: (ListedItem) throws -> Void) rethrows {
        for entry in entriesByUID.sorted(by: { $0.key.lexicographicallyPrecedes($1.key) }).flatMap(\.value) {
            let (item, summary) = (entry.content.item, entry.summary)
            guard isWanted(summary) else { continue }
            try body(ListedItem(summary, uid: item.uid, text: item.sources.flatMap(\.bytes)) { item })
        }
    }
}

extension ItemStorage {
    /// Makes `series` the events of its `UID` in its calendar, or removes them if it has none.
    package mutating func replaceEvents(uid: String, in calendar: String, with series: EventSeries?) throws {
        let stored = try item(uid: uid, in: calendar)
        let item = try (stored ?? CalendarItem(uid: uid)).replacingEvents(with: series)
        if item.componentCount == 0 {
            try remove(uid: uid, from: calendar)
        } else if stored?.isIdentical(to: item) != true {
            try put(Self.prepare(item), in: calendar, fingerprint: nil, isNew: stored == nil)
        }
    }
}
