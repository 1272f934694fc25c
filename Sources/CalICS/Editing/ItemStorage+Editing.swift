import CalEvents
import Foundation

extension ItemStorage {
    /// Makes `series` the events of its `UID` in its calendar.
    ///
    /// - Parameters:
    ///   - series: The series.
    ///   - stored: How its calendar holds that `UID`, or `nil` if it does not.
    ///   - now: The stamp for an event that has none.
    /// - Returns: The series as it reads back from its new text.
    package mutating func save(_ series: EventSeries, over stored: HeldItem?, at now: Date) throws -> EventSeries {
        let before = stored?.item ?? CalendarItem(uid: series.uid)
        let item = try before.replacingEvents(with: series, at: now)
        let id = try replace(stored, with: item, in: series.calendar)
        return item.series(id: id ?? series.id, calendar: series.calendar) ?? series
    }

    /// Removes an item's events. Its other components stay.
    package mutating func removeEvents(of stored: HeldItem) throws {
        var item = CalendarItem(uid: stored.item.uid)
        item.others = stored.item.others
        _ = try replace(stored, with: item, in: stored.calendar)
    }

    /// Returns the item's ID, unless nothing is left of it.
    package mutating func replace(_ stored: HeldItem?, with item: CalendarItem, in calendar: String) throws -> String? {
        guard item.componentCount > 0 else {
            try remove(uid: item.uid, from: calendar)
            return nil
        }
        if let stored, stored.item.isIdentical(to: item) {
            return stored.id
        }
        return try put(Self.prepare(item), in: calendar, fingerprint: nil, isNew: stored == nil)
    }
}
