import CalSupport

/// A calendar file, converted to UTF-8.
package struct TextFile: Sendable {
    /// The name in messages.
    package let name: String
    package fileprivate(set) var bytes: [UInt8]
    /// The encoding that it had.
    package let encoding: TextEncoding

    /// Converts `bytes` from the encoding of their byte-order mark, or else from the one that is named.
    package init(name: String, bytes: [UInt8], encoding label: String? = nil) throws(ICSError) {
        self.name = name
        encoding = try TextEncoding(of: bytes, named: label)
        self.bytes = try encoding.convertToUTF8(bytes, file: name)
    }

    /// Reads one of its outline's blocks, with the repairs of its lines but not of their values.
    package func component(_ block: Outline.Block, log: inout WarningLog) -> Component {
        let component = Component(text: Array(bytes[block.range]), firstNumber: block.number, log: &log)
        guard encoding != .utf8, encoding.isASCIICompatible else { return component }

        // A quoted-printable value that names no encoding has that of its file.
        return component.mappingProperties { line in
            let lacksCharset = line.isQuotedPrintable && line["CHARSET"] == nil
            return lacksCharset ? line.with(parameter: "CHARSET", "\"\(encoding.name)\"") : line
        }
    }

    /// The same without the warnings.
    package func component(_ block: Outline.Block) -> Component {
        var ignored = WarningLog()
        return component(block, log: &ignored)
    }
}

/// Where a file's calendars and components are. Finding that is much cheaper than reading them.
///
/// With it, components can be read in any order and on any core, zones may stand below their events, and a series
/// that is already stored need not be read at all.
package struct Outline: Sendable {
    /// One `VCALENDAR`, or a run of events that lack one.
    package struct VCalendar: Sendable {
        /// The line at which it begins.
        package let number: Int
        package var properties: [ContentLine] = []
        /// The text of each `VTIMEZONE`, by its `TZID`.
        package var zones: [String: [UInt8]] = [:]
    }

    /// An outermost component other than a `VTIMEZONE`.
    package struct Block: Sendable {
        package var uid: String
        package var range: Range<Int>
        /// The lines at which it begins and ends.
        package let number: Int
        var lastNumber = 0
        package var lineCount: Int
        /// The index of its `VCALENDAR`.
        package let calendarIndex: Int
        package let isEvent: Bool
        package let isToDo: Bool
        /// Of its text.
        package var checksum: UInt64 = 0

        package init(
            uid: String, range: Range<Int>, number: Int, lineCount: Int, calendarIndex: Int, isEvent: Bool,
            isToDo: Bool = false
        ) {
            self.uid = uid
            self.range = range
            self.number = number
            self.lineCount = lineCount
            self.calendarIndex = calendarIndex
            self.isEvent = isEvent
            self.isToDo = isToDo
        }
    }

    /// The file without any indentation. The ranges of the blocks are in this one.
    package let file: TextFile
    package var calendars: [VCalendar] = []
    package var blocks: [Block] = []
    package var log: WarningLog
    /// Components that are unfinished or have no beginning.
    package var skippedCount = 0
    /// The line at which the file breaks off, if it does.
    package var cutOffLine: Int?

    /// Fails if the file is no calendar, is not valid UTF-8, or is past a limit.
    package init(of file: TextFile) throws(ICSError) {
        var scanner = OutlineScanner(file)
        var indentedLines: [Int] = []
        if try !scanner.scan(stoppingAtIndentation: true) {
            var unindented = file
            indentedLines = Indentation.remove(from: &unindented.bytes)
            scanner = OutlineScanner(unindented)
            _ = try scanner.scan(stoppingAtIndentation: false)
        }

        self = try scanner.finish()
        warn(ofIndentedLines: indentedLines)
        makeUpMissingUIDs()
    }

    init(empty file: TextFile) {
        self.file = file
        log = WarningLog(file: file.name)
    }

    /// Warns once in each component that has such a line, or else at the first of them.
    private mutating func warn(ofIndentedLines lines: [Int]) {
        var rest = lines[...]
        let firstInComponents = blocks.compactMap { block in
            rest = rest.drop { $0 < block.number }
            return rest.first.flatMap { $0 <= block.lastNumber ? $0 : nil }
        }

        for line in firstInComponents.isEmpty ? Array(lines.prefix(1)) : firstInComponents {
            log.add(.strayLine, line, "the lines are indented; the indentation was dropped")
        }
    }

    /// Names the blocks that have no `UID` by their content, so that the same file gives the same names again.
    private mutating func makeUpMissingUIDs() {
        let unnamed = blocks.indices.filter { blocks[$0].uid.isEmpty }
        let codes = unnamed.indices.concurrentMap { [file, blocks] position in
            var hash = StableHash()
            hash.add(file.component(blocks[unnamed[position]]).textWithoutStamp)
            return hash.code(length: 12)
        }

        var copyCounts: [String: Int] = [:]
        for (index, code) in zip(unnamed, codes) {
            let copyNumber = copyCounts[code, default: 0] + 1
            copyCounts[code] = copyNumber
            blocks[index].uid = "\(code)-\(copyNumber)@calkit.invalid"
        }
    }
}

extension Outline.Block {
    /// Refuses a component, or a series that ends with it, that is too large to hold in memory as a whole.
    package func checkSize(bytes: Int, lines: Int, file: String) throws(ICSError) {
        if bytes > ICSLimits.seriesBytes {
            throw tooLarge("\(ICSLimits.seriesBytes >> 20) MiB", file: file)
        }
        if lines > ICSLimits.seriesLines {
            throw tooLarge("\(ICSLimits.seriesLines.grouped) lines", file: file)
        }
    }

    private func tooLarge(_ limit: String, file: String) -> ICSError {
        ICSLimits.exceeded("an event or series has more than \(limit)", file: file, line: number, remedy: "split it")
    }
}
