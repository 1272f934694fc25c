import CalDates
import CalEvents

/// The contents of memory or of a store, which do not change while they are listed.
package protocol ItemListing {
    func headers() throws -> [CalendarHeader]
    func forEachSummary(_ body: (ItemSummary) throws -> Void) throws
    /// In order of `UID`.
    func forEachItem(where isWanted: (ItemSummary) -> Bool, _ body: (ListedItem) throws -> Void) throws
}

/// What an export needs to know of an item before it writes the first byte.
package struct ItemSummary {
    package let id: String
    package let calendar: String
    /// The days that its events can touch, if it has events.
    package let days: ClosedRange<Day>?
    package let usage: ZoneUsage

    package init(id: String, calendar: String, days: ClosedRange<Day>?, usage: ZoneUsage) {
        self.id = id
        self.calendar = calendar
        self.days = days
        self.usage = usage
    }

    /// Whether only its text can tell on which days it uses its zones.
    var hasUndatedZones: Bool { days == nil && !usage.isEmpty }
}

/// An item's text, which is nearly always all that an export needs, and a way to get the rest.
package struct ListedItem {
    let summary: ItemSummary
    let uid: String
    let text: [UInt8]
    let load: () throws -> CalendarItem

    package init(_ summary: ItemSummary, uid: String, text: [UInt8], load: @escaping () throws -> CalendarItem) {
        self.summary = summary
        self.uid = uid
        self.text = text
        self.load = load
    }
}
