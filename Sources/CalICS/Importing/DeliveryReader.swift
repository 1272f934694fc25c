import CalSupport

/// Reads the deliveries of one job: their lines, then their events, then the items that those amount to.
///
/// Each step is taken for all of them before the next, which keeps its code in the processor's cache.
struct GroupReader: ~Copyable {
    /// A component that is split into lines.
    private struct SplitPart {
        let index: Int
        let entry: Outline.Entry
        let component: Component
        let log: WarningLog
    }

    /// A delivery on its way through the steps.
    private struct Draft {
        let delivery: ImportGroup
        var parts: [SplitPart] = []
        var arrivals: [IncomingComponent] = []
        var item: CalendarItem?
        var counts: ImportReport = ImportReport()
        var findings: ImportReport = ImportReport()
    }

    private let batch: ImportBatch
    private var parser: ComponentParser = ComponentParser()

    init(_ batch: ImportBatch) {
        self.batch = batch
    }

    /// - Parameters:
    ///   - deliveries: What to read.
    ///   - prepare: Puts a new item in the form in which it is kept.
    /// - Returns: The readings, in the same order.
    mutating func read<Prepared>(_ deliveries: [ImportGroup], prepare: (CalendarItem) -> Prepared) throws(ICSError)
        -> [ParsedGroup<Prepared>]
    {
        var drafts = deliveries.map { Draft(delivery: $0) }
        for index in drafts.indices {
            try split(&drafts[index])
        }
        for index in drafts.indices {
            readParts(&drafts[index])
        }
        for index in drafts.indices {
            try merge(&drafts[index])
        }

        return drafts.map { draft in
            ParsedGroup(
                delivery: draft.delivery, content: content(of: draft, prepare: prepare), counts: draft.counts,
                findings: draft.findings)
        }
    }

    private func split(_ draft: inout Draft) throws(ICSError) {
        for index in draft.delivery.parts {
            let entry = batch.parts[index]
            let source = batch.source(ofPart: index)
            var log = WarningLog(file: source.input.name)
            let component = try source.input.component(entry, log: &log)
            draft.parts.append(SplitPart(index: index, entry: entry, component: component, log: log))
        }
    }

    private mutating func readParts(_ draft: inout Draft) {
        for part in draft.parts {
            let source = batch.source(ofPart: part.index)
            var log = part.log

            if let version = source.reader.read(part.component, uid: part.entry.uid, parser: &parser, log: &log) {
                draft.arrivals.append(
                    IncomingComponent(
                        version: version, part: part.index, file: source.file, isMessage: source.isMessage))
                draft.findings.count(part.entry)
            } else {
                draft.findings.skipped += 1
            }
            draft.findings.warnings += log.warnings
        }
        draft.parts = []
    }

    private func merge(_ draft: inout Draft) throws(ICSError) {
        guard !draft.arrivals.isEmpty else { return }

        let nothing = CalendarItem(uid: draft.delivery.uid)
        let merged = try nothing.receiving(draft.arrivals)
        try requireFewZones(in: merged.item, of: draft.delivery)
        draft.findings.warnings += warningsOfUnrelatedEvents(among: draft.arrivals)

        draft.item = merged.item
        draft.counts = merged.counts
        if draft.delivery.needsNoMerge {
            draft.counts.news = try merged.news(since: nothing, in: draft.delivery.calendar)
        }
    }

    private func content<Prepared>(of draft: Draft, prepare: (CalendarItem) -> Prepared)
        -> ParsedGroup<Prepared>.Content
    {
        guard let item = draft.item else { return .nothing }
        guard draft.delivery.needsNoMerge else { return .update(item: item, arrivals: draft.arrivals) }
        return .new(prepare(item), likeness: item.likeness)
    }

    private func warningsOfUnrelatedEvents(among arrivals: [IncomingComponent]) -> [ICSWarning] {
        guard arrivals.count > 1 else { return [] }

        let mains = arrivals.filter(\.isMainStatement)
        return zip(mains, mains.dropFirst()).compactMap { earlier, later in
            batch.warning(ifUnrelated: later, to: earlier.version)
        }
    }

    private func requireFewZones(in item: CalendarItem, of delivery: ImportGroup) throws(ICSError) {
        guard item.usage.named.count > ICSLimits.zonesPerSeries else { return }

        let first = delivery.parts[0]
        throw ICSLimits.exceeded(
            "a series names more than \(ICSLimits.zonesPerSeries) zones", file: batch.source(ofPart: first).input.name,
            line: batch.parts[first].number, remedy: "split it")
    }
}
