import CalEvents

/// An item without its reading: what a store keeps as the truth, and from which all else can be made again.
package struct ItemText: Sendable {
    /// The text of a version, and what its calendar made of it.
    package struct Version: Sendable {
        package var source: SourceText
        package let role: ComponentReading.Role
        package let hasOwnStart: Bool

        package init(_ source: SourceText, role: ComponentReading.Role = .statement, hasOwnStart: Bool = true) {
            self.source = source
            self.role = role
            self.hasOwnStart = hasOwnStart
        }

        fileprivate init(_ reading: ComponentReading) {
            self.init(reading.source, role: reading.role, hasOwnStart: reading.hasOwnStart)
        }
    }

    /// The components that are shown and exported.
    package var shown: [SourceText]
    /// See ``CalendarItem/ledger``.
    package var ledger: [Version]
    /// See ``CalendarItem/received``.
    package var received: [Version]?
    /// See ``CalendarItem/ownRevisions``.
    package var ownRevisions: [Revision] = []

    package init(shown: [SourceText], ledger: [Version] = [], received: [Version]? = nil) {
        self.shown = shown
        self.ledger = ledger
        self.received = received
    }

    package init(_ item: CalendarItem) {
        shown = item.sources
        ledger = item.ledger.map(Version.init)
        received = item.received?.map(Version.init)
        ownRevisions = item.ownRevisions
    }

    /// What an arriving version competes with.
    package var versions: [Version] {
        guard ledger.isEmpty else { return ledger }
        return shown.map { Version($0) }
    }
}
