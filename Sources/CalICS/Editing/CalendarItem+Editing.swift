import CalEvents
import CalSupport
import Foundation

extension CalendarItem {
    /// The item with the events of an edited series. Only the lines that differ are written anew.
    package func replacingEvents(with series: EventSeries, at now: Date) throws(ICSError) -> CalendarItem {
        let ready = series.mapEvents { event in
            var event = event
            event.uid = uid
            if event.stamp == nil, !event.source.isUndated {
                event.stamp = event.lastModified ?? now
            }
            leaveOutAttachments(of: series.main, from: &event)
            return event
        }
        let written = try EventWriter.rewritten(ready, replacing: events).map { ComponentReading(.event($0)) }

        let latest = Ranking(held: [], incoming: written, newStamps: .taken).winners
        var item = CalendarItem(uid: uid, components: latest.inExportOrder())
        item.others = others
        return try edited(to: item)
    }

    /// Keeps an override that an edit has just made from copying its series' large attachments.
    private func leaveOutAttachments(of main: Event?, from event: inout Event) {
        guard let main, event.recurrenceID != nil else { return }
        let isLarge = { (property: EventProperty) in
            LargeAttachments.includes(name: property.name, value: property.value)
        }
        guard event.otherProperties.contains(where: isLarge), event.source.bytes == main.source.bytes else { return }

        event.otherProperties.removeAll { isLarge($0) && main.otherProperties.contains($0) }
    }
}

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

extension HeldItem {
    package var toDo: ToDo? { item.toDo(id: id, calendar: calendar) }
}
