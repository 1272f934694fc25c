import CalSupport

/// Finds the outline of a file in one pass. Where the structure is broken, it calls on the repairs of framing.
struct OutlineScanner: ~Copyable {
    private typealias Line = LineReader.Line

    /// A fault of the whole text. The pass ends at the first sign of one, and starts again on the mended text.
    enum TextFault {
        case indentation

        func mend(_ bytes: [UInt8]) -> MendedFile {
            switch self {
            case .indentation: IndentedLines.mended(bytes)
            }
        }
    }

    enum Result {
        case outlined(Outline)
        case faulty(TextFault)
    }

    private enum Place {
        case outside, inCalendar, amongBareComponents
    }

    private let input: ICSInput
    private let mendedFaults: Set<TextFault>
    private let bytes: ByteView
    private var reader: LineReader
    private var outline: Outline
    private var missingEnd: MissingEnd = MissingEnd()

    private var place: Place = .outside
    /// The outermost component that is open.
    private var entry: Outline.Entry?
    /// The names of all open components, the outermost first.
    private var nesting: [String] = []
    /// How many of the envelope's properties stood before the last component.
    private var settledProperties: Int = 0
    /// Whether a `BEGIN:VCALENDAR` had more on its line, as it has in a web page or a spreadsheet.
    private var hasDecoratedBeginning: Bool = false
    private var hasStrayLines: Bool = false

    static func scan(_ input: ICSInput, overlooking mendedFaults: Set<TextFault>) throws(ICSError) -> Result {
        try input.bytes.withUnsafeBufferPointer { bytes throws(ICSError) in
            var scanner = OutlineScanner(input, bytes: bytes, mendedFaults: mendedFaults)
            return try scanner.scan()
        }
    }

    private init(_ input: ICSInput, bytes: ByteView, mendedFaults: Set<TextFault>) {
        self.input = input
        self.mendedFaults = mendedFaults
        self.bytes = bytes
        let start = bytes.dropFirst(bytes.lengthOfByteOrderMark).drop(while: \.isBlank).startIndex
        reader = LineReader(bytes, from: start)
        outline = Outline(startingOn: input)
    }

    private var isBetweenComponents: Bool { entry == nil && place == .inCalendar }
    private var envelopeIndex: Int { outline.envelopes.count - 1 }

    private mutating func scan() throws(ICSError) -> Result {
        var lastNumber = 1
        while let line = reader.next() {
            if line.isFolded, let fault = textFault(shownBy: line) {
                return .faulty(fault)
            }
            try checkLength(of: line)
            if !line.isASCII, outline.invalidLine == nil {
                outline.invalidLine = reader.firstInvalidLine(in: line)
            }
            lastNumber = line.number
            entry?.lineCount += 1
            if reader.mayBeStructural(line) || isBetweenComponents {
                try take(line)
            }
        }

        if entry != nil {
            dropUnfinished()
        } else if place == .inCalendar {
            CutOff.noteUnendedCalendar(lastLine: lastNumber, in: &outline)
        }

        let hasUnmarkedEvents = LostBeginning.skipUnmarkedEvents(in: &outline)
        if outline.entries.isEmpty, hasUnmarkedEvents || isMoreThanEmptyCalendar {
            throw input.notACalendar
        }
        return .outlined(outline)
    }

    private func textFault(shownBy line: Line) -> TextFault? {
        let mayBeIndented = line.isFolded && (line.mayHideBeginning || entry == nil || reader.mayBeStructural(line))
        if mayBeIndented, !mendedFaults.contains(.indentation),
            IndentedLines.areShown(by: bytes.view(line.range), isInComponent: entry != nil)
        {
            return .indentation
        }
        return nil
    }

    /// Whether a text in which no component was found has something else. A cut has a warning of its own.
    private var isMoreThanEmptyCalendar: Bool {
        guard outline.cutOffLine == nil else { return hasDecoratedBeginning }
        return hasDecoratedBeginning || hasStrayLines || outline.skippedCount > 0
    }

    /// Nearly all lines that give a file its structure are spelled in one way, and need not be split.
    private mutating func take(_ line: Line) throws(ICSError) {
        let text = bytes.view(line.range)
        if text.spells("BEGIN:VEVENT") {
            try begin("VEVENT", at: line)
        } else if text.spells("END:VEVENT") {
            try end("VEVENT", at: line)
        } else if nesting.count == 1, reader.isVerbatim(line), text.starts(withAnyCase: "UID:") {
            noteUID(String(utf8: text.view("UID:".utf8.count...)).unescaped)
        } else {
            try takeUnusual(line)
        }
    }

    private mutating func takeUnusual(_ written: Line) throws(ICSError) {
        // Files that were joined keep their byte-order marks.
        var line = written
        let markLength = bytes.view(line.range).lengthOfByteOrderMark
        if markLength < line.range.count {
            line.range = line.range.dropFirst(markLength)
        }

        guard let property = contentLine(line) else { return passOver(line) }
        if property.isNamed("BEGIN") {
            try begin(property.keyword, at: line)
        } else if property.isNamed("END") {
            try end(property.keyword, at: line)
        } else if property.isNamed("UID"), nesting.count == 1 {
            noteUID(property.text)
        } else {
            try addToEnvelope(property, at: line)
        }
    }

    private mutating func contentLine(_ line: Line) -> ContentLine? {
        if isBetweenComponents {
            return reader.contentLine(line, log: &outline.log)
        }
        // A line of a component gives its warnings when that is read.
        var ignored = WarningLog(file: "")
        return reader.contentLine(line, log: &ignored)
    }

    // MARK: Beginnings and ends

    private mutating func begin(_ keyword: String, at line: Line) throws(ICSError) {
        if keyword.hasPrefix("VCALENDAR") {
            hasDecoratedBeginning = hasDecoratedBeginning || keyword != "VCALENDAR"
            dropUnfinished()
            return openEnvelope(.inCalendar, at: line)
        }
        guard let name = keyword.asComponentName else { return passOver(line) }

        let isOutermost = MissingEnd.isOutermost(name)
        if isOutermost, let open = nesting.first,
            !missingEnd.mayStayOpen(open, before: bytes.view(line.range.upperBound...))
        {
            try closeUnended(before: line)
        }
        if entry == nil {
            guard place == .inCalendar || isOutermost else { return }
            openEntry(name, at: line)
        }

        if !MissingEnd.isShown(byBeginning: name, inside: nesting.last) {
            nesting.append(name)
        }
        guard nesting.count <= ICSLimits.nesting else {
            let excess = "components are nested more than \(ICSLimits.nesting) deep"
            throw exceeded(excess, at: line, remedy: "check the END lines")
        }
    }

    private mutating func end(_ keyword: String, at line: Line) throws(ICSError) {
        if keyword.hasPrefix("VCALENDAR") {
            try closeUnended(before: line)
            place = .outside
            let isJoinedToNextFile = keyword.hasSuffix("BEGIN:VCALENDAR")
            if isJoinedToNextFile {
                openEnvelope(.inCalendar, at: line)
            }
            return
        }
        guard let name = keyword.asComponentName else { return }

        switch nesting.lastIndex(of: name) {
        case 0?:
            try closeEntry(at: line.range.upperBound, lastNumber: line.number, line)
        case let depth?:
            nesting.removeSubrange(depth...)
        case nil where isBetweenComponents:
            LostBeginning.repair(name, endingAt: line.number, settledProperties: &settledProperties, in: &outline)
        case nil:
            break
        }
    }

    private mutating func openEnvelope(_ place: Place, at line: Line) {
        outline.envelopes.append(Outline.VCalendar(number: line.number))
        self.place = place
        settledProperties = 0
    }

    private mutating func openEntry(_ name: String, at line: Line) {
        if place == .outside {
            openEnvelope(.amongBareComponents, at: line)
            MissingCalendar.warn(at: line.number, log: &outline.log)
        }
        entry = Outline.Entry(
            uid: "", range: line.range, number: line.number, lineCount: 1, envelope: envelopeIndex,
            isEvent: name == "VEVENT", isToDo: name == "VTODO")
    }

    private mutating func closeUnended(before line: Line) throws(ICSError) {
        guard let entry, let name = nesting.first else { return }
        MissingEnd.warn(about: name, begunAt: entry.number, closedAt: line.number, log: &outline.log)
        try closeEntry(at: line.range.lowerBound, lastNumber: line.number - 1, line)
    }

    private mutating func closeEntry(at end: Int, lastNumber: Int, _ line: Line) throws(ICSError) {
        guard var entry = entry.take() else { return }
        entry.range = entry.range.lowerBound..<end
        entry.lastNumber = lastNumber
        try entry.checkSize(bytes: entry.range.count, lines: entry.lineCount, file: input.name)
        entry.checksum = bytes.view(entry.range).checksum

        if nesting.first == "VTIMEZONE" {
            let zone = try input.component(entry, log: &outline.log)
            outline.envelopes[entry.envelope].zones[zone["TZID"]?.text ?? ""] = zone.text
        } else {
            outline.entries.append(entry)
        }
        nesting.removeAll(keepingCapacity: true)
        settledProperties = outline.envelopes[entry.envelope].properties.count

        guard outline.entries.count + outline.envelopes.count <= ICSLimits.components else {
            throw exceeded("there are more than \(ICSLimits.components.grouped) components", at: line)
        }
    }

    private mutating func dropUnfinished() {
        guard let entry = entry.take(), let name = nesting.first else { return }
        CutOff.skipUnfinished(name, begunAt: entry.number, in: &outline)
        nesting = []
    }

    // MARK: Other lines

    private mutating func noteUID(_ uid: String) {
        if entry?.uid.isEmpty == true, !uid.trimmed.isEmpty {
            entry?.uid = uid
        }
    }

    private mutating func addToEnvelope(_ property: ContentLine, at line: Line) throws(ICSError) {
        guard isBetweenComponents else { return }
        if property.name == "VERSION", property.keyword == "1.0" {
            throw input.oldFormat(line: line.number)
        }

        let index = envelopeIndex
        outline.envelopes[index].properties.append(property)
        guard outline.envelopes[index].properties.count <= ICSLimits.seriesLines else {
            let excess = "a calendar has more than \(ICSLimits.seriesLines.grouped) lines outside its events"
            throw exceeded(excess, at: line)
        }
    }

    private mutating func passOver(_ line: Line) {
        guard isBetweenComponents else { return }
        let enoughToQuote = 256
        let text = String(utf8: reader.text(of: line).prefix(enoughToQuote))
        hasStrayLines = hasStrayLines || !text.trimmed.isEmpty
        StrayLine.passOver(text, at: line.number, log: &outline.log)
    }

    // MARK: Limits

    private func checkLength(of line: Line) throws(ICSError) {
        guard line.range.count > ICSLimits.lineBytes else { return }
        guard !outline.envelopes.isEmpty else { throw input.notACalendar }

        let excess = "a line is longer than \(ICSLimits.lineBytes.mebibytes) MiB"
        throw exceeded(excess, at: line, remedy: "link the attachment instead")
    }

    private func exceeded(_ what: String, at line: Line, remedy: String = "split the file") -> ICSError {
        ICSLimits.exceeded(what, file: input.name, line: line.number, remedy: remedy)
    }
}
