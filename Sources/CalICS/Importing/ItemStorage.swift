/// What an import needs of the place that it goes to: memory or a store.
package protocol ItemStorage {
    /// An item in the form in which it is kept. Making it is work that any core can do.
    associatedtype Prepared: Sendable

    func header(named name: String) throws -> CalendarHeader?
    mutating func save(_ header: CalendarHeader) throws

    /// The calendars that hold `uid`, by name, each with the fingerprint of the text that its item came from.
    func holders(of uid: String) throws -> [(calendar: String, fingerprint: Int?)]
    func item(uid: String, in calendar: String) throws -> CalendarItem?
    func uids(in calendar: String) throws -> [String]

    static func prepare(_ item: CalendarItem) -> Prepared
    /// Adds an item or replaces the one with its `UID`, which then keeps its ID. The calendar is made if needed.
    mutating func put(_ item: Prepared, in calendar: String, fingerprint: Int?, isNew: Bool) throws
    mutating func remove(uid: String, from calendar: String) throws
}
