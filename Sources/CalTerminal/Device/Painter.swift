/// Remembers what the terminal shows, so that only lines that changed are sent again.
struct Painter {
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
            row < lines.count ? lines[row].truncated(to: size.columns).rendered(usingColor: usesColor) : ""
        }
        defer { shown = wanted }
        // Erasing comes first, because after a full line it would take the last character with it.
        let changes = wanted.indices.filter { $0 >= shown.count || shown[$0] != wanted[$0] }
            .map { "\u{1B}[\($0 + 1);1H\u{1B}[K" + wanted[$0] }
        // Terminals that know synchronized output show it all at once.
        return changes.isEmpty ? "" : "\u{1B}[?2026h" + changes.joined() + "\u{1B}[?2026l"
    }
}
