import CalDates
import CalSupport
import Foundation

/// Files that have been outlined and are ready to import. Making one touches no store, and enforces the limits.
package struct ImportBatch: Sendable {
    let options: ImportOptions
    private(set) var sources: [ImportSource] = []
    /// For each source, the calendar that it goes to, if it or the options name one.
    private(set) var calendars: [String?] = []
    private(set) var parts: PartList = PartList()
    /// The ranges of ``parts`` that share a `UID`.
    private(set) var groups: [Range<Int>] = []
    /// The warnings and skipped components that the outlines show.
    private(set) var report: ImportReport = ImportReport()

    private let resolver: ZoneResolver
    private let now: Date?

    /// - Parameters:
    ///   - inputs: The files.
    ///   - options: Where their events go, and how.
    ///   - zones: Where zones are looked up.
    ///   - now: The `DTSTAMP` for components that have none, if they are to be kept.
    ///   - toleratesWrongFiles: Whether even a file that was named by itself may be no calendar.
    package init(
        _ inputs: [ICSInput], options: ImportOptions, zones: ZoneDatabase, now: Date?, toleratesWrongFiles: Bool = false
    ) throws(ICSError) {
        self.options = options
        self.now = now
        resolver = ZoneResolver(database: zones)

        try add(inputs, toleratesWrongFiles: toleratesWrongFiles)
        sortParts()
        if try separateEventsThatShareAUID() {
            sortParts()
        }
        try checkSizesOfGroups()
    }

    /// How many components there are to read.
    package var componentCount: Int { parts.count }

    func source(ofPart index: Int) -> ImportSource {
        sources[parts.source(of: index)]
    }

    func namedCalendar(ofPart index: Int) -> String? {
        calendars[parts.source(of: index)]
    }

    /// Sends the files that name a calendar to what it has been renamed to. A name in the options is meant as it is.
    mutating func followRenames(_ currentNames: (Set<String>) throws -> [String: String]) rethrows {
        guard options.calendar == nil else { return }

        let newNames = try currentNames(Set(calendars.compactMap(\.self)))
        calendars = calendars.map { name in name.flatMap { newNames[$0] } ?? name }
    }

    func uid(of group: Range<Int>) -> String {
        parts.uid(of: group.lowerBound)
    }

    /// Whether a file that names `calendar` has a component with `uid`.
    func brings(uid: String, to calendar: String) -> Bool {
        parts.indices(ofUID: uid).contains { namedCalendar(ofPart: $0) == calendar }
    }

    /// Changes whenever the text of these parts does, or what it means.
    func fingerprint(of indices: [Int]) -> Int {
        var hash = StableHash()
        for index in indices {
            hash.add(source(ofPart: index).context.value)
            hash.add(parts[index].checksum)
        }
        return Int(truncatingIfNeeded: hash.value)
    }

    /// By file and line, after the warnings about files that are no calendars.
    func inOrderOfReading(_ warnings: [ICSWarning]) -> [ICSWarning] {
        let positions = Dictionary(sources.enumerated().map { ($1.input.name, $0) }) { first, _ in first }
        return warnings.sorted { first, second in
            guard first.file != second.file else { return first.line < second.line }
            return positions[first.file] ?? -1 < positions[second.file] ?? -1
        }
    }

    private mutating func add(_ inputs: [ICSInput], toleratesWrongFiles: Bool) throws(ICSError) {
        let outlines = inputs.indices.concurrentMap { index in
            Result { () throws(ICSError) in try Outline(inputs[index]) }
        }

        for (position, input) in inputs.enumerated() {
            switch outlines[position] {
            case .success(let outline):
                try add(outline, of: ImportFile(outline.input, at: position, outline: outline))
            case .failure(let error):
                let mayBeSkipped = toleratesWrongFiles || (input.isOneOfMany && !options.replaces)
                guard error.kind == .notACalendar || error.kind == .invalidEncoding, mayBeSkipped else { throw error }
                skip(input, because: error)
            }
        }
        if sources.isEmpty, !toleratesWrongFiles, case .failure(let error) = outlines.first {
            throw error
        }
    }

    private mutating func add(_ outline: Outline, of file: ImportFile) throws(ICSError) {
        let input = file.input
        if options.replaces, let line = outline.cutOffLine {
            throw ICSError(
                .incomplete, file: input.name, line: line,
                "the file is cut off, so it cannot replace a calendar; get it again")
        }

        var sourcesOfEnvelopes: [Int?] = []
        let proposals = outline.envelopes.map { $0.method.flatMap(Proposal.init) }
        for (index, envelope) in outline.envelopes.enumerated() {
            let calendar = options.calendar ?? envelope.calendarName
            guard calendar != nil || !options.replaces else {
                throw ICSError(
                    .unnamedCalendar, file: input.name, "the file has no X-WR-CALNAME; name the calendar to replace")
            }
            sources.append(ImportSource(envelope, in: file, resolver: resolver, now: now))

            // A proposal must not even create the calendar that it names.
            if proposals[index] == nil {
                calendars.append(calendar)
                sourcesOfEnvelopes.append(sources.count - 1)
            } else {
                calendars.append(nil)
                sourcesOfEnvelopes.append(nil)
            }
        }

        parts.add(outline.entries, sources: sourcesOfEnvelopes)
        for index in outline.entries.indices {
            if let proposal = proposals[outline.entries.envelope(at: index)] {
                try passOn(proposal, outline.entries[index], in: input)
            }
        }
        report.warnings += outline.log.warnings
        report.skipped += outline.skippedCount
        guard parts.count <= ICSLimits.components else {
            throw ICSLimits.exceeded("there are more than \(ICSLimits.components.grouped) components", file: input.name)
        }
    }

    private mutating func passOn(_ proposal: Proposal, _ entry: Outline.Entry, in input: ICSInput) throws(ICSError) {
        var log = WarningLog(file: input.name)
        let component = try input.component(entry, log: &log)
        log.add(.strayLine, entry.number, proposal.description(of: component))

        report.warnings += log.warnings
        report.unchanged += 1
        if entry.isEvent {
            report.eventCount += 1
        }
    }

    private mutating func skip(_ input: ICSInput, because error: ICSError) {
        let kind: ICSWarning.Kind = error.kind == .invalidEncoding ? .invalidEncoding : .notACalendar
        let warning = ICSWarning(kind: kind, file: input.name, line: error.line ?? 1, message: error.message)
        report.warnings.append(warning)
        report.skipped += 1
    }

    private mutating func sortParts() {
        parts.sort()
        groups = parts.groups()
    }

    /// Returns whether any part has got another `UID`.
    private mutating func separateEventsThatShareAUID() throws(ICSError) -> Bool {
        let sharedGroups = groups.filter { $0.count > 1 }
        let runs = sharedGroups.flatMap { group in group.runs { parts.source(of: $0) == parts.source(of: $1) } }

        var hasRenamed = false
        for run in runs where run.count > 1 {
            let source = source(ofPart: run.lowerBound)
            guard source.reader.role == .statement else { continue }

            var log = WarningLog(file: source.input.name)
            for (offset, uid) in try SharedUID.separate(run.map { parts[$0] }, in: source.input, log: &log) {
                parts.setUID(uid, of: run.lowerBound + offset)
                hasRenamed = true
            }
            report.warnings += log.warnings
        }
        return hasRenamed
    }

    private func checkSizesOfGroups() throws(ICSError) {
        for group in groups where group.count > 1 {
            var byteCount = 0
            var lineCount = 0
            for index in group {
                let entry = parts[index]
                byteCount += entry.range.count
                lineCount += entry.lineCount
                try entry.checkSize(bytes: byteCount, lines: lineCount, file: source(ofPart: index).input.name)
            }
        }
    }
}
