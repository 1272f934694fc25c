import CalEvents
import CalSupport

/// Merges a batch into memory or a store.
///
/// Each `UID` is routed to its calendars, parsed, and merged with what is stored. Every core parses, a job at a time,
/// while this thread routes the next jobs and stores the earlier ones. The calendars' own properties come last.
package struct Importer<Storage: ItemStorage & SendableMetatype> {
    private typealias Parsed = ParsedGroup<Storage.Prepared>

    private static var maxUIDsPerJob: Int { 192 }
    private static var maxBytesPerJob: Int { 256 << 10 }

    private let batch: ImportBatch
    /// If the storage was empty, no `UID` has to be looked up.
    private let hadItems: Bool
    private var storage: Storage
    private var report: ImportReport

    /// The calendars that got components.
    private var destinations: Set<String> = []
    private var sourcesInDefaultCalendar: Set<Int> = []
    private var hasTakenOrphans = false
    /// Of the items that were there before. They are fetched when the first new item is about to be stored.
    private var calendarsByDuplicateKey: [Int: [String]]?

    /// - Parameter progress: Gets the components done and their total.
    package static func run(
        _ batch: ImportBatch, into storage: inout Storage, progress: (Int, Int) -> Void = { _, _ in }
    ) throws -> ImportReport {
        var batch = batch
        try batch.followRenames(storage.calendars(onceNamed:))

        var importer = Importer(batch: batch, hadItems: try storage.hasItems(), storage: storage, report: batch.report)
        try importer.importItems(progress: progress)
        try importer.finishCalendars()

        storage = importer.storage
        importer.report.warnings = batch.inOrderOfReading(importer.report.warnings)
        return importer.report
    }

    private mutating func importItems(progress: (Int, Int) -> Void) throws {
        var pipeline = Pipeline<Result<[Parsed], any Error>>()
        var remaining = batch.uidRanges[...]

        while let next = remaining.first {
            try Cancellation.check()
            progress(next.lowerBound, batch.parts.count)

            let groups = try route(takeJob(from: &remaining))
            guard !groups.isEmpty else { continue }
            pipeline.add { [batch] in
                Result { try groups.map { try batch.parse($0, prepare: Storage.prepare) } }
            }

            if pipeline.isFull, let job = pipeline.next() {
                try store(job.get())
            }
        }

        while let job = pipeline.next() {
            try store(job.get())
        }
        progress(batch.parts.count, batch.parts.count)
    }

    // MARK: Routing

    private func takeJob(from remaining: inout ArraySlice<Range<Int>>) -> [Range<Int>] {
        var job: [Range<Int>] = []
        var byteCount = 0
        while job.count < Self.maxUIDsPerJob, byteCount < Self.maxBytesPerJob, let sameUID = remaining.popFirst() {
            job.append(sameUID)
            byteCount += sameUID.reduce(0) { $0 + batch.parts[$1].range.count }
        }
        return job
    }

    /// The groups that have to be parsed. What a calendar already has, byte for byte, is only counted.
    private mutating func route(_ job: [Range<Int>]) throws -> [ImportGroup] {
        let groups = try job.flatMap { sameUID -> [ImportGroup] in
            let holders = try hadItems ? storage.holders(of: batch.uid(of: sameUID)) : []

            // A late answer must not bring back a meeting that was deleted.
            if holders.isEmpty, sameUID.allSatisfy({ batch.source(ofPart: $0).vCalendar.method == "REPLY" }),
                try storage.hasDeleted(uid: batch.uid(of: sameUID))
            {
                report.stale += sameUID.count
                return []
            }
            return batch.route(sameUID, holders: holders, isFiled: try isFiledMeeting(sameUID, holders: holders))
        }

        for group in groups {
            destinations.insert(group.calendar)
            if group.calendar == CalendarInfo.defaultName {
                sourcesInDefaultCalendar.formUnion(group.parts.map(batch.parts.source(of:)))
            }
        }
        for group in groups where group.isKnown && !group.isCopy {
            for part in group.parts {
                report.unchanged += 1
                report.count(batch.parts[part])
            }
        }
        return groups.filter { !$0.isKnown }
    }

    /// Whether these are messages about an event that some calendar has, and not only the first news of it.
    private func isFiledMeeting(_ sameUID: Range<Int>, holders: [Holder]) throws -> Bool {
        guard !batch.options.replaces, sameUID.allSatisfy({ batch.source(ofPart: $0).isMessage }) else { return false }
        return try holders.contains { holder in
            try holder.calendar != CalendarInfo.defaultName
                || storage.item(uid: batch.uid(of: sameUID), in: holder.calendar)?.item.awaitsItsSeries == false
        }
    }

    // MARK: Storing

    private mutating func store(_ job: [Parsed]) throws {
        for parsed in job {
            let outcome =
                switch parsed.content {
                case .nothing: parsed.report
                case .new(let item, let key): try add(item, duplicateKey: key, from: parsed)
                case .update(let item, let incoming): try update(to: item, madeOf: incoming, from: parsed)
                }

            if !parsed.group.isCopy {
                report.add(outcome)
                try requireFewWarnings(after: parsed.group)
            }
        }
    }

    private mutating func add(_ item: Storage.Prepared, duplicateKey: Int?, from parsed: Parsed) throws -> ImportReport
    {
        var outcome = parsed.report
        outcome.add(parsed.counts)
        if let calendar = try calendarOfDuplicate(of: parsed.group, key: duplicateKey) {
            outcome.warnings.append(batch.warning(ofDuplicate: parsed.group, in: calendar))
        }

        try storage.put(item, in: parsed.group.calendar, fingerprint: parsed.fingerprint, isNew: true)
        return outcome
    }

    private mutating func update(to fromFile: CalendarItem, madeOf incoming: [IncomingComponent], from parsed: Parsed)
        throws -> ImportReport
    {
        let group = parsed.group
        let stored = try storage.item(uid: group.uid, in: group.calendar)?.item ?? CalendarItem(uid: group.uid)
        var outcome = parsed.report

        // An event that could not be read is still in the file, so mirroring must not remove its stored copy.
        var merged: MergeResult
        if batch.options.replaces, parsed.report.skipped == 0 {
            merged = stored.mirroring(fromFile)
            merged.counts.stale += parsed.counts.stale
            merged.counts.unchanged += parsed.counts.unchanged
        } else {
            let screening = try MessageScreening(
                incoming, for: takeOrphans(of: group, into: stored), in: batch, owner: storage.owner)
            outcome.warnings += screening.warnings
            outcome.skipped += screening.warnings.count

            let (before, incoming) = (screening.held, screening.admitted)
            let halves = try before.received == nil ? [] : storage.laterHalves(of: group.uid)
            merged = try before.receiving(incoming, owner: storage.owner, halves: halves)
            for half in merged.halves {
                _ = try storage.replace(
                    storage.item(uid: half.item.uid, in: half.calendar), with: half.item, in: half.calendar)
            }
            if !merged.overruled.isEmpty {
                outcome.overruledEdits = [
                    OverruledEdit(uid: group.uid, summary: stored.title, properties: merged.overruled.sorted())
                ]
            }
            outcome.news = try merged.news(since: before, in: group.calendar)
            outcome.warnings += batch.warningsOfUnrelatedEvents(among: incoming, to: before)
        }
        outcome.add(merged.counts)

        let fingerprint = merged.item.isIdentical(to: fromFile) ? parsed.fingerprint : nil
        if !merged.item.isIdentical(to: stored) {
            let item = Storage.prepare(merged.item)
            let id = try storage.put(item, in: group.calendar, fingerprint: fingerprint, isNew: !group.isStored)
            if group.isStored, !incoming.contains(where: \.isMessage), merged.counts.changesAnything {
                report.note(HeldItem(id: id, calendar: group.calendar, item: stored), becoming: merged.item)
            }
        } else if let fingerprint {
            try storage.setFingerprint(fingerprint, uid: group.uid, in: group.calendar)
        }
        return outcome
    }

    /// A cancellation or an override that came first and named no calendar waits in `default`. It joins its series here.
    private mutating func takeOrphans(of group: ImportGroup, into stored: CalendarItem) throws -> CalendarItem {
        guard group.mayHaveOrphanInDefaultCalendar,
            let orphans = try storage.item(uid: group.uid, in: CalendarInfo.defaultName)?.item, orphans.awaitsItsSeries
        else { return stored }

        // The owner's edits to an orphan would be lost in a merge.
        guard !group.isStored || orphans.received == nil else { return stored }

        try storage.remove(uid: group.uid, from: CalendarInfo.defaultName)
        hasTakenOrphans = true
        guard group.isStored else { return orphans }

        let incoming = orphans.versions.map {
            IncomingComponent(version: $0, part: group.parts[0], file: 0, isMessage: true)
        }
        return try stored.receiving(incoming, owner: storage.owner).item
    }

    /// One meeting may sit in two calendars, so another calendar counts only for a file that names none.
    private mutating func calendarOfDuplicate(of group: ImportGroup, key: Int?) throws -> String? {
        guard hadItems, !batch.options.replaces else { return nil }
        if calendarsByDuplicateKey == nil {
            calendarsByDuplicateKey = try storage.calendarsByDuplicateKey()
        }

        guard let key else { return nil }
        let namesNoCalendar = batch.namedCalendar(ofPart: group.parts[0]) == nil
        return calendarsByDuplicateKey?[key]?.first { $0 == group.calendar || namesNoCalendar }
    }

    private func requireFewWarnings(after group: ImportGroup) throws(ICSError) {
        guard report.warnings.count > ICSLimits.warnings else { return }
        throw ICSLimits.exceeded(
            "there are more than \(ICSLimits.warnings.grouped) faults",
            file: batch.source(ofPart: group.parts[0]).text.name, remedy: "export the calendar again")
    }

    // MARK: Calendars

    private mutating func finishCalendars() throws {
        let sources = sourcesByCalendar()
        for (name, sources) in sources.sorted(by: { $0.key < $1.key }) {
            try updateHeader(of: name, from: sources)
        }
        if batch.options.replaces, hadItems {
            try removeWhatFilesLack(from: Set(sources.keys))
        }

        report.calendars = destinations.union(sources.keys).sorted()
        if hasTakenOrphans, !report.calendars.contains(CalendarInfo.defaultName) {
            try storage.removeIfEmpty(calendar: CalendarInfo.defaultName)
        }
    }

    /// The sources whose properties each calendar takes. One that names no calendar gives them to `default` alone.
    private func sourcesByCalendar() -> [String: [ImportSource]] {
        var sources: [String: [ImportSource]] = [:]
        for (index, source) in batch.sources.enumerated() {
            if let name = batch.calendars[index] {
                // A message may have gone to another calendar.
                guard !source.isMessage || destinations.contains(name) else { continue }
                sources[name, default: []].append(source)
            } else if sourcesInDefaultCalendar.contains(index) {
                sources[CalendarInfo.defaultName, default: []].append(source)
            }
        }
        return sources
    }

    private mutating func updateHeader(of name: String, from sources: [ImportSource]) throws {
        let stored = try storage.header(named: name)
        var header = stored ?? CalendarHeader(name: name)
        if batch.options.replaces {
            header.removeImportedParts()
        }
        header.absorb(sources.map(\.vCalendar))

        if header != stored {
            try storage.save(header)
        }
    }

    private mutating func removeWhatFilesLack(from calendars: Set<String>) throws {
        for (uid, calendar) in try storage.uids(in: calendars) where !batch.brings(uid: uid, to: calendar) {
            guard let held = try storage.item(uid: uid, in: calendar) else { continue }
            report.removed += held.item.componentCount
            report.note(held, becoming: CalendarItem(uid: uid))
            try storage.remove(uid: uid, from: calendar)
        }
    }
}

extension ImportBatch {
    /// What an import into an empty store would report. It keeps no event.
    package func dryRun(progress: (Int, Int) -> Void = { _, _ in }) throws -> ImportReport {
        var nowhere = MemoryItems(keepsItems: false)
        return try Importer.run(self, into: &nowhere, progress: progress)
    }
}
