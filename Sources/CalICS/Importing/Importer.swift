import CalEvents
import CalSupport

/// Merges a batch into memory or a store. While this thread stores some items, every core reads the next.
package struct Importer<Storage: ItemStorage & SendableMetatype> {
    private typealias Readings = Result<[ParsedGroup<Storage.Prepared>], ICSError>

    /// One job of reading is so many `UID`s, or fewer if they have so much text.
    private static var groupsPerJob: Int { 192 }
    private static var bytesPerJob: Int { 256 << 10 }

    private let batch: ImportBatch
    /// Whether there was anything before, without which no `UID` has to be looked up.
    private let hadItems: Bool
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
        try batch.followRenames(storage.calendars(onceNamed:))
        var importer = Importer(
            batch: batch, hadItems: try storage.hasItems(), report: batch.report, reached: ReachedCalendars(batch))

        try importer.readAndStore(in: &storage, progress: progress)
        return try importer.finish(&storage)
    }

    private mutating func readAndStore(in storage: inout Storage, progress: (Int, Int) -> Void) throws {
        var pipeline = Pipeline<Readings>()
        var groups = batch.groups[...]

        while let first = groups.first {
            try Cancellation.check()
            progress(first.lowerBound, batch.parts.count)

            let deliveries = try route(takeJob(from: &groups), storage: storage)
            guard !deliveries.isEmpty else { continue }
            pipeline.add { [batch] in
                Result { () throws(ICSError) in
                    var reader = GroupReader(batch)
                    return try reader.read(deliveries, prepare: Storage.prepare)
                }
            }

            if pipeline.isFull, let readings = pipeline.next() {
                try store(readings, in: &storage)
            }
        }

        while let readings = pipeline.next() {
            try store(readings, in: &storage)
        }
        progress(batch.parts.count, batch.parts.count)
    }

    private func takeJob(from groups: inout ArraySlice<Range<Int>>) -> ArraySlice<Range<Int>> {
        var room = Self.bytesPerJob
        let job = groups.prefix(Self.groupsPerJob).prefix { group in
            defer { room -= group.reduce(0) { $0 + batch.parts.length(of: $1) } }
            return room > 0
        }
        groups.removeFirst(job.count)
        return job
    }

    /// The deliveries that have to be read. What a calendar already has, byte for byte, is only counted.
    private mutating func route(_ groups: ArraySlice<Range<Int>>, storage: Storage) throws -> [ImportGroup] {
        var toRead: [ImportGroup] = []
        for group in groups {
            let uid = batch.uid(of: group)
            let holders = try hadItems ? storage.holders(of: uid) : []
            for delivery in batch.deliveries(of: group, uid: uid, holders: holders) {
                reached.add(delivery)
                if !delivery.isKnown {
                    toRead.append(delivery)
                } else if !delivery.isCopy {
                    countAsUnchanged(delivery)
                }
            }
        }
        return toRead
    }

    private mutating func countAsUnchanged(_ delivery: ImportGroup) {
        for part in delivery.parts {
            report.unchanged += 1
            report.count(batch.parts[part])
        }
    }

    private mutating func store(_ readings: Readings, in storage: inout Storage) throws {
        for reading in try readings.get() {
            let counts = try store(reading, in: &storage)
            guard !reading.delivery.isCopy else { continue }

            report.add(reading.findings)
            report.add(counts)
            try requireFewWarnings(after: reading.delivery)
        }
    }

    /// Returns what became of the components.
    private mutating func store(_ reading: ParsedGroup<Storage.Prepared>, in storage: inout Storage) throws
        -> ImportReport
    {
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
        _ arrivals: [IncomingComponent], of delivery: ImportGroup, into stored: CalendarItem?, in storage: inout Storage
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
    private mutating func itemWithStrays(_ stored: CalendarItem?, for delivery: ImportGroup, in storage: inout Storage)
        throws -> CalendarItem
    {
        guard delivery.isAlsoInDefault,
            let strays = try storage.item(uid: delivery.uid, in: CalendarInfo.defaultName)?.item,
            strays.awaitsItsSeries, stored == nil || strays.received == nil
        else { return stored ?? CalendarItem(uid: delivery.uid) }

        try storage.remove(uid: delivery.uid, from: CalendarInfo.defaultName)
        hasTakenFromDefault = true

        guard let stored else { return strays }
        let arrivals = strays.versions.map {
            IncomingComponent(version: $0, part: delivery.parts[0], file: 0, isMessage: true)
        }
        return try stored.receiving(arrivals, owner: storage.owner).item
    }

    /// One meeting may sit in two calendars, so another counts only for a file that names none.
    private mutating func calendarOfLookalike(_ likeness: Int?, for delivery: ImportGroup, in storage: Storage) throws
        -> String?
    {
        guard hadItems, !batch.options.replaces else { return nil }
        if likenesses == nil {
            likenesses = try storage.likenesses()
        }

        guard let likeness else { return nil }
        let namesNoCalendar = batch.namedCalendar(ofPart: delivery.parts[0]) == nil
        return likenesses?.firstCalendar(with: likeness) { $0 == delivery.calendar || namesNoCalendar }
    }

    private func requireFewWarnings(after delivery: ImportGroup) throws(ICSError) {
        guard report.warnings.count > ICSLimits.warnings else { return }
        throw ICSLimits.exceeded(
            "there are more than \(ICSLimits.warnings.grouped) faults",
            file: batch.source(ofPart: delivery.parts[0]).input.name, remedy: "export the calendar again")
    }

    private mutating func finish(_ storage: inout Storage) throws -> ImportReport {
        let envelopesByCalendar = reached.envelopesByCalendar
        for (name, envelopes) in envelopesByCalendar.sorted(by: { $0.key < $1.key }) {
            try updateHeader(of: name, from: envelopes, in: &storage)
        }
        if batch.options.replaces, hadItems {
            try removeWhatFilesLack(from: Set(envelopesByCalendar.keys), in: &storage)
        }

        if hasTakenFromDefault, !reached.names.contains(CalendarInfo.defaultName) {
            try storage.removeIfEmpty(calendar: CalendarInfo.defaultName)
        }

        report.calendars = reached.names
        report.warnings = batch.inOrderOfReading(report.warnings)
        return report
    }

    private func updateHeader(of name: String, from envelopes: [Outline.VCalendar], in storage: inout Storage) throws {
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

    private mutating func removeWhatFilesLack(from calendars: Set<String>, in storage: inout Storage) throws {
        var lacking: [(uid: String, calendar: String)] = []
        try storage.forEachUID(in: calendars) { uid, calendar in
            if !batch.brings(uid: uid, to: calendar) {
                lacking.append((uid, calendar))
            }
        }

        for (uid, calendar) in lacking {
            report.removed += try storage.item(uid: uid, in: calendar)?.item.componentCount ?? 0
            try storage.remove(uid: uid, from: calendar)
        }
    }
}
