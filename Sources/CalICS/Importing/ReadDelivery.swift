import CalSupport

/// A delivery after reading: the part of an import that needs no store, and so can be done on any core.
struct ReadDelivery<Storage: ItemStorage & SendableMetatype>: Sendable {
    enum Content {
        /// No component could be read.
        case nothing
        /// Ready to store. The parsed events are freed by the core that made them.
        case new(Storage.Prepared)
        /// To be merged with what is stored. `item` is what the versions amount to by themselves.
        case update(item: CalendarItem, versions: [ComponentReading])
    }

    let delivery: Delivery
    private(set) var content: Content = .nothing
    /// What became of the components among themselves.
    private(set) var counts: ImportReport = ImportReport()
    /// The warnings, and how many events were read and skipped.
    private(set) var findings: ImportReport = ImportReport()

    init(_ delivery: Delivery, from batch: ImportBatch) throws(ICSError) {
        self.delivery = delivery

        let versions = readParts(from: batch)
        guard !versions.isEmpty else { return }

        let merged = try CalendarItem(uid: delivery.uid).receiving(versions)
        try requireFewZones(in: merged.item, from: batch)
        counts = merged.counts

        if delivery.isNew {
            content = .new(Storage.prepare(merged.item))
        } else {
            content = .update(item: merged.item, versions: versions)
        }
    }

    /// A fingerprint stands for "these components and nothing else, all without fault".
    var fingerprint: Int? {
        guard findings.warnings.isEmpty, counts.stale == 0 else { return nil }
        return delivery.fingerprint
    }

    private mutating func readParts(from batch: ImportBatch) -> [ComponentReading] {
        var versions: [ComponentReading] = []
        for index in delivery.parts {
            let entry = batch.parts[index].entry
            let source = batch.source(ofPart: index)
            var log = WarningLog(file: source.input.name)

            if let version = source.reader.read(entry, in: source.input, log: &log) {
                versions.append(version)
                findings.eventCount += entry.isEvent ? 1 : 0
            } else {
                findings.skipped += 1
            }
            findings.warnings += log.warnings
        }
        return versions
    }

    private func requireFewZones(in item: CalendarItem, from batch: ImportBatch) throws(ICSError) {
        guard item.usage.named.count > ICSLimits.zonesPerSeries else { return }

        let first = delivery.parts[0]
        throw ICSLimits.exceeded(
            "a series names more than \(ICSLimits.zonesPerSeries) zones", file: batch.source(ofPart: first).input.name,
            line: batch.parts[first].entry.number, remedy: "split it")
    }
}
