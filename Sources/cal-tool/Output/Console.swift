import CalKit
import CalSupport
import CalTerminal

/// Buffered standard output, messages on standard error, and the exit status that they add up to.
final class Console {
    private static let capacity = 64 * 1024

    var status = ExitStatus.done
    private var buffer: [UInt8] = []

    /// Writes text that is already safe for a terminal.
    func write(_ text: String) throws(FileError) {
        buffer.append(utf8: text)
        try flushIfFull()
    }

    /// Writes one line, which may hold text from anywhere.
    func say(_ line: String) throws(FileError) {
        try write(line.printable + "\n")
    }

    func write(bytes: some Sequence<UInt8>) throws(FileError) {
        buffer += bytes
        try flushIfFull()
    }

    private func flushIfFull() throws(FileError) {
        if buffer.count >= Self.capacity {
            try flush()
        }
    }

    /// Writes whole lines of iCalendar: exactly to a file or a pipe, and without control characters to a terminal.
    func write(iCalendar bytes: [UInt8]) throws(FileError) {
        guard OpenFile.standardOutput.isTerminal else { return try write(bytes: bytes) }

        for line in bytes.split(whereSeparator: \.isLineEnd) {
            try say(String(decoding: line, as: UTF8.self))
        }
    }

    func flush() throws(FileError) {
        defer { buffer.removeAll(keepingCapacity: true) }
        try OpenFile.standardOutput.write(buffer)
    }

    /// Writes one line to standard error. If that fails, there is nowhere left to say so.
    func note(_ line: String) {
        try? OpenFile.standardError.write(Array((line.printable + "\n").utf8))
    }

    /// Writes one line to standard error, after the program's name.
    func warn(_ message: String) {
        note("cal-tool: " + message)
    }
}

// MARK: Warnings

extension Console {
    private static let maxShownPerKind = 5

    /// Shows the warnings, and notes in the exit status if anything was left out.
    func report(_ report: ImportReport) {
        var counts: [ICSWarning.Kind: Int] = [:]
        var firstHiddenOfEachKind: [ICSWarning] = []
        for warning in report.warnings {
            let count = counts[warning.kind, default: 0] + 1
            counts[warning.kind] = count

            if count <= Self.maxShownPerKind {
                note(warning.description + warning.advice)
            } else if count == Self.maxShownPerKind + 1 {
                firstHiddenOfEachKind.append(warning)
            }
        }

        for first in firstHiddenOfEachKind {
            let more = (counts[first.kind, default: 0] - Self.maxShownPerKind).counted("more warning")
            note("\(first.file):\(first.line): \(more) about \(first.kind.subject); `check --json` lists all")
        }

        if report.skipped > 0 || counts[.notACalendar] != nil {
            status = .incomplete
        }
    }

    /// Names the series whose occurrences are not all there, and notes that in the exit status.
    func report(cutShort: [EventSeries]) {
        guard !cutShort.isEmpty else { return }
        status = .incomplete

        for series in cutShort.prefix(Self.maxShownPerKind) {
            let name = "\(series.summary.quoted) (\(series.id), UID \(series.uid.quoted))"
            warn("\(name) repeats too often and was cut short; ask for fewer days")
        }
        if cutShort.count > Self.maxShownPerKind {
            warn("and \((cutShort.count - Self.maxShownPerKind).grouped) more series like those")
        }
    }
}

extension ICSWarning.Kind {
    fileprivate var subject: String {
        switch self {
        case .notACalendar: "files that are not calendars"
        case .invalidEncoding: "files that are not valid in their encoding"
        case .possibleDuplicate: "events that may show twice"
        case .otherOrganizer: "messages from another organizer"
        case .misdirectedReply: "answers to other people's meetings"
        case .cutOff: "files that are cut off"
        case .missingBegin: "missing BEGIN lines"
        case .missingEnd: "missing END lines"
        case .strayLine: "lines that were passed over"
        case .unreadableStart: "unreadable starts"
        case .unreadableValue: "doubtful values"
        case .unreadableRule: "unreadable rules"
        case .unreadableAlarm: "unreadable alarms"
        case .unknownZone: "unknown time zones"
        }
    }
}

// MARK: Progress

/// A line on standard error that counts up through a long job. It shows only on a terminal.
struct ProgressLine {
    /// A smaller job is over before the line could be read.
    private static let minTotal = 2000
    private static let defaultColumns = 80
    private static let eraseToEndOfLine = "\u{1B}[K"

    private let title: String
    private let isEnabled: Bool
    private var shownText: String?

    init(_ title: String, environment: [String: String]) {
        self.title = title
        isEnabled = OpenFile.standardError.isTerminal && environment["TERM"] != "dumb"
    }

    mutating func update(done: Int, total: Int) {
        guard isEnabled, total >= Self.minTotal else { return }
        show("\(title) \(done * 100 / total)%")
    }

    /// Shows text from anywhere, in place of the title.
    mutating func show(_ text: String) {
        guard isEnabled, text != shownText else { return }
        shownText = text

        // A line that wraps could not be drawn over.
        let columns = OpenFile.standardError.terminalSize?.columns ?? Self.defaultColumns
        draw(text.printable.truncated(toColumns: columns - 1))
    }

    mutating func clear() {
        guard shownText != nil else { return }

        shownText = nil
        draw("")
    }

    private func draw(_ text: String) {
        let line = "\r" + text + Self.eraseToEndOfLine
        try? OpenFile.standardError.write(Array(line.utf8))
    }
}
