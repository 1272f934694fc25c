import CalEvents

extension ItemStorage {
    /// Makes `series` the events of `item`, which is how its calendar holds that `UID`, or `nil` if it does not.
    ///
    /// - Returns: The series as it reads back from its new text.
    package mutating func save(_ series: EventSeries, over stored: HeldItem?) throws -> EventSeries {
        let before = stored?.item ?? CalendarItem(uid: series.uid)
        let item = try before.replacingEvents(with: series)
        let id = try replace(stored, with: item, in: series.calendar)
        return item.series(id: id ?? series.id, calendar: series.calendar) ?? series
    }

    /// Adds a series, or replaces the events that have its `UID` in its calendar.
    package mutating func save(_ series: EventSeries) throws -> EventSeries {
        try save(series, over: item(uid: series.uid, in: series.calendar))
    }

    /// Removes an item's events. Its other components stay.
    package mutating func removeEvents(of stored: HeldItem) throws {
        _ = try replace(stored, with: stored.item.replacingEvents(with: nil), in: stored.calendar)
    }

    /// Returns the item's ID, unless nothing is left of it.
    private mutating func replace(_ stored: HeldItem?, with item: CalendarItem, in calendar: String) throws -> String? {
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
