import CalEvents
import CalSupport
import Foundation

extension CalendarItem {
    /// The item with the events of an edited series. Only the lines that differ are written anew.
    package func replacingEvents(with series: EventSeries, at now: Date) throws(ICSError) -> CalendarItem {
        func prepared(_ event: Event) -> Event {
            var event = event
            event.uid = uid
            if event.stamp == nil, !event.source.isUndated {
                event.stamp = event.lastModified ?? now
            }
            leaveOutAttachments(of: series.main, from: &event)
            return event
        }

        var ready = series
        ready.main = series.main.map(prepared)
        ready.overrides = series.overrides.map(prepared)
        let written = try EventWriter.rewritten(ready, replacing: events).map { ComponentReading(.event($0)) }

        let latest = Ranking(held: [], incoming: written, newStamps: .taken).winners
        var item = CalendarItem(uid: uid, components: latest.inExportOrder())
        item.others = others
        guard !item.showsSame(as: self) else { return self }

        try item.requireReadableSize()
        item.markEdited(received: received ?? versions, after: self)
        return item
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

    /// What is stored must come back in from its own export.
    func requireReadableSize() throws(ICSError) {
        let size = sources.reduce(0) { $0 + $1.bytes.count }
        guard size > ICSLimits.seriesBytes else { return }

        let title = events.first?.summary ?? uid
        let limit = "\(ICSLimits.seriesBytes >> 20) MiB"
        throw ICSError(
            .limitExceeded, "\(title.quoted) would have more than \(limit), which is the limit; link its attachments")
    }
}
