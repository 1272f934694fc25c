import CalSupport

/// Finds the outline of a file in one pass, and repairs missing `BEGIN`s and `END`s on the way.
///
/// Inside a component it reads only `BEGIN`, `END` and `UID`. Between components, the lines are the calendar's.
struct OutlineScanner {
    private typealias Line = LineReader.Line

    private enum Place {
        case outside, inCalendar, amongBareComponents
    }

    /// These never stand inside one another, so the start of one shows that the end of another is missing.
    private static let outermostNames = ["VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY", "VTIMEZONE"]
    /// How many bytes of a line are needed to quote it in a message.
    private static let enoughToQuote = 256

    private var reader: LineReader
    private var outline: Outline
    private var lastLineNumber = 1
    private var firstInvalidLine: Int?

    private var place = Place.outside
    /// The outermost component that is open.
    private var block: Outline.Block?
    /// The names of all open components, the outermost first.
    private var openNames: [String] = []
    /// How many of the calendar's properties stood before the last component, and so are certainly its own.
    private var certainPropertyCount = 0
    /// Whether an unknown component's `END` stands further on, by name.
    private var hasLaterEnd: [String: Bool] = [:]

    /// Whether a `BEGIN:VCALENDAR` had more on its line, as it has in a web page or a spreadsheet.
    private var hasTextAfterBegin = false
    private var hasStrayLines = false

    init(_ file: TextFile) {
        reader = LineReader(file.bytes)
        outline = Outline(empty: file)
    }

    private var isBetweenComponents: Bool { block == nil && place == .inCalendar }

    /// The `VCALENDAR` that was begun last.
    private var calendarIndex: Int { outline.calendars.count - 1 }

    /// Scans all lines. Returns `false` if it stopped at a sign that they are indented.
    mutating func scan(stoppingAtIndentation: Bool) throws(ICSError) -> Bool {
        while let line = reader.next() {
            if stoppingAtIndentation, line.isFolded,
                Indentation.isShown(by: reader.bytes[line.range], isInComponent: block != nil)
            {
                return false
            }

            lastLineNumber = line.number
            try checkLength(of: line)
            firstInvalidLine = firstInvalidLine ?? reader.lineNumberOfInvalidText(in: line)
            block?.lineCount += 1

            if isBetweenComponents || mayBeStructural(line) {
                try read(line)
            }
        }
        return true
    }

    /// The outline, once all lines are scanned.
    mutating func finish() throws(ICSError) -> Outline {
        if block != nil {
            skipUnfinishedComponent()
        } else if place == .inCalendar {
            noteCut(at: lastLineNumber, "the file ends without END:VCALENDAR, so it may be cut off")
        }

        // A text with no component is an empty calendar only if it has nothing else. A cut has a warning of its own.
        let hasBareProperties = skipEventsWithoutDelimiters()
        let hasOtherLines = outline.cutOffLine == nil && (hasStrayLines || outline.skippedCount > 0)
        let isOtherText = outline.blocks.isEmpty && (hasBareProperties || hasOtherLines || hasTextAfterBegin)
        guard !outline.calendars.isEmpty, !isOtherText, !isWebPage else { throw notACalendar }

        if let firstInvalidLine {
            throw TextEncoding.utf8.invalidText(in: outline.file.name, line: firstInvalidLine)
        }
        return outline
    }

    /// Whether the line could be a `BEGIN`, `END` or `UID`, perhaps after a byte-order mark.
    private func mayBeStructural(_ line: Line) -> Bool {
        let first = reader.bytes[line.range.lowerBound].uppercased
        return first == "B" || first == "E" || first == "U" || first == 0xEF
    }

    private mutating func read(_ written: Line) throws(ICSError) {
        // Files that were joined keep their byte-order marks.
        var line = written
        let markLength = reader.bytes[line.range].lengthOfByteOrderMark
        if markLength < line.range.count {
            line.range = line.range.dropFirst(markLength)
        }

        guard let property = property(in: line) else { return skipStrayLine(line) }
        switch property.name {
        case "BEGIN": try begin(property.keyword, at: line)
        case "END": try end(property.keyword, at: line)
        case "UID" where openNames.count == 1: noteUID(property.text)
        default: try addToCalendar(property)
        }
    }

    /// A line of a component gives its warnings when that is read.
    private mutating func property(in line: Line) -> ContentLine? {
        guard !isBetweenComponents else { return reader.repairedLine(line, log: &outline.log) }
        var ignored = WarningLog()
        return reader.repairedLine(line, log: &ignored)
    }

    private mutating func noteUID(_ uid: String) {
        if block?.uid.isEmpty == true, !uid.trimmed.isEmpty {
            block?.uid = uid
        }
    }

    private mutating func addToCalendar(_ property: ContentLine) throws(ICSError) {
        guard isBetweenComponents else { return }

        // vCalendar looks like iCalendar, but its rules, zones and escapes mean something else.
        if property.name == "VERSION", property.keyword == "1.0" {
            let message = "this is vCalendar 1.0, not iCalendar; export the calendar as .ics (iCalendar 2.0)"
            throw ICSError(.notACalendar, file: outline.file.name, line: property.number, message)
        }

        // A copy, so that the calendar's lines do not keep the whole file in memory.
        let copy = ContentLine(parsing: Array(property.bytes), number: property.number) ?? property
        outline.calendars[calendarIndex].properties.append(copy)
        guard outline.calendars[calendarIndex].properties.count <= ICSLimits.seriesLines else {
            throw exceeded("a calendar has more than \(ICSLimits.seriesLines.grouped) lines outside its events")
        }
    }
}

// MARK: - Beginnings and ends

extension OutlineScanner {
    private mutating func begin(_ name: String, at line: Line) throws(ICSError) {
        if name.hasPrefix("VCALENDAR") {
            hasTextAfterBegin = hasTextAfterBegin || name != "VCALENDAR"
            skipUnfinishedComponent()
            return openCalendar(.inCalendar, at: line)
        }
        guard Component.isValidName(name) else { return skipStrayLine(line) }

        let isOutermost = Self.outermostNames.contains(name)
        if isOutermost, let open = openNames.first, !mayStayOpen(open, after: line) {
            try closeUnendedComponent(before: line)
        }
        if block == nil {
            guard place == .inCalendar || isOutermost else { return }
            openComponent(name, at: line)
        }

        if !Component.isEnded(openNames.last, byBeginning: name) {
            openNames.append(name)
        }
        guard openNames.count <= ICSLimits.nesting else {
            throw exceeded("components are nested more than \(ICSLimits.nesting) deep", remedy: "check the END lines")
        }
    }

    private mutating func end(_ name: String, at line: Line) throws(ICSError) {
        if name.hasPrefix("VCALENDAR") {
            try closeUnendedComponent(before: line)
            place = .outside
            let isJoinedToNextFile = name.hasSuffix("BEGIN:VCALENDAR")
            if isJoinedToNextFile {
                openCalendar(.inCalendar, at: line)
            }
            return
        }

        switch openNames.lastIndex(of: name) {
        case 0?: try closeComponent(at: line.range.upperBound, lastNumber: line.number)
        case let depth?: openNames.removeSubrange(depth...)
        case nil where isBetweenComponents && Component.isValidName(name): skipComponent(name, withOnlyEndAt: line)
        case nil: break
        }
    }

    private mutating func openCalendar(_ place: Place, at line: Line) {
        outline.calendars.append(Outline.VCalendar(number: line.number))
        self.place = place
        certainPropertyCount = 0
    }

    private mutating func openComponent(_ name: String, at line: Line) {
        if place == .outside {
            openCalendar(.amongBareComponents, at: line)
            outline.log.add(
                .missingBegin, line.number, "BEGIN:VCALENDAR is missing above; what follows was read anyway")
        }
        block = Outline.Block(
            uid: "", range: line.range, number: line.number, lineCount: 1, calendarIndex: calendarIndex,
            isEvent: name == "VEVENT", isToDo: name == "VTODO")
    }

    private mutating func closeComponent(at end: Int, lastNumber: Int) throws(ICSError) {
        guard var block = block.take() else { return }
        block.range = block.range.lowerBound..<end
        block.lastNumber = lastNumber
        try block.checkSize(bytes: block.range.count, lines: block.lineCount, file: outline.file.name)

        if openNames.first == "VTIMEZONE" {
            let zone = outline.file.component(block, log: &outline.log)
            outline.calendars[calendarIndex].zones[zone["TZID"]?.text ?? ""] = zone.text
        } else if isBlank(block) {
            outline.log.add(.strayLine, block.number, "this to-do has nothing but time stamps, and was passed over")
        } else {
            var hash = StableHash()
            reader.bytes[block.range].withUnsafeBytes { hash.add($0) }
            block.checksum = hash.value
            outline.blocks.append(block)
        }
        openNames.removeAll(keepingCapacity: true)
        certainPropertyCount = outline.calendars[calendarIndex].properties.count

        guard outline.blocks.count + outline.calendars.count <= ICSLimits.components else {
            throw exceeded("there are more than \(ICSLimits.components.grouped) components")
        }
    }
}

// MARK: - Repairs

extension OutlineScanner {
    /// Some apps write to-dos with no `UID` and no content after a real one.
    fileprivate func isBlank(_ block: Outline.Block) -> Bool {
        guard block.uid.isEmpty, openNames.first == "VTODO" else { return false }

        var ignored = WarningLog()
        let component = outline.file.component(block, log: &ignored)
        let stamps = ["DTSTAMP", "CREATED", "LAST-MODIFIED", "SEQUENCE"]
        return component.children.isEmpty && component.properties.allSatisfy { stamps.contains($0.name) }
    }

    /// Whether the open component may hold the event that begins at `line`.
    ///
    /// An unknown component may have events of its own, but one that is never closed must not swallow the rest.
    private mutating func mayStayOpen(_ name: String, after line: Line) -> Bool {
        guard !Self.outermostNames.contains(name) else { return false }

        // Each search can take the whole file.
        let maxSearches = 16
        if hasLaterEnd[name] == nil, hasLaterEnd.count < maxSearches {
            let rest = reader.bytes[line.range.upperBound...]
            hasLaterEnd[name] = rest.contains(text: "END:" + name) || rest.contains(text: "end:" + name.lowercased())
        }
        return hasLaterEnd[name] ?? false
    }

    private mutating func closeUnendedComponent(before line: Line) throws(ICSError) {
        guard let block, let name = openNames.first else { return }
        outline.log.add(.missingEnd, block.number, "\(name) has no END:\(name); it was closed at line \(line.number)")
        try closeComponent(at: line.range.lowerBound, lastNumber: line.number - 1)
    }

    private mutating func skipUnfinishedComponent() {
        guard let block = block.take(), let name = openNames.first else { return }
        noteCut(at: block.number, "the file is cut off inside this \(name), which was skipped")
        if name != "VTIMEZONE" {
            outline.skippedCount += 1
        }
        openNames = []
    }

    private mutating func noteCut(at number: Int, _ fault: String) {
        outline.log.add(.cutOff, number, "\(fault); get it again")
        outline.cutOffLine = number
    }

    /// An `END` between components. If the lines above it have a start, they are an event's and not the calendar's.
    private mutating func skipComponent(_ name: String, withOnlyEndAt line: Line) {
        let fault = "END:\(name) has no BEGIN:\(name)"
        let linesAbove = outline.calendars[calendarIndex].properties[certainPropertyCount...]
        guard linesAbove.contains(where: { $0.name == "DTSTART" }) else {
            return outline.log.add(.missingBegin, line.number, fault)
        }

        outline.log.add(.missingBegin, line.number, "\(fault), so it was skipped")
        outline.skippedCount += 1

        let kept = linesAbove.filter(\.belongsOnlyToCalendar)
        outline.calendars[calendarIndex].properties.replaceSubrange(certainPropertyCount..., with: kept)
        certainPropertyCount += kept.count
    }

    /// Removes from each calendar the lines of events that have neither a `BEGIN` nor an `END`.
    ///
    /// - Returns: Whether there were any.
    private mutating func skipEventsWithoutDelimiters() -> Bool {
        let countBefore = outline.skippedCount
        for (index, calendar) in outline.calendars.enumerated() {
            let lines = calendar.properties
            let starts = lines.filter { $0.name == "DTSTART" }
            guard !starts.isEmpty, lines.contains(where: { $0.name == "UID" || $0.name == "SUMMARY" }) else { continue }

            for start in starts {
                outline.log.add(.missingBegin, start.number, "this event has no BEGIN:VEVENT, so it was skipped")
            }
            outline.skippedCount += starts.count
            outline.calendars[index].properties = lines.filter(\.belongsOnlyToCalendar)
        }
        return outline.skippedCount > countBefore
    }

    /// A stray line between components belongs to none, and is not kept.
    private mutating func skipStrayLine(_ line: Line) {
        guard isBetweenComponents else { return }
        let text = String(utf8: reader.text(of: line).prefix(Self.enoughToQuote))
        guard !text.trimmed.isEmpty else { return }

        hasStrayLines = true
        outline.log.add(.strayLine, line.number, "\(text.quoted) is no property, and was passed over")
    }
}

extension ContentLine {
    fileprivate var belongsOnlyToCalendar: Bool {
        ["VERSION", "PRODID", "METHOD", "CALSCALE", "NAME"].contains(name) || name.hasPrefix("X-WR-")
    }
}

// MARK: - Errors

extension OutlineScanner {
    /// Whether the text is a web page that shows a calendar. The lines are whole there, but their text is HTML.
    private var isWebPage: Bool {
        let startsWithTag = reader.bytes.first { UTF8.isASCII($0) && $0 > .space } == UInt8(ascii: "<")
        guard startsWithTag, let first = outline.blocks.first else { return false }

        let above = String(utf8: reader.bytes[..<first.range.lowerBound].suffix(2048)).lowercased()
        guard let opening = above.ranges(of: "<pre").last else { return false }
        return !above[opening.upperBound...].contains("</pre")
    }

    private var notACalendar: ICSError {
        let text = reader.bytes.dropFirst(reader.bytes.lengthOfByteOrderMark).drop { $0.isBlank || $0.isLineEnd }
        let firstLine = String(utf8: text.prefix(Self.enoughToQuote).prefix { !$0.isLineEnd })
        let message =
            text.isEmpty
            ? "the file is empty; export or download the calendar again"
            : "this is not iCalendar: it starts with \(firstLine.printable.quoted); export the calendar as .ics"
        return ICSError(.notACalendar, file: outline.file.name, message)
    }

    private func checkLength(of line: Line) throws(ICSError) {
        guard line.range.count > ICSLimits.lineBytes else { return }
        guard !outline.calendars.isEmpty else { throw notACalendar }
        throw exceeded("a line is longer than \(ICSLimits.lineBytes >> 20) MiB", remedy: "link the attachment instead")
    }

    /// The error for the line that is being scanned.
    private func exceeded(_ what: String, remedy: String = "split the file") -> ICSError {
        ICSLimits.exceeded(what, file: outline.file.name, line: lastLineNumber, remedy: remedy)
    }
}
