import CalDates
import CalEvents

/// A question at the bottom of the browser. It takes keys, and says what is to be done; it does nothing itself.
protocol Dialog {
    var size: TerminalSize { get set }
    var textBlock: TextBlock { get }

    /// The rows of a click count from the top of the dialog.
    mutating func handle(_ key: Key) -> BrowserAction?

    /// Shows why its action failed. False means that it has no place for that, and is to be closed.
    mutating func show(failure: String) -> Bool
}

extension Dialog {
    func show(failure: String) -> Bool { false }
}

/// What a key asks the browser to do.
enum BrowserAction {
    /// Opens a dialog over any that is open.
    case open(any Dialog)
    /// Closes the topmost dialog.
    case close
    case go(to: Day)
    case reveal(BrowserEntry)
    case search(String)
    case toggleCalendar(String)
    case narrow(EventFilter?)
    /// Asks for the scope if need be, and then makes the change.
    case edit(OccurrenceEdit)
    /// Makes the changes as one step.
    case perform([Change], forces: Bool = false)
    case send([MeetingMessage])
    case openLink(String)
}

/// What cannot be done, in words for the status line.
struct BrowserError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}

extension String {
    /// With a capital letter, as a message that stands alone.
    var asSentence: String { prefix(1).uppercased() + dropFirst() }
}

/// Lines, with the place among them where text is being typed.
struct TextBlock {
    var lines: [Line] = []
    var cursor: Position?

    /// Puts another below, with `label` before its first line and the rest lined up with that.
    mutating func append(_ other: TextBlock, label: Line = Line()) {
        if let position = other.cursor {
            cursor = Position(column: label.columns + position.column, row: lines.count + position.row)
        }
        lines += [label].beside(other.lines, width: label.columns)
    }

    /// At most so many lines: the last ones, unless that would hide the cursor.
    func cut(toRows rows: Int) -> TextBlock {
        let top = min(max(0, lines.count - rows), cursor?.row ?? .max)

        var block = self
        block.lines = Array(lines.dropFirst(top).prefix(rows))
        block.cursor?.row -= top
        return block
    }
}
