import CalEvents

/// What imports and edits need of the place that holds items: memory or a store.
package protocol ItemStorage {
    /// An item in the form in which it is kept. Making it is work that any core can do.
    associatedtype Prepared: Sendable

    func header(named name: String) throws -> CalendarHeader?
    mutating func save(_ header: CalendarHeader) throws
    /// For those of `names` that no calendar has, what the calendar is called that was last renamed from it.
    func calendars(onceNamed names: Set<String>) throws -> [String: String]
    /// Removes a calendar if it holds nothing.
    mutating func removeIfEmpty(calendar name: String) throws

    /// Whose calendars they are.
    var owner: OwnAddresses { get }
    /// The calendars of the items, by their likeness. It need not cover what an import has just added.
    func likenesses() throws -> Likenesses

    func hasItems() throws -> Bool
    /// The calendars that hold `uid`.
    func holders(of uid: String) throws -> [Holder]
    func item(uid: String, in calendar: String) throws -> HeldItem?
    func forEachUID(in calendars: Set<String>, _ body: (_ uid: String, _ calendar: String) -> Void) throws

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
    /// Stands for the text that the item came from, if the item is that text and nothing else.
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
