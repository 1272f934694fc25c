import CalSupport

/// A delivery after reading: the part of an import that needs no store, and so can be done on any core.
struct ReadDelivery<Storage: ItemStorage & SendableMetatype>: Sendable {
    enum Content {
        /// No component could be read.
        case nothing
        /// Ready to store. The parsed events are freed by the core that made them.
        case new(Storage.Prepared, likeness: Int?)
        /// To be merged with what is stored. `item` is what the arrivals amount to by themselves.
        indirect case update(item: CalendarItem, arrivals: [Arrival])
    }

    let delivery: Delivery
    private(set) var content: Content = .nothing
    /// What became of the components among themselves.
    private(set) var counts: ImportReport = ImportReport()
    /// The warnings, and how many events were read and skipped.
    private(set) var findings: ImportReport = ImportReport()

    /// Reads deliveries one after another.
    static func all(_ deliveries: [Delivery], from batch: ImportBatch) throws(ICSError) -> [ReadDelivery] {
        var parser = ComponentParser()
        var readings: [ReadDelivery] = []
        readings.reserveCapacity(deliveries.count)
        for delivery in deliveries {
            readings.append(try ReadDelivery(delivery, from: batch, parser: &parser))
        }
        return readings
    }

    private init(_ delivery: Delivery, from batch: ImportBatch, parser: inout ComponentParser) throws(ICSError) {
        self.delivery = delivery

        let arrivals = try readParts(from: batch, parser: &parser)
        guard !arrivals.isEmpty else { return }

        let nothing = CalendarItem(uid: delivery.uid)
        let merged = try nothing.receiving(arrivals)
        try requireFewZones(in: merged.item, from: batch)
        warnOfUnrelatedEvents(among: arrivals, from: batch)
        counts = merged.counts

        if delivery.isNew, !delivery.isAlsoInDefault {
            counts.news = try merged.news(since: nothing, in: delivery.calendar)
            content = .new(Storage.prepare(merged.item), likeness: merged.item.likeness)
        } else {
            content = .update(item: merged.item, arrivals: arrivals)
        }
    }

    /// A fingerprint stands for "these components and nothing else, all without fault".
    var fingerprint: Int? {
        guard findings.warnings.isEmpty, counts.stale + counts.removed == 0 else { return nil }
        return delivery.fingerprint
    }

    private mutating func readParts(from batch: ImportBatch, parser: inout ComponentParser) throws(ICSError)
        -> [Arrival]
    {
        var arrivals: [Arrival] = []
        for index in delivery.parts {
            let entry = batch.parts[index]
            let source = batch.source(ofPart: index)
            var log = WarningLog(file: source.input.name)

            let component = try source.input.component(entry, log: &log)
            if let version = source.reader.read(component, uid: entry.uid, parser: &parser, log: &log) {
                arrivals.append(Arrival(version: version, part: index, file: source.file, isMessage: source.isMessage))
                findings.count(entry)
            } else {
                findings.skipped += 1
            }
            findings.warnings += log.warnings
        }
        return arrivals
    }

    private mutating func warnOfUnrelatedEvents(among arrivals: [Arrival], from batch: ImportBatch) {
        guard arrivals.count > 1 else { return }

        let mains = arrivals.filter(\.isMainStatement)
        for (earlier, later) in zip(mains, mains.dropFirst()) {
            if let warning = batch.warning(ifUnrelated: later, to: earlier.version) {
                findings.warnings.append(warning)
            }
        }
    }

    private func requireFewZones(in item: CalendarItem, from batch: ImportBatch) throws(ICSError) {
        guard item.usage.named.count > ICSLimits.zonesPerSeries else { return }

        let first = delivery.parts[0]
        throw ICSLimits.exceeded(
            "a series names more than \(ICSLimits.zonesPerSeries) zones", file: batch.source(ofPart: first).input.name,
            line: batch.parts[first].number, remedy: "split it")
    }
}
