/// A delivery after reading: the part of an import that needs no store, and so can be done on any core.
struct ParsedGroup<Prepared: Sendable>: Sendable {
    enum Content {
        /// No component could be read.
        case nothing
        /// Ready to store. The parsed events are freed by the core that made them.
        case new(Prepared, likeness: Int?)
        /// To be merged with what is stored. `item` is what the arrivals amount to by themselves.
        indirect case update(item: CalendarItem, arrivals: [IncomingComponent])
    }

    let delivery: ImportGroup
    let content: Content
    /// What became of the components among themselves.
    let counts: ImportReport
    /// The warnings, and how many events were read and skipped.
    let findings: ImportReport

    /// A fingerprint stands for "these components and nothing else, all without fault".
    var fingerprint: Int? {
        guard findings.warnings.isEmpty, counts.stale + counts.removed == 0 else { return nil }
        return delivery.fingerprint
    }
}
