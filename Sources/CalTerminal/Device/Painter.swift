/// Remembers what the terminal shows, so that only lines that changed are sent again.
struct Painter {
    // Terminals that know synchronized output show what is between these all at once.
    private static let beginUpdate = "\u{1B}[?2026h"
    private static let endUpdate = "\u{1B}[?2026l"
    private static let eraseToEndOfLine = "\u{1B}[K"
    private static let showCursor = "\u{1B}[?25h"
    private static let hideCursor = "\u{1B}[?25l"

    let usesColor: Bool
    private var shown: [String] = []
    private var shownCursor: Position?

    init(usesColor: Bool) {
        self.usesColor = usesColor
    }

    /// For when something else may have drawn on the terminal.
    mutating func forget() {
        shown = []
    }

    /// What to write for the terminal to show `lines`.
    mutating func update(to lines: [Line], size: TerminalSize, cursor: Position? = nil) -> String {
        let wanted = (0..<size.rows).map { row in
            lines[row: row].truncated(to: size.columns).rendered(usingColor: usesColor)
        }

        var changes = ""
        for (row, text) in wanted.enumerated() {
            let isShown = row < shown.count && shown[row] == text
            guard !isShown else { continue }

            // Erasing comes first, because after a full line it would take the last character with it.
            changes += Self.moveCursor(to: Position(column: 0, row: row)) + Self.eraseToEndOfLine + text
        }
        shown = wanted

        if let cursor, cursor != shownCursor || !changes.isEmpty {
            changes += Self.moveCursor(to: cursor) + Self.showCursor
        } else if cursor == nil, shownCursor != nil {
            changes = Self.hideCursor + changes
        }
        shownCursor = cursor

        return changes.isEmpty ? "" : Self.beginUpdate + changes + Self.endUpdate
    }

    /// The terminal counts from one.
    private static func moveCursor(to position: Position) -> String {
        "\u{1B}[\(position.row + 1);\(position.column + 1)H"
    }
}
