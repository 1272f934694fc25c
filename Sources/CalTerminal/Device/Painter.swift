/// Remembers what the terminal shows, so that only lines that changed are sent again.
struct Painter {
    // Terminals that know synchronized output show what is between these all at once.
    private static let beginUpdate: String = "\u{1B}[?2026h"
    private static let endUpdate: String = "\u{1B}[?2026l"
    private static let eraseToEndOfLine: String = "\u{1B}[K"

    let usesColor: Bool
    private var shown: [String] = []

    init(usesColor: Bool) {
        self.usesColor = usesColor
    }

    /// For when something else may have drawn on the terminal.
    mutating func forget() {
        shown = []
    }

    /// What to write for the terminal to show `lines`.
    mutating func update(to lines: [Line], size: TerminalSize) -> String {
        let wanted = (0..<size.rows).map { row in
            lines[row: row].truncated(to: size.columns).rendered(usingColor: usesColor)
        }

        var changes = ""
        for (row, text) in wanted.enumerated() {
            let isShown = row < shown.count && shown[row] == text
            guard !isShown else { continue }

            // Erasing comes first, because after a full line it would take the last character with it.
            changes += Self.moveCursor(toRow: row) + Self.eraseToEndOfLine + text
        }
        shown = wanted

        guard !changes.isEmpty else { return "" }
        return Self.beginUpdate + changes + Self.endUpdate
    }

    /// The terminal counts from one.
    private static func moveCursor(toRow row: Int) -> String {
        "\u{1B}[\(row + 1);1H"
    }
}
