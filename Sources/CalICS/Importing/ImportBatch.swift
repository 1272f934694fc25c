import CalDates
import CalSupport

/// Files that have been outlined and are ready to import. Making one touches no store, and enforces the limits.
package struct ImportBatch: Sendable {
    /// One `VCALENDAR`, and what its components need from it.
    struct Source: Sendable {
        let input: ICSInput
        let envelope: Outline.Envelope
        let reader: ComponentReader
        /// The calendar that it goes to, if it or the options name one.
        let calendar: String?
        /// Covers everything outside a component that its meaning depends on.
        let context: StableHash
    }

    struct Part: Sendable {
        let entry: Outline.Entry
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
    package init(_ inputs: [ICSInput], options: ImportOptions, zones: ZoneDatabase, toleratesWrongFiles: Bool = false)
        throws(ICSError)
    {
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
                let mayFail = toleratesWrongFiles || (input.isOneOfMany && !options.replaces)
                guard error.kind == .notACalendar, mayFail else { throw error }
                report.warnings.append(
                    ICSWarning(kind: .notACalendar, file: input.name, line: error.line ?? 1, message: error.message))
                report.skipped += 1
            }
        }
        if sources.isEmpty, !toleratesWrongFiles, case .failure(let error) = outlines.first { throw error }
        sortParts()
        try findGroups()
    }

    private mutating func findGroups() throws(ICSError) {
        var (start, bytes, lines) = (0, 0, 0)
        for (index, part) in parts.enumerated() {
            (bytes, lines) = (bytes + part.entry.range.count, lines + part.entry.lineCount)
            try part.entry.checkSize(bytes: bytes, lines: lines, file: sources[part.source].input.name)
            guard index + 1 == parts.count || !parts[index + 1].entry.uid.utf8.elementsEqual(part.entry.uid.utf8) else {
                continue
            }
            groups.append(start..<index + 1)
            (start, bytes, lines) = (index + 1, 0, 0)
        }
    }

    /// Changes whenever the text of these parts does, or what it means.
    func fingerprint(of indices: [Int]) -> Int {
        var hash = StableHash()
        for index in indices {
            let source = sources[parts[index].source]
            hash.add(source.context.value)
            source.input.bytes[parts[index].entry.range].withUnsafeBytes { hash.add($0) }
        }
        return Int(truncatingIfNeeded: hash.value)
    }

    private mutating func add(_ input: ICSInput, _ outline: Outline, resolver: ZoneResolver) throws(ICSError) {
        if options.replaces, let line = outline.cutOffLine {
            throw ICSError(
                .incomplete, file: input.name, line: line,
                "the file is cut off, so it cannot replace a calendar; get it again")
        }
        let zonesInFile = outline.envelopes.reduce(into: [String: [UInt8]]()) {
            $0.merge($1.zones) { first, _ in first }
        }
        let fileContext = Self.hash(zonesInFile, into: StableHash())
        let firstSource = sources.count
        for envelope in outline.envelopes {
            let calendar = options.calendar ?? envelope.text("X-WR-CALNAME")
            guard calendar != nil || !options.replaces else {
                throw ICSError(
                    .unnamedCalendar, file: input.name, "the file has no X-WR-CALNAME; name the calendar to replace")
            }
            let floating = envelope.text("X-WR-TIMEZONE")
            let scope = resolver.scope(floatingIn: floating) { envelope.zones[$0] ?? zonesInFile[$0] }
            let role = ["CANCEL": EventVersion.Role.cancellation, "REPLY": .reply][envelope.method ?? ""] ?? .statement
            var context = Self.hash(envelope.zones, into: fileContext)
            context.add("\(role.rawValue) \(floating ?? "")")
            let reader = ComponentReader(scope: scope, role: role)
            sources.append(
                Source(input: input, envelope: envelope, reader: reader, calendar: calendar, context: context))
        }
        parts += outline.entries.map { Part(entry: $0, source: firstSource + $0.envelope) }
        report.warnings += outline.log.warnings
        report.skipped += outline.skippedCount
        guard parts.count <= ICSLimits.components else {
            throw ICSLimits.exceeded("there are more than \(ICSLimits.components.grouped) components", file: input.name)
        }
    }

    private mutating func sortParts() {
        // Sorting by the first bytes as a number spares nearly all comparisons of strings.
        let keys = parts.map { part in
            let head = part.entry.uid.utf8.prefix(7)
            return head.reduce(0) { $0 << 8 | Int($1) } << (8 * (7 - head.count))
        }
        let order = parts.indices.sorted { first, second in
            keys[first] == keys[second]
                ? parts[first].entry.uid.precedesBytewise(parts[second].entry.uid) : keys[first] < keys[second]
        }
        parts = order.map { parts[$0] }
    }

    private static func hash(_ zones: [String: [UInt8]], into hash: StableHash) -> StableHash {
        zones.sorted { $0.key < $1.key }.reduce(into: hash) { $0.add($1.value) }
    }
}
