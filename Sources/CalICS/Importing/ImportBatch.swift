import CalDates
import CalSupport
import Foundation

/// Files that have been outlined and are ready to import. Making one touches no store, and enforces the limits.
package struct ImportBatch: Sendable {
    /// A component that has not been read yet.
    struct Part: Sendable {
        var entry: Outline.Entry
        /// An index into the sources.
        let source: Int
    }

    let options: ImportOptions
    private(set) var sources: [ImportSource] = []
    /// For each source, the calendar that it goes to, if it or the options name one.
    private(set) var calendars: [String?] = []
    /// In order of `UID`, then of reading. A store that is filled in this order is quick to fill and to export.
    private(set) var parts: [Part] = []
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
        let outlines = inputs.indices.concurrentMap { index in
            Result { () throws(ICSError) in try Outline(inputs[index]) }
        }

        for (position, input) in inputs.enumerated() {
            switch outlines[position] {
            case .success(let outline):
                try add(outline, of: ImportFile(outline.input, at: position, outline: outline))
            case .failure(let error):
                let mayBeSkipped = toleratesWrongFiles || (input.isOneOfMany && !options.replaces)
                guard error.kind == .notACalendar, mayBeSkipped else { throw error }
                skip(input, because: error)
            }
        }
        if sources.isEmpty, !toleratesWrongFiles, case .failure(let error) = outlines.first {
            throw error
        }

        sortParts()
        if separateEventsThatShareAUID() {
            sortParts()
        }
        try findGroups()
    }

    func source(ofPart index: Int) -> ImportSource {
        sources[parts[index].source]
    }

    func namedCalendar(ofPart index: Int) -> String? {
        calendars[parts[index].source]
    }

    /// Sends the files that name a calendar to what it has been renamed to. A name in the options is meant as it is.
    mutating func followRenames(_ currentName: (String) throws -> String?) rethrows {
        guard options.calendar == nil else { return }

        var newNames: [String?: String] = [:]
        for case let name? in Set(calendars) {
            newNames[name] = try currentName(name)
        }
        calendars = calendars.map { newNames[$0] ?? $0 }
    }

    func uid(of group: Range<Int>) -> String {
        parts[group.lowerBound].entry.uid
    }

    /// Changes whenever the text of these parts does, or what it means.
    func fingerprint(of indices: [Int]) -> Int {
        var hash = StableHash()
        for index in indices {
            let source = source(ofPart: index)
            hash.add(source.context.value)
            source.input.bytes[parts[index].entry.range].withUnsafeBytes { hash.add($0) }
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

    private mutating func add(_ outline: Outline, of file: ImportFile) throws(ICSError) {
        let input = file.input
        if options.replaces, let line = outline.cutOffLine {
            throw ICSError(
                .incomplete, file: input.name, line: line,
                "the file is cut off, so it cannot replace a calendar; get it again")
        }

        let firstSource = sources.count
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
            } else {
                calendars.append(nil)
            }
        }

        for entry in outline.entries {
            if let proposal = proposals[entry.envelope] {
                passOn(proposal, entry, in: input)
            } else {
                parts.append(Part(entry: entry, source: firstSource + entry.envelope))
            }
        }
        report.warnings += outline.log.warnings
        report.skipped += outline.skippedCount
        guard parts.count <= ICSLimits.components else {
            throw ICSLimits.exceeded("there are more than \(ICSLimits.components.grouped) components", file: input.name)
        }
    }

    private mutating func passOn(_ proposal: Proposal, _ entry: Outline.Entry, in input: ICSInput) {
        var log = WarningLog(file: input.name)
        let component = Component(input.bytes, range: entry.range, firstNumber: entry.number, log: &log)
        log.add(.strayLine, entry.number, proposal.description(of: component))

        report.warnings += log.warnings
        report.unchanged += 1
        if entry.isEvent {
            report.eventCount += 1
        }
    }

    private mutating func skip(_ input: ICSInput, because error: ICSError) {
        let warning = ICSWarning(kind: .notACalendar, file: input.name, line: error.line ?? 1, message: error.message)
        report.warnings.append(warning)
        report.skipped += 1
    }

    private mutating func sortParts() {
        // Sorting by the first bytes as a number spares nearly all comparisons of strings.
        let heads = parts.map(\.entry.uid.headAsNumber)
        let order = parts.indices.sorted { first, second in
            guard heads[first] == heads[second] else { return heads[first] < heads[second] }
            return parts[first].entry.uid.precedesBytewise(parts[second].entry.uid)
        }
        parts = order.map { parts[$0] }
    }

    /// Returns whether any part has got another `UID`.
    private mutating func separateEventsThatShareAUID() -> Bool {
        var hasRenamed = false
        let runs = runsOfParts { $0.source == $1.source && $0.hasUID(of: $1) }

        for run in runs where run.count > 1 {
            let source = source(ofPart: run.lowerBound)
            guard source.reader.role == .statement else { continue }

            var log = WarningLog(file: source.input.name)
            for (offset, uid) in SharedUID.separate(parts[run].map(\.entry), in: source.input, log: &log) {
                parts[run.lowerBound + offset].entry.uid = uid
                hasRenamed = true
            }
            report.warnings += log.warnings
        }
        return hasRenamed
    }

    private mutating func findGroups() throws(ICSError) {
        groups = runsOfParts { $0.hasUID(of: $1) }

        for group in groups where group.count > 1 {
            var byteCount = 0
            var lineCount = 0
            for index in group {
                let entry = parts[index].entry
                byteCount += entry.range.count
                lineCount += entry.lineCount
                try entry.checkSize(bytes: byteCount, lines: lineCount, file: source(ofPart: index).input.name)
            }
        }
    }

    /// Divides the parts between each two neighbours that do not belong together.
    private func runsOfParts(where belongTogether: (Part, Part) -> Bool) -> [Range<Int>] {
        var runs: [Range<Int>] = []
        var start = 0
        for end in stride(from: 1, through: parts.count, by: 1) {
            if end == parts.count || !belongTogether(parts[end - 1], parts[end]) {
                runs.append(start..<end)
                start = end
            }
        }
        return runs
    }
}

extension ImportBatch.Part {
    fileprivate func hasUID(of other: ImportBatch.Part) -> Bool {
        entry.uid.utf8.elementsEqual(other.entry.uid.utf8)
    }
}

extension String {
    /// The first seven bytes as a number that sorts as they do.
    fileprivate var headAsNumber: Int {
        let head = utf8.prefix(7)
        let missingBits = 8 * (7 - head.count)
        return head.reduce(0) { $0 << 8 | Int($1) } << missingBits
    }
}
