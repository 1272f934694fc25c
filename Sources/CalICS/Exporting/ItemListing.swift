import CalDates
import CalEvents

/// The contents of memory or of a store, which do not change while they are listed.
package protocol ItemListing {
    func headers() throws -> [CalendarHeader]
    func forEachSummary(of selection: ItemSelection, _ body: (ItemSummary) throws -> Void) throws
    /// In order of `UID`.
    func forEachItem(of selection: ItemSelection, _ body: (ListedItem) throws -> Void) throws

    func summary(of item: ListedItem) throws -> ItemSummary
    func whole(_ item: ListedItem) throws -> CalendarItem
}

/// Which items to list.
package struct ItemSelection {
    /// Empty for all calendars.
    let calendars: Set<String>
    /// `nil` for all items.
    package var ids: Set<String>?

    package init(calendars: Set<String>, ids: Set<String>?) {
        self.calendars = calendars
        self.ids = ids
    }

    package func includes(id: @autoclosure () -> String, calendar: String) -> Bool {
        includes(calendar: calendar) && ids?.contains(id()) != false
    }

    func includes(calendar: String) -> Bool {
        calendars.isEmpty || calendars.contains(calendar)
    }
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

/// An item's text, which is nearly always all that an export needs. Its listing gives the rest.
package struct ListedItem {
    package let uid: String
    package let calendar: String
    let text: [UInt8]

    package init(uid: String, calendar: String, text: [UInt8]) {
        self.uid = uid
        self.calendar = calendar
        self.text = text
    }
}
