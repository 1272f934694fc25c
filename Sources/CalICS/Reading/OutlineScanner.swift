import CalSupport

/// Finds the outline of a file in one pass, mending its structure as it goes.
struct OutlineScanner {
    /// These never stand inside one another, so the start of one shows that the end of another is missing.
    private static let outermostNames: Set<String> = ["VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY", "VTIMEZONE"]

    private enum Place { case outside, inCalendar, amongBareComponents }

    private let input: ICSInput
    private let bytes: UnsafeBufferPointer<UInt8>
    private var reader: LineReader
    private var outline: Outline
    private var place: Place = .outside
    /// The outermost component that is open, and the names of all that are open.
    private var entry: Outline.Entry?
    private var nesting: [String] = []
    /// How many of the envelope's properties stood before the last component.
    private var settledProperties: Int = 0
    /// Whether an unknown component's `END` stands further on, by name.
    private var isClosedLater: [String: Bool] = [:]

    init(_ input: ICSInput, bytes: UnsafeBufferPointer<UInt8>, outline: Outline) {
        (self.input, self.bytes, self.outline) = (input, bytes, outline)
        let afterMark = bytes.starts(with: [UInt8].byteOrderMark) ? 3 : 0
        reader = LineReader(bytes, range: afterMark + bytes[afterMark...].prefix(while: \.isBlank).count..<bytes.count)
    }

    mutating func scan() throws(ICSError) -> Outline {
        var lastNumber = 1
        while let line = reader.next() {
            guard line.range.count <= ICSLimits.lineBytes else {
                if outline.envelopes.isEmpty { throw input.notACalendar }
                throw exceeded(
                    "a line is longer than \(ICSLimits.lineBytes >> 20) MiB", line, "link the attachment instead")
            }
            lastNumber = line.number
            entry?.lineCount += 1
            if reader.mayBeStructural(line) || (entry == nil && place == .inCalendar) { try take(line) }
        }
        if entry != nil {
            dropUnfinished()
        } else if place == .inCalendar {
            outline.cutOffLine = lastNumber
            outline.log.add(
                .cutOff, lastNumber, "the file ends without END:VCALENDAR, so it may be cut off; get it again")
        }
        return outline
    }

    private mutating func take(_ whole: LineReader.Line) throws(ICSError) {
        // Files that were joined keep their byte-order marks.
        let isMarked = whole.range.count > 3 && bytes[whole.range].starts(with: [UInt8].byteOrderMark)
        let line = LineReader.Line(
            range: whole.range.dropFirst(isMarked ? 3 : 0), number: whole.number, isFolded: whole.isFolded)
        let property = reader.contentLine(line)
        switch property?.name {
        case "BEGIN" where property?.keyword.hasPrefix("VCALENDAR") == true:
            if entry != nil { dropUnfinished() }
            open(.inCalendar)
        case "END" where property?.keyword.hasPrefix("VCALENDAR") == true:
            try closeUnended(before: line)
            place = .outside
            if property?.keyword.hasSuffix("BEGIN:VCALENDAR") == true { open(.inCalendar) }
        case "BEGIN":
            if let name = property?.componentName { try begin(name, at: line) }
        case "END":
            if let name = property?.componentName { try end(name, at: line) }
        case "UID" where nesting.count == 1:
            if entry?.uid.isEmpty == true, let uid = property?.text, !uid.trimmed.isEmpty { entry?.uid = uid }
        default:
            if entry == nil, place == .inCalendar { try addToEnvelope(property, line) }
        }
    }

    private mutating func open(_ place: Place) {
        outline.envelopes.append(Outline.Envelope())
        (self.place, settledProperties) = (place, 0)
    }

    private mutating func begin(_ name: String, at line: LineReader.Line) throws(ICSError) {
        let isOutermost = Self.outermostNames.contains(name)
        if isOutermost, let open = nesting.first, !mayHoldOutermostComponents(open, from: line) {
            try closeUnended(before: line)
        }
        if entry == nil {
            guard place == .inCalendar || isOutermost else { return }
            if place == .outside {
                open(.amongBareComponents)
                outline.log.add(
                    .missingBegin, line.number, "BEGIN:VCALENDAR is missing above; what follows was read anyway")
            }
            entry = Outline.Entry(
                uid: "", range: line.range, number: line.number, lineCount: 1, envelope: outline.envelopes.count - 1,
                isEvent: name == "VEVENT")
        }
        if nesting.last != name || !["VALARM", "STANDARD", "DAYLIGHT"].contains(name) { nesting.append(name) }
        guard nesting.count <= ICSLimits.nesting else {
            throw exceeded("components are nested more than \(ICSLimits.nesting) deep", line, "check the END lines")
        }
    }

    private mutating func end(_ name: String, at line: LineReader.Line) throws(ICSError) {
        if let depth = nesting.lastIndex(of: name) {
            if depth == 0 { try close(at: line.range.upperBound, line) } else { nesting.removeSubrange(depth...) }
        } else if entry == nil, place == .inCalendar {
            // What stood above belongs to a component whose beginning is lost, not to the calendar.
            let orphans = outline.envelopes[outline.envelopes.count - 1].properties[settledProperties...]
            let isLost = orphans.contains { $0.name == "DTSTART" }
            outline.log.add(
                .missingBegin, line.number, "END:\(name) has no BEGIN:\(name)\(isLost ? ", so it was skipped" : "")")
            guard isLost else { return }
            outline.skippedCount += 1
            let kept = orphans.filter {
                ["VERSION", "PRODID", "METHOD"].contains($0.name) || $0.name.hasPrefix("X-WR-")
            }
            outline.envelopes[outline.envelopes.count - 1].properties.replaceSubrange(settledProperties..., with: kept)
            settledProperties += kept.count
        }
    }

    private mutating func addToEnvelope(_ property: ContentLine?, _ line: LineReader.Line) throws(ICSError) {
        guard let property else {
            let text = reader.withText(of: line) { String(utf8: $0.prefix(256)) }
            guard !text.trimmed.isEmpty else { return }
            return outline.log.add(.strayLine, line.number, "\(text.quoted) is no property, and was passed over")
        }
        if property.name == "VERSION", property.keyword == "1.0" { throw input.oldFormat(line: line.number) }
        outline.envelopes[outline.envelopes.count - 1].properties.append(property)
        guard outline.envelopes[outline.envelopes.count - 1].properties.count <= ICSLimits.seriesLines else {
            throw exceeded("a calendar has more than \(ICSLimits.seriesLines.grouped) lines outside its events", line)
        }
    }

    private mutating func closeUnended(before line: LineReader.Line) throws(ICSError) {
        guard let entry, let name = nesting.first else { return }
        outline.log.add(.missingEnd, entry.number, "\(name) has no END:\(name); it was closed at line \(line.number)")
        try close(at: line.range.lowerBound, line)
    }

    private mutating func close(at end: Int, _ line: LineReader.Line) throws(ICSError) {
        guard var entry = entry.take() else { return }
        entry.range = entry.range.lowerBound..<end
        try entry.checkSize(bytes: entry.range.count, lines: entry.lineCount, file: input.name)
        if nesting.first == "VTIMEZONE" {
            let zone = Component(input.bytes, range: entry.range, firstNumber: entry.number, log: &outline.log)
            outline.envelopes[entry.envelope].zones[zone["TZID"]?.text ?? ""] = zone.text
        } else {
            outline.entries.append(entry)
        }
        nesting.removeAll(keepingCapacity: true)
        settledProperties = outline.envelopes[entry.envelope].properties.count
        guard outline.entries.count + outline.envelopes.count <= ICSLimits.components else {
            throw exceeded("there are more than \(ICSLimits.components.grouped) components", line)
        }
    }

    private mutating func dropUnfinished() {
        guard let entry = entry.take() else { return }
        outline.log.add(
            .cutOff, entry.number, "the file is cut off inside this \(nesting[0]), which was skipped; get it again")
        outline.skippedCount += nesting[0] == "VTIMEZONE" ? 0 : 1
        outline.cutOffLine = entry.number
        nesting = []
    }

    /// An unknown component may hold events of its own, but one that is never closed must not swallow the rest.
    private mutating func mayHoldOutermostComponents(_ name: String, from line: LineReader.Line) -> Bool {
        if Self.outermostNames.contains(name) { return false }
        if let known = isClosedLater[name] { return known }
        // Each search can take the whole file, so their number is bounded.
        guard isClosedLater.count < 16 else { return false }
        let rest = UnsafeRawBufferPointer(UnsafeBufferPointer(rebasing: bytes[line.range.upperBound...]))
        let isClosed = ["END:" + name, "end:" + name.lowercased()].contains { ending in
            Array(ending.utf8).withUnsafeBytes { rest.firstOffset(of: $0) != nil }
        }
        isClosedLater[name] = isClosed
        return isClosed
    }

    private func exceeded(_ what: String, _ line: LineReader.Line, _ remedy: String = "split the file") -> ICSError {
        ICSLimits.exceeded(what, file: input.name, line: line.number, remedy: remedy)
    }
}

extension Outline.Entry {
    /// Refuses a component, or a series that ends with it, that is too large to hold in memory as a whole.
    func checkSize(bytes: Int, lines: Int, file: String) throws(ICSError) {
        guard bytes > ICSLimits.seriesBytes || lines > ICSLimits.seriesLines else { return }
        let size =
            bytes > ICSLimits.seriesBytes
            ? "\(ICSLimits.seriesBytes >> 20) MiB" : "\(ICSLimits.seriesLines.grouped) lines"
        throw ICSLimits.exceeded(
            "an event or series has more than \(size)", file: file, line: number, remedy: "split it")
    }
}
