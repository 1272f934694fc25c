import CalEvents
import CalSupport

/// Merges a batch into memory or a store, a few hundred items at a time, reading on every core.
package struct Importer<Storage: ItemStorage & SendableMetatype> {
    private typealias Reading = Result<ReadDelivery<Storage>, ICSError>

    private static var groupsPerRound: Int { 512 }

    private let batch: ImportBatch
    private var report: ImportReport
    private var reached: ReachedCalendars
    /// Those of the items that were there before. They are fetched when the first new item is about to be stored.
    private var likenesses: Likenesses?
    private var hasTakenFromDefault: Bool = false

    /// - Parameter progress: Gets the components done and their total.
    package static func run(
        _ batch: ImportBatch, into storage: inout Storage, progress: (Int, Int) -> Void = { _, _ in }
    ) throws -> ImportReport {
        var batch = batch
        try batch.followRenames(storage.calendar(onceNamed:))
        var importer = Importer(batch: batch, report: batch.report, reached: ReachedCalendars(batch))

        // While one round is stored, the next is read.
        var waiting: [Reading] = []
        for start in stride(from: 0, to: batch.groups.count, by: groupsPerRound) {
            try Cancellation.check()
            let groups = batch.groups.dropFirst(start).prefix(groupsPerRound)
            let deliveries = try importer.route(groups, storage: storage)
            let read: @Sendable (Int) -> Reading = { [batch] index in
                Result { () throws(ICSError) in try ReadDelivery(deliveries[index], from: batch) }
            }
            waiting = try deliveries.indices.concurrentMap(read) {
                try importer.store(waiting, in: &storage)
            }
            progress(batch.groups[start].lowerBound, batch.parts.count)
        }
        try importer.store(waiting, in: &storage)
        progress(batch.parts.count, batch.parts.count)

        return try importer.finish(&storage)
    }

    /// The deliveries that have to be read. What a calendar already has, byte for byte, is only counted.
    private mutating func route(_ groups: ArraySlice<Range<Int>>, storage: Storage) throws -> [Delivery] {
        var toRead: [Delivery] = []
        for group in groups {
            let holders = try storage.holders(of: batch.uid(of: group))
            for delivery in batch.deliveries(of: group, holders: holders) {
                reached.add(delivery)
                if !delivery.isKnown {
                    toRead.append(delivery)
                } else if !delivery.isCopy {
                    report.unchanged += delivery.parts.count
                    report.eventCount += delivery.parts.count { batch.parts[$0].entry.isEvent }
                    report.toDoCount += delivery.parts.count { batch.parts[$0].entry.isToDo }
                }
            }
        }
        return toRead
    }

    private mutating func store(_ readings: [Reading], in storage: inout Storage) throws {
        for result in readings {
            let reading = try result.get()
            let counts = try store(reading, in: &storage)
            guard !reading.delivery.isCopy else { continue }

            report.add(reading.findings)
            report.add(counts)
            try requireFewWarnings(after: reading.delivery)
        }
    }

    /// Returns what became of the components.
    private mutating func store(_ reading: ReadDelivery<Storage>, in storage: inout Storage) throws -> ImportReport {
        let delivery = reading.delivery
        switch reading.content {
        case .nothing:
            return ImportReport()

        case .new(let prepared, let likeness):
            var counts = reading.counts
            if let calendar = try calendarOfLookalike(likeness, for: delivery, in: storage) {
                counts.warnings.append(batch.warningOfCopy(in: delivery, of: calendar))
            }
            try storage.put(prepared, in: delivery.calendar, fingerprint: reading.fingerprint, isNew: true)
            return counts

        case .update(let fromFile, let arrivals):
            let stored = try storage.item(uid: delivery.uid, in: delivery.calendar)?.item
            let merged: CalendarItem.Merged
            // An event that could not be read is still in the file, so its stored copy stays.
            if batch.options.replaces, reading.findings.skipped == 0 {
                merged = mirror(fromFile, readAs: reading.counts, over: stored)
            } else {
                merged = try merge(arrivals, of: delivery, into: stored, in: &storage)
            }

            let fingerprint = merged.item.isIdentical(to: fromFile) ? reading.fingerprint : nil
            if !merged.item.isIdentical(to: stored ?? CalendarItem(uid: delivery.uid)) {
                let prepared = Storage.prepare(merged.item)
                try storage.put(prepared, in: delivery.calendar, fingerprint: fingerprint, isNew: stored == nil)
            } else if let fingerprint {
                try storage.setFingerprint(fingerprint, uid: delivery.uid, in: delivery.calendar)
            }
            return merged.counts
        }
    }

    private func mirror(_ fromFile: CalendarItem, readAs counts: ImportReport, over stored: CalendarItem?)
        -> CalendarItem.Merged
    {
        var merged = (stored ?? CalendarItem(uid: fromFile.uid)).mirroring(fromFile)
        merged.counts.stale += counts.stale
        merged.counts.unchanged += counts.unchanged
        return merged
    }

    private mutating func merge(
        _ arrivals: [Arrival], of delivery: Delivery, into stored: CalendarItem?, in storage: inout Storage
    ) throws -> CalendarItem.Merged {
        let before = try itemWithStrays(stored, for: delivery, in: &storage)
        var merged = try before.receiving(arrivals, owner: storage.owner)
        merged.counts.news = try merged.news(since: before, in: delivery.calendar)

        // An export of an edit that was made here is known to be the same event.
        let known = (before.received ?? before.versions).first { $0.role == .statement && $0.isMainEvent }
        if let known, let arrival = arrivals.first(where: \.isMainStatement),
            !before.ownRevisions.contains(arrival.version.revision),
            let warning = batch.warning(ifUnrelated: arrival, to: known)
        {
            merged.counts.warnings.append(warning)
        }
        return merged
    }

    /// A cancellation or an override that came first and named no calendar waits in `default`. It joins its series here.
    private mutating func itemWithStrays(_ stored: CalendarItem?, for delivery: Delivery, in storage: inout Storage)
        throws -> CalendarItem
    {
        guard delivery.isAlsoInDefault,
            let strays = try storage.item(uid: delivery.uid, in: CalendarInfo.defaultName)?.item,
            strays.awaitsItsSeries, stored == nil || strays.received == nil
        else { return stored ?? CalendarItem(uid: delivery.uid) }

        try storage.remove(uid: delivery.uid, from: CalendarInfo.defaultName)
        hasTakenFromDefault = true

        guard let stored else { return strays }
        let arrivals = strays.versions.map { Arrival(version: $0, part: delivery.parts[0], file: 0, isMessage: true) }
        return try stored.receiving(arrivals, owner: storage.owner).item
    }

    /// One meeting may sit in two calendars, so another counts only for a file that names none.
    private mutating func calendarOfLookalike(_ likeness: Int?, for delivery: Delivery, in storage: Storage) throws
        -> String?
    {
        guard !batch.options.replaces else { return nil }
        if likenesses == nil {
            likenesses = try storage.likenesses()
        }

        guard let likeness, let calendars = likenesses?[likeness] else { return nil }
        return calendars.first { $0 == delivery.calendar || batch.namedCalendar(ofPart: delivery.parts[0]) == nil }
    }

    private func requireFewWarnings(after delivery: Delivery) throws(ICSError) {
        guard report.warnings.count > ICSLimits.warnings else { return }
        throw ICSLimits.exceeded(
            "there are more than \(ICSLimits.warnings.grouped) faults",
            file: batch.source(ofPart: delivery.parts[0]).input.name, remedy: "export the calendar again")
    }

    private mutating func finish(_ storage: inout Storage) throws -> ImportReport {
        for (name, envelopes) in reached.envelopesByCalendar.sorted(by: { $0.key < $1.key }) {
            try updateHeader(of: name, from: envelopes, in: &storage)
            if batch.options.replaces {
                try removeWhatFilesLack(from: name, in: &storage)
            }
        }

        if hasTakenFromDefault, !reached.names.contains(CalendarInfo.defaultName) {
            try storage.removeIfEmpty(calendar: CalendarInfo.defaultName)
        }

        report.calendars = reached.names
        report.warnings = batch.inOrderOfReading(report.warnings)
        return report
    }

    private func updateHeader(of name: String, from envelopes: [Outline.Envelope], in storage: inout Storage) throws {
        let stored = try storage.header(named: name)
        var header = stored ?? CalendarHeader(name: name)
        if batch.options.replaces {
            header.removeImportedParts()
        }
        header.absorb(envelopes)

        if header != stored {
            try storage.save(header)
        }
    }

    private mutating func removeWhatFilesLack(from calendar: String, in storage: inout Storage) throws {
        for uid in try storage.uids(in: calendar) where !reached.contains(uid: uid, in: calendar) {
            report.removed += try storage.item(uid: uid, in: calendar)?.item.componentCount ?? 0
            try storage.remove(uid: uid, from: calendar)
        }
    }
}
