import CalEvents
import CalSupport

/// All that one calendar holds under one `UID`: what is stored, replaced and exported as a unit.
package struct CalendarItem: Sendable {
    package let uid: String
    /// What is shown and exported: the main event, then the overrides in order.
    package var events: [Event] = []
    /// The versions that `events` came from, kept only where a cancellation or a reply is among them.
    ///
    /// Events are worked out from these each time, so the order in which messages arrive cannot matter.
    package var ledger: [EventVersion] = []
    /// To-dos, journals and unknown components.
    package var others: [OtherComponent] = []

    package init(uid: String) {
        self.uid = uid
    }

    package var componentCount: Int { events.count + others.count }
    package var sources: [SourceText] { events.map(\.source) + others.map(\.source) }

    package var usage: ZoneUsage {
        if events.count == 1, others.isEmpty { return events[0].source.usage }
        return sources.reduce(into: ZoneUsage()) { $0.formUnion($1.usage) }
    }

    var versions: [EventVersion] { ledger.isEmpty ? events.map { EventVersion($0) } : ledger }

    package func series(id: String, calendar: String) -> EventSeries? {
        guard let first = events.first else { return nil }
        let main = first.recurrenceID == nil ? first : nil
        return EventSeries(
            id: id, calendar: calendar, main: main, overrides: main == nil ? events : Array(events.dropFirst()))
    }

    /// The item with the events of an edited series, or with none. Only the lines that differ are written anew.
    package func replacingEvents(with series: EventSeries?) throws(ICSError) -> CalendarItem {
        var item = CalendarItem(uid: uid)
        item.others = others
        let versions = try (series?.events ?? []).map { event throws(ICSError) in
            var event = event
            event.uid = uid
            return EventVersion(try EventWriter.rewritten(event))
        }
        _ = item.merge(versions)
        return item
    }

    package func isIdentical(to other: CalendarItem) -> Bool {
        sources.elementsEqual(other.sources) { $0.isIdentical(to: $1) }
            && ledger.elementsEqual(other.ledger) {
                $0.role == $1.role && $0.event.source.isIdentical(to: $1.event.source)
            }
    }
}

/// An event as one file or message gave it.
package struct EventVersion: Sendable {
    package typealias Role = ComponentReading.Role

    package let event: Event
    package let role: Role
    /// Whether it had a `DTSTART`, which a message need not.
    package let hasOwnStart: Bool

    package init(_ event: Event, role: Role = .statement, hasOwnStart: Bool = true) {
        (self.event, self.role, self.hasOwnStart) = (event, role, hasOwnStart)
    }

    /// Who answers, in a reply.
    var respondent: Participant? {
        role == .reply ? event.attendees.first { $0.answer != .needsAction } ?? event.attendees.first : nil
    }
}
