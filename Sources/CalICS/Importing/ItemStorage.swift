import CalDates
import CalEvents

/// What imports and edits need of the place that holds items: memory or a store.
package protocol ItemStorage {
    /// An item in the form in which it is kept. Making it is work that any core can do.
    associatedtype Prepared: Sendable

    func header(named name: String) throws -> CalendarHeader?
    mutating func save(_ header: CalendarHeader) throws
    /// The present name for each of `names` that is only a former name of a calendar.
    func calendars(onceNamed names: Set<String>) throws -> [String: String]
    /// Removes a calendar if it holds nothing.
    mutating func removeIfEmpty(calendar name: String) throws

    /// Whose calendars they are.
    var owner: OwnAddresses { get }
    /// The calendars of the items, by their ``CalendarItem/duplicateKey``.
    func calendarsByDuplicateKey() throws -> [Int: [String]]

    func hasItems() throws -> Bool
    /// Whether the owner has deleted an item with this `UID`, as far as that is remembered.
    func hasDeleted(uid: String) throws -> Bool
    /// The calendars that hold `uid`.
    func holders(of uid: String) throws -> [Holder]
    func item(uid: String, in calendar: String) throws -> HeldItem?
    func uids(in calendars: Set<String>) throws -> [(uid: String, calendar: String)]
    /// The other series, in any calendar, that were split off the same series as the one with `uid`.
    func laterHalves(of uid: String) throws -> [HeldItem]

    static func prepare(_ item: CalendarItem) -> Prepared

    /// Adds an item, or replaces the one with its `UID`, and returns its ID. The calendar is made if needed.
    @discardableResult
    mutating func put(_ item: Prepared, in calendar: String, fingerprint: Int?, isNew: Bool) throws -> String
    /// Notes that an item is just what the text with this fingerprint gives. That is no change to the item.
    mutating func setFingerprint(_ fingerprint: Int, uid: String, in calendar: String) throws
    mutating func remove(uid: String, from calendar: String) throws
}

/// A calendar that holds some `UID`.
package struct Holder {
    package let calendar: String
    /// The hash of the text that the item was imported from, unless anything else has gone into the item.
    package let fingerprint: Int?

    package init(calendar: String, fingerprint: Int?) {
        self.calendar = calendar
        self.fingerprint = fingerprint
    }
}

/// An item and its place.
package struct HeldItem: Sendable {
    package let id: String
    package let calendar: String
    package let item: CalendarItem

    package init(id: String, calendar: String, item: CalendarItem) {
        self.id = id
        self.calendar = calendar
        self.item = item
    }

    package var series: EventSeries? { item.series(id: id, calendar: calendar) }
}

/// Calendars and their items in memory.
struct MemoryItems: Sendable {
    /// An item with the days outside which it has no occurrence.
    struct SpannedItem: Sendable {
        let held: HeldItem
        let span: ClosedRange<Day>?
    }

    private let keepsItems: Bool
    private var headersByName: [String: CalendarHeader] = [:]
    private var ids: Set<String> = []
    /// By the bytes of the `UID`, which strings would compare too loosely.
    private(set) var itemsByUID: [[UInt8]: [SpannedItem]] = [:]

    init(keepsItems: Bool = true) {
        self.keepsItems = keepsItems
    }

    var all: some Collection<SpannedItem> { itemsByUID.values.joined() }

    func headers() -> [CalendarHeader] {
        headersByName.values.sorted { $0.name < $1.name }
    }

    func spannedItem(uid: String, in calendar: String) -> SpannedItem? {
        itemsByUID[Array(uid.utf8)]?.first { $0.held.calendar == calendar }
    }

    private func unusedID(uid: String, calendar: String) -> String {
        var attempt = 0
        while true {
            let id = EventSeries.shortID(uid: uid, calendar: calendar, attempt: attempt)
            if !ids.contains(id) {
                return id
            }
            attempt += 1
        }
    }
}

extension MemoryItems: ItemStorage {
    typealias Prepared = (item: CalendarItem, span: ClosedRange<Day>?)

    // Files are imported into memory once, while it is empty, so an import has no earlier state to ask about.
    var owner: OwnAddresses { OwnAddresses() }
    func hasDeleted(uid: String) -> Bool { false }

    func hasItems() -> Bool { false }
    func holders(of _: String) -> [Holder] { [] }
    func uids(in _: Set<String>) -> [(uid: String, calendar: String)] { [] }
    func laterHalves(of _: String) -> [HeldItem] { [] }
    func calendars(onceNamed _: Set<String>) -> [String: String] { [:] }
    func calendarsByDuplicateKey() -> [Int: [String]] { [:] }
    func removeIfEmpty(calendar _: String) {}
    func setFingerprint(_: Int, uid _: String, in _: String) {}

    func header(named name: String) -> CalendarHeader? {
        headersByName[name]
    }

    mutating func save(_ header: CalendarHeader) {
        headersByName[header.name] = header
    }

    func item(uid: String, in calendar: String) -> HeldItem? {
        spannedItem(uid: uid, in: calendar)?.held
    }

    static func prepare(_ item: CalendarItem) -> Prepared {
        (item, item.series(id: "", calendar: "")?.span)
    }

    mutating func put(_ prepared: Prepared, in calendar: String, fingerprint _: Int?, isNew: Bool) -> String {
        guard keepsItems else { return "" }

        let uid = prepared.item.uid
        let keptID = isNew ? nil : item(uid: uid, in: calendar)?.id
        if !isNew {
            remove(uid: uid, from: calendar)
        }

        let held = HeldItem(
            id: keptID ?? unusedID(uid: uid, calendar: calendar), calendar: calendar, item: prepared.item)
        ids.insert(held.id)
        itemsByUID[Array(uid.utf8), default: []].append(SpannedItem(held: held, span: prepared.span))

        if headersByName[calendar] == nil {
            save(CalendarHeader(name: calendar))
        }
        return held.id
    }

    mutating func remove(uid: String, from calendar: String) {
        guard let id = item(uid: uid, in: calendar)?.id else { return }
        ids.remove(id)
        itemsByUID[Array(uid.utf8)]?.removeAll { $0.held.id == id }
    }
}
