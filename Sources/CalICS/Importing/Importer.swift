import CalEvents
import CalSupport

/// Merges a batch into memory or a store, a few hundred series at a time, reading on every core.
package struct Importer<Storage: ItemStorage & SendableMetatype> {
    /// The components with one `UID` that go to one calendar.
    private struct Delivery: Sendable {
        let uid: String
        let calendar: String
        let parts: [Int]
        let fingerprint: Int
        let isNew: Bool
        /// Whether the same components also go to another calendar, and are counted there.
        let isCopy: Bool
    }

    private struct Reading: Sendable {
        enum Content {
            case nothing
            /// Ready to store. The parsed events are freed by the core that made them.
            case new(Storage.Prepared)
            /// To be merged with what is stored. `item` is what the components amount to by themselves.
            case update(item: CalendarItem, versions: [EventVersion], others: [OtherComponent])
        }

        var content: Content = .nothing
        var counts: ImportReport = ImportReport()
        var faults: ImportReport = ImportReport()
        var hasTooManyZones: Bool = false
    }

    private static var groupsAtOnce: Int { 512 }

    private let batch: ImportBatch
    private var report: ImportReport
    /// The calendars that were reached, each with its `UID`s if the rest are to be removed.
    private var reached: [String: Set<[UInt8]>] = [:]
    private var sourcesInDefaultCalendar: Set<Int> = []

    /// - Parameter progress: Gets the components done and their total.
    package static func run(
        _ batch: ImportBatch, into storage: inout Storage, progress: (Int, Int) -> Void = { _, _ in }
    )
        throws -> ImportReport
    {
        var importer = Importer(batch: batch, report: batch.report)
        let groups = batch.groups
        var ready: [(delivery: Delivery, reading: Reading)] = []
        // While one round is stored, the next is read. The last round only stores.
        for start in stride(from: 0, to: groups.count + groupsAtOnce, by: groupsAtOnce) {
            let round = groups.dropFirst(start).prefix(groupsAtOnce)
            let deliveries = try round.flatMap { try importer.deliveries(of: $0, storage: storage) }
            ready = try deliveries.indices.concurrentMap(
                { (deliveries[$0], read(deliveries[$0], from: batch)) },
                meanwhile: { for (delivery, reading) in ready { try importer.apply(reading, delivery, to: &storage) } })
            progress(round.first?.lowerBound ?? batch.parts.count, batch.parts.count)
        }
        return try importer.finish(&storage)
    }

    /// Where a group goes. What a calendar already has, byte for byte, is counted here and not read again.
    private mutating func deliveries(of group: Range<Int>, storage: Storage) throws -> [Delivery] {
        let uid = batch.parts[group.lowerBound].entry.uid
        let holders = try storage.holders(of: uid)
        let named = { [batch] (part: Int) in batch.sources[batch.parts[part].source].calendar }
        var calendars =
            group.count == 1 ? [named(group.lowerBound)].compactMap { $0 } : Set(group.compactMap(named)).sorted()
        var homes: [String] = []
        if group.contains(where: { named($0) == nil }) {
            homes = Set(holders.map(\.calendar) + calendars).sorted()
            if homes.isEmpty { homes = [CalendarInfo.defaultName] }
            calendars = homes
        }
        return calendars.compactMap { calendar in
            let parts = group.filter { named($0) ?? calendar == calendar }
            let holder = holders.first { $0.calendar == calendar }
            let isCopy = calendar != homes.first && parts.allSatisfy { named($0) == nil }
            let delivery = Delivery(
                uid: uid, calendar: calendar, parts: parts, fingerprint: batch.fingerprint(of: parts),
                isNew: holder == nil,
                isCopy: isCopy)
            note(delivery)
            guard holder?.fingerprint == delivery.fingerprint else { return delivery }
            if !isCopy {
                report.unchanged += parts.count
                report.eventCount += parts.count { batch.parts[$0].entry.isEvent }
            }
            return nil
        }
    }

    private mutating func note(_ delivery: Delivery) {
        if reached[delivery.calendar] == nil { reached[delivery.calendar] = [] }
        if batch.options.replaces { reached[delivery.calendar]?.insert(Array(delivery.uid.utf8)) }
        if delivery.calendar == CalendarInfo.defaultName {
            sourcesInDefaultCalendar.formUnion(delivery.parts.map { batch.parts[$0].source })
        }
    }

    private static func read(_ delivery: Delivery, from batch: ImportBatch) -> Reading {
        var (reading, versions, others) = (Reading(), [EventVersion](), [OtherComponent]())
        for index in delivery.parts {
            let (entry, source) = (batch.parts[index].entry, batch.sources[batch.parts[index].source])
            var log = WarningLog(file: source.input.name)
            let read = source.reader.read(entry, in: source.input, log: &log)
            switch read?.content {
            case .event(let event):
                versions.append(EventVersion(event, role: source.reader.role, hasOwnStart: read?.hasOwnStart == true))
            case .other(let other): others.append(other)
            case nil: reading.faults.skipped += 1
            }
            reading.faults.warnings += log.warnings
        }
        var item = CalendarItem(uid: delivery.uid)
        reading.faults.eventCount = versions.count
        reading.counts = item.merge(versions)
        reading.counts.add(item.merge(others))
        reading.hasTooManyZones = item.usage.named.count > ICSLimits.zonesPerSeries
        if !(versions.isEmpty && others.isEmpty), !reading.hasTooManyZones {
            reading.content =
                delivery.isNew ? .new(Storage.prepare(item)) : .update(item: item, versions: versions, others: others)
        }
        return reading
    }

    private mutating func apply(_ reading: Reading, _ delivery: Delivery, to storage: inout Storage) throws {
        if !delivery.isCopy { report.add(reading.faults) }
        try checkLimits(reading, delivery)
        // A fingerprint stands for "these components and nothing else, all without fault".
        let fingerprint = reading.faults.warnings.isEmpty && reading.counts.stale == 0 ? delivery.fingerprint : nil
        if case .new(let prepared) = reading.content {
            report.add(reading.counts)
            try storage.put(prepared, in: delivery.calendar, fingerprint: fingerprint, isNew: true)
        }
        guard case .update(let fromFile, let versions, let others) = reading.content else { return }
        let stored = try storage.item(uid: delivery.uid, in: delivery.calendar) ?? CalendarItem(uid: delivery.uid)
        var (item, counts) = (stored, ImportReport())
        // An event that could not be read is still in the file, so its stored copy stays.
        if batch.options.replaces, reading.faults.skipped == 0 {
            counts = stored.changes(toBecome: fromFile)
            if counts.added + counts.updated + counts.removed > 0 { item = fromFile }
            counts.stale += reading.counts.stale
            counts.unchanged += reading.counts.unchanged
        } else {
            counts = item.merge(versions)
            counts.add(item.merge(others))
        }
        if !delivery.isCopy { report.add(counts) }
        guard !item.isIdentical(to: stored) else { return }
        let mirrorsFile = item.isIdentical(to: fromFile)
        try storage.put(
            Storage.prepare(item), in: delivery.calendar, fingerprint: mirrorsFile ? fingerprint : nil, isNew: false)
    }

    private func checkLimits(_ reading: Reading, _ delivery: Delivery) throws(ICSError) {
        guard reading.hasTooManyZones || report.warnings.count > ICSLimits.warnings else { return }
        let part = batch.parts[delivery.parts[0]]
        let file = batch.sources[part.source].input.name
        if reading.hasTooManyZones {
            let count = "a series names more than \(ICSLimits.zonesPerSeries) zones"
            throw ICSLimits.exceeded(count, file: file, line: part.entry.number, remedy: "split it")
        }
        let count = "there are more than \(ICSLimits.warnings.grouped) faults"
        throw ICSLimits.exceeded(count, file: file, remedy: "export the calendar again")
    }

    private mutating func finish(_ storage: inout Storage) throws -> ImportReport {
        var envelopes: [String: [Outline.Envelope]] = [:]
        for (index, source) in batch.sources.enumerated() {
            let name = source.calendar ?? (sourcesInDefaultCalendar.contains(index) ? CalendarInfo.defaultName : nil)
            if let name { envelopes[name, default: []].append(source.envelope) }
        }
        for (name, envelopes) in envelopes.sorted(by: { $0.key < $1.key }) {
            let stored = try storage.header(named: name)
            var header = (batch.options.replaces ? nil : stored) ?? CalendarHeader(name: name)
            header.chosenColor = stored?.chosenColor
            header.absorb(envelopes)
            if header != stored { try storage.save(header) }
            guard batch.options.replaces else { continue }
            for uid in try storage.uids(in: name) where reached[name]?.contains(Array(uid.utf8)) != true {
                report.removed += try storage.item(uid: uid, in: name)?.componentCount ?? 0
                try storage.remove(uid: uid, from: name)
            }
        }
        report.calendars = Set(envelopes.keys).union(reached.keys).sorted()
        let fileOrder = Dictionary(batch.sources.enumerated().map { ($1.input.name, $0) }) { first, _ in first }
        report.warnings.sort { (fileOrder[$0.file] ?? -1, $0.line) < (fileOrder[$1.file] ?? -1, $1.line) }
        return report
    }
}
