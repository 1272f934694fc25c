import CalEvents
import CalSupport

/// All that one calendar holds under one `UID`: the unit of storing, merging, undo and export.
package struct CalendarItem: Sendable {
    private static let maxOwnRevisions = 500

    package let uid: String
    /// The events that are shown and exported: the main event, then the overrides in order.
    package var events: [Event] = []
    /// To-dos, journals and unknown components.
    package var others: [OtherComponent] = []
    /// The versions that the components were worked out from, kept only where a message is among them.
    ///
    /// They are worked out again whenever another arrives, so the order of arrival cannot matter.
    package var sourceVersions: [ComponentReading] = []
    /// For an item that was edited here, the versions that came from outside: none, if it was made here.
    package var received: [ComponentReading]?
    /// The revisions that edits here have made, the latest last. They tell an export of this item when it is imported again.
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
        events.map(\.source) + others.map(\.source)
    }

    package var usage: ZoneUsage {
        sources.reduce(into: ZoneUsage()) { $0.formUnion($1.usage) }
    }

    /// What is shown and exported.
    var components: [ComponentReading] {
        events.map { ComponentReading(.event($0)) } + others.map { ComponentReading(.other($0)) }
    }

    /// What an arriving version competes with.
    var versions: [ComponentReading] { sourceVersions.isEmpty ? components : sourceVersions }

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
        ownRevisions = (earlier.ownRevisions + new).suffix(Self.maxOwnRevisions)
    }

    /// `new` as the result of an edit of this item, or this item if the edit changed nothing.
    func edited(to new: CalendarItem) throws(ICSError) -> CalendarItem {
        guard !new.showsSame(as: self) else { return self }
        try new.requireReadableSize()

        var item = new
        item.markEdited(received: received ?? versions, after: self)
        return item
    }

    /// What is stored must be within the limit of an import, so that its export can be read.
    private func requireReadableSize() throws(ICSError) {
        let size = sources.reduce(0) { $0 + $1.bytes.count }
        guard size > ICSLimits.seriesBytes else { return }

        let title = events.first?.summary ?? uid
        let limit = "\(ICSLimits.seriesBytes >> 20) MiB"
        throw ICSError(
            .limitExceeded, "\(title.quoted) would have more than \(limit), which is the limit; link its attachments")
    }

    /// Whether the two have the same components, byte for byte.
    func showsSame(as other: CalendarItem) -> Bool {
        sources.elementsEqual(other.sources) { $0.isIdentical(to: $1) }
    }

    /// Whether storing one in place of the other would change nothing.
    func isIdentical(to other: CalendarItem) -> Bool {
        showsSame(as: other)
            && sourceVersions.isIdentical(to: other.sourceVersions)
            && (received == nil) == (other.received == nil)
            && (received ?? []).isIdentical(to: other.received ?? [])
    }
}

extension [ComponentReading] {
    fileprivate func isIdentical(to other: [ComponentReading]) -> Bool {
        elementsEqual(other) { $0.role == $1.role && $0.source.isIdentical(to: $1.source) }
    }
}

/// Files that are written into an event. A large one stays on its series, and is not copied into each new override.
package enum LargeAttachments {
    /// The bytes from which a line counts as large.
    package static let threshold = 64 << 10

    static func includes(name: String, value: String) -> Bool {
        value.utf8.count >= threshold && name == "ATTACH"
    }
}
