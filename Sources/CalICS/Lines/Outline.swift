import CalSupport

/// Where a file's calendars and components are. Finding that is much cheaper than reading them.
///
/// With it, components can be read in any order and on any core, zones may stand below their events, and a series
/// that is already stored need not be read at all.
struct Outline: Sendable {
    /// One `VCALENDAR`, or a run of events that lack one.
    struct VCalendar: Sendable {
        /// The line at which it begins.
        var number: Int = 0
        var properties: [ContentLine] = []
        /// The text of each `VTIMEZONE`, by its `TZID`.
        var zones: [String: [UInt8]] = [:]
    }

    /// An outermost component other than a `VTIMEZONE`.
    struct Entry: Sendable {
        var uid: String
        var range: Range<Int>
        let number: Int
        /// The line at which it ends.
        var lastNumber: Int = 0
        var lineCount: Int
        let envelope: Int
        let isEvent: Bool
        var isToDo: Bool = false
        /// Of its text.
        var checksum: UInt64 = 0
    }

    /// The file after the repairs of its whole text. The ranges of the entries are in this one.
    let input: ICSInput
    var envelopes: [VCalendar] = []
    var entries: EntryList = EntryList()
    var log: WarningLog
    /// Components that are unfinished or have no beginning.
    var skippedCount: Int = 0
    /// The line at which the file breaks off, if it does.
    var cutOffLine: Int?
    /// The first line that is not valid UTF-8.
    var invalidLine: Int?

    init(_ written: ICSInput) throws(ICSError) {
        if let failure = written.failure {
            throw failure
        }

        let encoding = try TextEncoding(of: written.bytes, named: written.encoding)
        var input = written
        input.bytes = try encoding.convertToUTF8(written.bytes, file: written.name)
        input.encoding = encoding != .utf8 && encoding.isASCIICompatible ? encoding.name : nil

        var changes: [MendedFile.Change] = []
        var mendedFaults: Set<OutlineScanner.TextFault> = []
        while true {
            switch try OutlineScanner.scan(input, overlooking: mendedFaults) {
            case .faulty(let fault):
                let mended = fault.mend(input.bytes)
                input.bytes = mended.bytes
                changes += mended.changes
                mendedFaults.insert(fault)
            case .outlined(let outline):
                self = outline
                try finish(after: changes)
                return
            }
        }
    }

    /// An outline with nothing in it yet.
    init(startingOn input: ICSInput) {
        self.input = input
        log = WarningLog(file: input.name)
    }

    private mutating func finish(after changes: [MendedFile.Change]) throws(ICSError) {
        guard !envelopes.isEmpty else { throw input.notACalendar }
        if let first = entries.first, input.isWebPage(showingTextAt: first.range.lowerBound) {
            throw input.notACalendar
        }

        if let invalidLine {
            throw TextEncoding.utf8.invalidText(in: input.name, line: invalidLine)
        }

        for change in changes {
            change.warn(in: &self)
        }
        for index in envelopes.indices {
            input.label?.add(to: &envelopes[index].properties)
        }
        try MissingUID.makeUp(for: &entries, in: input)
    }
}

extension ICSInput {
    /// The text of one of its outline's entries.
    func text(of entry: Outline.Entry) throws(ICSError) -> [UInt8] {
        Array(bytes[entry.range])
    }

    func component(_ entry: Outline.Entry, log: inout WarningLog) throws(ICSError) -> Component {
        let component = Component(text: try text(of: entry), firstNumber: entry.number, log: &log)
        guard let encoding else { return component }

        return component.mappingProperties { line in
            guard EncodedText.isQuotedPrintable(line), line["CHARSET"] == nil else { return line }
            var labelled = line.setting("CHARSET", to: ContentLine.Parameter("CHARSET", text: encoding))
            labelled.number = line.number
            return labelled
        }
    }

    /// For those who leave the warnings to the reading of the component.
    func component(_ entry: Outline.Entry) throws(ICSError) -> Component {
        var ignored = WarningLog(file: "")
        return try component(entry, log: &ignored)
    }
}

extension Outline.Entry {
    /// Refuses a component, or a series that ends with it, that is too large to hold in memory as a whole.
    func checkSize(bytes: Int, lines: Int, file: String) throws(ICSError) {
        if bytes > ICSLimits.seriesBytes {
            throw tooLarge("\(ICSLimits.seriesBytes.mebibytes) MiB", file: file)
        }
        if lines > ICSLimits.seriesLines {
            throw tooLarge("\(ICSLimits.seriesLines.grouped) lines", file: file)
        }
    }

    private func tooLarge(_ limit: String, file: String) -> ICSError {
        ICSLimits.exceeded("an event or series has more than \(limit)", file: file, line: number, remedy: "split it")
    }
}
