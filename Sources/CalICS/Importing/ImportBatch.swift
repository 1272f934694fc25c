import CalDates
import CalSupport
import Foundation

/// Where an import goes, and how.
public struct ImportOptions: Hashable, Sendable {
    /// The calendar for all events.
    ///
    /// Without one, events go to the calendar that their file names, under the name that it has by now. With neither, a
    /// known `UID` updates the calendars that hold it, and the rest go to `default`. A message about a known `UID`
    /// always updates the calendars that hold it.
    public var calendar: String?
    /// Whether each calendar is to mirror its files, losing the events that they do not have.
    public var replaces: Bool
    /// Whether only to report what would happen.
    public var isDryRun: Bool
    /// Where a new invitation goes in place of `default`. With `nil`, a store chooses as it does for a new event.
    public var invitationCalendar: String?
    /// Whether a message may change an event that someone else organizes, or nobody.
    public var acceptsNewOrganizer = false

    /// Options for an import.
    public init(calendar: String? = nil, replaces: Bool = false, isDryRun: Bool = false) {
        self.calendar = calendar
        self.replaces = replaces
        self.isDryRun = isDryRun
    }
}

/// Files that have been outlined and are ready to import. Making one touches no store, and enforces the limits.
package struct ImportBatch: Sendable {
    private(set) var options: ImportOptions
    private(set) var sources: [ImportSource] = []
    /// For each source, the calendar that it goes to, if it or the options name one.
    private(set) var calendars: [String?] = []
    private(set) var parts = PartList()
    /// The ranges of ``parts`` that share a `UID`.
    private(set) var uidRanges: [Range<Int>] = []
    /// The warnings and skipped components that the outlines show.
    private(set) var report = ImportReport()

    /// By the positions of the inputs.
    private(set) var recipientsOfMails: [Int: Set<String>] = [:]

    private let resolver: ZoneResolver
    private let now: Date?

    /// - Parameters:
    ///   - inputs: The files.
    ///   - options: Where their events go, and how.
    ///   - zones: Where zones are looked up.
    ///   - now: The `DTSTAMP` for components that have none. With `nil` they get none.
    ///   - toleratesWrongFiles: Whether any file that is no calendar is skipped, and not only one in a folder.
    package init(
        _ inputs: [ICSInput], options: ImportOptions, zones: ZoneDatabase, now: Date?, toleratesWrongFiles: Bool = false
    ) throws(ICSError) {
        self.options = options
        self.now = now
        resolver = ZoneResolver(database: zones)

        try add(inputs, toleratesWrongFiles: toleratesWrongFiles)
        uidRanges = parts.sort()
        if separateEventsThatShareAUID() {
            uidRanges = parts.sort()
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

    /// Puts the names that a store has for the calendars of the options in place of those that were typed.
    package mutating func resolveCalendars(chosen: String?, forInvitations: String) {
        options.calendar = chosen
        options.invitationCalendar = forInvitations
        calendars = calendars.map { $0 == nil ? nil : chosen ?? $0 }
    }

    /// Replaces the former name of a calendar, where a file gives one, by its present name.
    mutating func followRenames(_ currentNames: (Set<String>) throws -> [String: String]) rethrows {
        guard options.calendar == nil else { return }

        let newNames = try currentNames(Set(calendars.compactMap(\.self)))
        calendars = calendars.map { name in name.flatMap { newNames[$0] } ?? name }
    }

    func uid(of sameUID: Range<Int>) -> String {
        parts[sameUID.lowerBound].uid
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
        let positions = Dictionary(sources.enumerated().map { ($1.text.name, $0) }) { first, _ in first }
        return warnings.sorted { first, second in
            first.file == second.file
                ? first.line < second.line : positions[first.file] ?? -1 < positions[second.file] ?? -1
        }
    }

    private mutating func add(_ inputs: [ICSInput], toleratesWrongFiles: Bool) throws(ICSError) {
        let outlines = inputs.indices.concurrentMap { index in
            Result { () throws(ICSError) in try Outline(ofCalendarOrContacts: inputs[index]) }
        }

        for (position, input) in inputs.enumerated() {
            switch outlines[position] {
            case .success(let outline):
                try add(outline, at: position)
                recipientsOfMails[position] = input.recipients.isEmpty ? nil : input.recipients
            case .failure(let error):
                let isWrongFile = error.kind == .notACalendar || error.kind == .invalidEncoding
                let mayBeSkipped = toleratesWrongFiles || (input.isOneOfMany && !options.replaces)
                guard isWrongFile, mayBeSkipped else { throw error }
                skip(input, because: error)
            }
        }
        if sources.isEmpty, !toleratesWrongFiles, case .failure(let error) = outlines.first {
            throw error
        }
    }

    private mutating func add(_ outline: Outline, at position: Int) throws(ICSError) {
        let file = ImportFile(outline, at: position)
        if options.replaces, let line = outline.cutOffLine {
            throw ICSError(
                .incomplete, file: file.text.name, line: line,
                "the file is cut off, so it cannot replace a calendar; get it again")
        }

        let firstSource = sources.count
        let proposals = outline.calendars.map { $0.method.flatMap(Proposal.init) }
        for (vCalendar, proposal) in zip(outline.calendars, proposals) {
            let calendar = options.calendar ?? vCalendar.calendarName
            guard calendar != nil || !options.replaces else {
                throw ICSError(
                    .unnamedCalendar, file: file.text.name, "the file has no X-WR-CALNAME; name the calendar to replace"
                )
            }

            sources.append(ImportSource(vCalendar, in: file, resolver: resolver, now: now))
            // A proposal must not even create the calendar that it names.
            calendars.append(proposal == nil ? calendar : nil)
        }

        for block in outline.blocks {
            if let proposal = proposals[block.calendarIndex] {
                warn(of: proposal, block, in: file.text)
            } else {
                parts.append(block, source: firstSource + block.calendarIndex)
            }
        }

        report.warnings += outline.log.warnings
        report.skipped += outline.skippedCount
        guard parts.count <= ICSLimits.components else {
            throw ICSLimits.exceeded(
                "there are more than \(ICSLimits.components.grouped) components", file: file.text.name)
        }
    }

    private mutating func warn(of proposal: Proposal, _ block: Outline.Block, in text: TextFile) {
        var log = WarningLog(file: text.name)
        let component = text.component(block, log: &log)
        log.add(.strayLine, block.number, proposal.description(of: component))

        report.warnings += log.warnings
        report.unchanged += 1
        if block.isEvent {
            report.eventCount += 1
        }
    }

    private mutating func skip(_ input: ICSInput, because error: ICSError) {
        let kind: ICSWarning.Kind = error.kind == .invalidEncoding ? .invalidEncoding : .notACalendar
        let warning = ICSWarning(kind: kind, file: input.name, line: error.line ?? 1, message: error.message)
        report.warnings.append(warning)
        report.skipped += 1
    }

    /// Returns whether any part has got another `UID`.
    private mutating func separateEventsThatShareAUID() -> Bool {
        let sharedGroups = uidRanges.filter { $0.count > 1 }
        let runs = sharedGroups.flatMap { group in group.runs { parts.source(of: $0) == parts.source(of: $1) } }

        var hasRenamed = false
        for run in runs where run.count > 1 {
            let source = source(ofPart: run.lowerBound)
            guard source.reader.role == .statement else { continue }

            var log = WarningLog(file: source.text.name)
            for (offset, uid) in SharedUID.separate(run.map { parts[$0] }, in: source.text, log: &log) {
                parts[run.lowerBound + offset].uid = uid
                hasRenamed = true
            }
            report.warnings += log.warnings
        }
        return hasRenamed
    }

    private func checkSizesOfGroups() throws(ICSError) {
        for group in uidRanges where group.count > 1 {
            var byteCount = 0
            var lineCount = 0
            for index in group {
                let block = parts[index]
                byteCount += block.range.count
                lineCount += block.lineCount
                try block.checkSize(bytes: byteCount, lines: lineCount, file: source(ofPart: index).text.name)
            }
        }
    }
}

/// The components of an import before they are read, each with the index of its source.
///
/// Once sorted, they are in order of `UID`, then of reading. A store that is filled in this order is quick to fill and
/// to export. `UID`s are compared by their bytes, as SQLite compares them.
struct PartList: Sendable {
    private var parts: [(block: Outline.Block, source: Int)] = []

    var count: Int { parts.count }

    subscript(index: Int) -> Outline.Block {
        get { parts[index].block }
        set { parts[index].block = newValue }
    }

    func source(of index: Int) -> Int {
        parts[index].source
    }

    mutating func append(_ block: Outline.Block, source: Int) {
        parts.append((block, source))
    }

    /// Returns the ranges of the parts that share a `UID`.
    mutating func sort() -> [Range<Int>] {
        // Parts are large, so their positions are sorted and each is moved once.
        let uids = parts.map { Array($0.block.uid.utf8) }
        let order = uids.indices.sorted { uids[$0].lexicographicallyPrecedes(uids[$1]) }
        parts = order.map { parts[$0] }
        return order.indices.runs { uids[order[$0]] == uids[order[$1]] }
    }

    /// The parts that have `uid`.
    func indices(ofUID uid: String) -> Range<Int> {
        let first = parts.indices.partitionPoint { !self[$0].uid.precedesBytewise(uid) }
        return (first..<count).prefix { !uid.precedesBytewise(self[$0].uid) }
    }
}

extension Range<Int> {
    /// Divides the range between each two neighbours that do not belong together.
    func runs(where belongTogether: (Int, Int) -> Bool) -> [Range<Int>] {
        var runs: [Range<Int>] = []
        var start = lowerBound
        for index in self where index + 1 == upperBound || !belongTogether(index, index + 1) {
            runs.append(start..<index + 1)
            start = index + 1
        }
        return runs
    }
}
