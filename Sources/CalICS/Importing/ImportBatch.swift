import CalDates
import CalSupport

/// Files that have been outlined and are ready to import. Making one touches no store, and enforces the limits.
package struct ImportBatch: Sendable {
    /// One `VCALENDAR`, and what its components need from it. A class, since every component asks for its own.
    final class Source: Sendable {
        let input: ICSInput
        let envelope: Outline.Envelope
        let reader: ComponentReader
        /// The calendar that it goes to, if it or the options name one.
        let calendar: String?
        /// Covers everything outside a component that its meaning depends on.
        let context: StableHash

        fileprivate init(
            _ envelope: Outline.Envelope, of input: ICSInput, zones: FileZones, resolver: ZoneResolver,
            calendar: String?
        ) {
            self.input = input
            self.envelope = envelope
            self.calendar = calendar

            let floatingZone = envelope.text("X-WR-TIMEZONE")
            let scope = resolver.scope(floatingIn: floatingZone) { envelope.zones[$0] ?? zones.texts[$0] }
            reader = ComponentReader(scope: scope, role: envelope.role)

            var hash = zones.hash
            hash.add(zones: envelope.zones)
            hash.add("\(envelope.role.rawValue) \(floatingZone ?? "")")
            context = hash
        }
    }

    /// A component that has not been read yet.
    struct Part: Sendable {
        let entry: Outline.Entry
        /// An index into the sources.
        let source: Int
    }

    let options: ImportOptions
    private(set) var sources: [Source] = []
    /// In order of `UID`, then of reading. A store that is filled in this order is quick to fill and to export.
    private(set) var parts: [Part] = []
    /// The ranges of ``parts`` that share a `UID`.
    private(set) var groups: [Range<Int>] = []
    /// The warnings and skipped components that the outlines show.
    private(set) var report: ImportReport = ImportReport()

    /// - Parameter toleratesWrongFiles: Whether even a file that was named by itself may be no calendar.
    package init(
        _ inputs: [ICSInput], options: ImportOptions, zones: ZoneDatabase, toleratesWrongFiles: Bool = false
    ) throws(ICSError) {
        self.options = options
        let resolver = ZoneResolver(database: zones)
        let outlines = inputs.indices.concurrentMap { index in
            Result { () throws(ICSError) in try Outline(inputs[index]) }
        }

        for (input, outline) in zip(inputs, outlines) {
            switch outline {
            case .success(let outline):
                try add(input, outline, resolver: resolver)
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
        try findGroups()
    }

    func source(ofPart index: Int) -> Source {
        sources[parts[index].source]
    }

    func namedCalendar(ofPart index: Int) -> String? {
        source(ofPart: index).calendar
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

    private mutating func add(_ input: ICSInput, _ outline: Outline, resolver: ZoneResolver) throws(ICSError) {
        if options.replaces, let line = outline.cutOffLine {
            throw ICSError(
                .incomplete, file: input.name, line: line,
                "the file is cut off, so it cannot replace a calendar; get it again")
        }

        let zones = FileZones(outline)
        let firstSource = sources.count
        for envelope in outline.envelopes {
            let calendar = options.calendar ?? envelope.text("X-WR-CALNAME")
            guard calendar != nil || !options.replaces else {
                throw ICSError(
                    .unnamedCalendar, file: input.name, "the file has no X-WR-CALNAME; name the calendar to replace")
            }
            sources.append(Source(envelope, of: input, zones: zones, resolver: resolver, calendar: calendar))
        }

        parts += outline.entries.map { Part(entry: $0, source: firstSource + $0.envelope) }
        report.warnings += outline.log.warnings
        report.skipped += outline.skippedCount
        guard parts.count <= ICSLimits.components else {
            throw ICSLimits.exceeded("there are more than \(ICSLimits.components.grouped) components", file: input.name)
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

    private mutating func findGroups() throws(ICSError) {
        var start = 0
        while start < parts.count {
            let uid = parts[start].entry.uid
            var end = start
            var byteCount = 0
            var lineCount = 0

            repeat {
                let entry = parts[end].entry
                byteCount += entry.range.count
                lineCount += entry.lineCount
                try entry.checkSize(bytes: byteCount, lines: lineCount, file: source(ofPart: end).input.name)
                end += 1
            } while end < parts.count && parts[end].entry.uid.utf8.elementsEqual(uid.utf8)

            groups.append(start..<end)
            start = end
        }
    }
}

/// The `VTIMEZONE`s of a whole file, which serve each of its calendars that lacks one.
private struct FileZones: Sendable {
    private(set) var texts: [String: [UInt8]] = [:]
    private(set) var hash: StableHash = StableHash()

    init(_ outline: Outline) {
        for envelope in outline.envelopes {
            texts.merge(envelope.zones) { first, _ in first }
        }
        hash.add(zones: texts)
    }
}

extension StableHash {
    fileprivate mutating func add(zones: [String: [UInt8]]) {
        for (_, text) in zones.sorted(by: { $0.key < $1.key }) {
            add(text)
        }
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
