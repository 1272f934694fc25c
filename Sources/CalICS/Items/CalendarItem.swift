import CalEvents

/// All that one calendar holds under one `UID`: the unit of storing, merging, undo and export.
package struct CalendarItem: Sendable {
    private static let mostOwnRevisions: Int = 500

    package let uid: String
    /// The events that are shown and exported: the main event, then the overrides in order.
    package var events: [Event] = []
    /// To-dos, journals and unknown components.
    package var others: [OtherComponent] = []
    /// The versions that the components were worked out from, kept only where a message is among them.
    ///
    /// They are worked out again whenever another arrives, so the order of arrival cannot matter.
    package var ledger: [ComponentReading] = []
    /// For an item that was edited here, the versions that came from outside: none, if it was made here.
    package var received: [ComponentReading]?
    /// The revisions that edits here have made, the latest last. An export that has one of them is an echo.
    package var ownRevisions: [Revision] = []

    package init(uid: String) {
        self.uid = uid
    }

    /// An item of these components, which are in order.
    init(uid: String, components: [ComponentReading]) {
        self.uid = uid
        for component in components {
            switch component.content {
            case .event(let event): events.append(event)
            case .other(let other): others.append(other)
            }
        }
    }

    package var componentCount: Int { events.count + others.count }

    /// The texts of the components, in the order of an export.
    package var sources: [SourceText] {
        var sources = events.indices.map { events[$0].origin.source }
        for other in others {
            sources.append(other.source)
        }
        return sources
    }

    package var usage: ZoneUsage {
        if events.count == 1, others.isEmpty {
            return events[0].origin.source.usage
        }
        return sources.reduce(into: ZoneUsage()) { $0.formUnion($1.usage) }
    }

    /// What is shown and exported.
    var components: [ComponentReading] {
        events.map { ComponentReading(.event($0)) } + others.map { ComponentReading(.other($0)) }
    }

    /// What an arriving version competes with.
    var versions: [ComponentReading] {
        guard ledger.isEmpty else { return ledger }
        return components
    }

    package func series(id: String, calendar: String) -> EventSeries? {
        guard let first = events.first else { return nil }
        guard first.recurrenceID == nil else {
            return EventSeries(id: id, calendar: calendar, main: nil, overrides: events)
        }
        return EventSeries(id: id, calendar: calendar, main: first, overrides: Array(events.dropFirst()))
    }

    /// Whether it has no whole event or to-do, but only messages or overrides that wait for one.
    var awaitsItsSeries: Bool {
        !versions.contains { $0.role == .statement && !$0.hasRecurrenceID && $0.event?.status != .cancelled }
    }

    /// Notes that the item, which takes the place of `earlier`, has changes that were made here.
    mutating func markEdited(received: [ComponentReading], after earlier: CalendarItem) {
        var known = Set(earlier.ownRevisions + received.map(\.revision))
        let new = components.map(\.revision).filter { known.insert($0).inserted }

        self.received = received
        ownRevisions = (earlier.ownRevisions + new).suffix(Self.mostOwnRevisions)
    }

    /// Whether the two have the same components, byte for byte.
    func showsSame(as other: CalendarItem) -> Bool {
        sources.elementsEqual(other.sources) { $0.isIdentical(to: $1) }
    }

    /// Whether storing one in place of the other would change nothing.
    func isIdentical(to other: CalendarItem) -> Bool {
        showsSame(as: other)
            && ledger.isIdentical(to: other.ledger)
            && (received == nil) == (other.received == nil)
            && (received ?? []).isIdentical(to: other.received ?? [])
    }
}

extension [ComponentReading] {
    fileprivate func isIdentical(to other: [ComponentReading]) -> Bool {
        elementsEqual(other) { $0.role == $1.role && $0.source.isIdentical(to: $1.source) }
    }
}
