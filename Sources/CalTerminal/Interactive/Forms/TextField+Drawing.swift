import CalSupport

extension TextField {
    /// On one line, scrolled so that the cursor is in view.
    func line(width: Int) -> Panel {
        // The cursor needs room for the character under it, and for the ellipsis after that.
        var room = width - 1
        if cursor < characters.count {
            room -= Self.shown(characters[cursor]).columns
        }

        var first = cursor
        var column = 0
        while first > 0, column + Self.shown(characters[first - 1]).columns <= room {
            first -= 1
            column += Self.shown(characters[first]).columns
        }

        let visible = characters[first...].prefix(cursor - first + max(0, width) + 1).map(Self.shown).joined()
        return Panel(lines: [Line(visible).truncated(to: width)], cursor: Position(column: column, row: 0))
    }

    /// Broken at its line breaks and wherever a line is full, and scrolled so that the cursor is in view.
    func lines(width: Int, height: Int) -> Panel {
        var rows = [""]
        var column = 0
        var position = Position(column: 0, row: 0)

        // The space is a place for the cursor at the end.
        for (index, character) in (characters + [" "]).enumerated() {
            let shown = Self.shown(character)
            if column > 0, column + shown.columns > width {
                rows.append("")
                column = 0
            }
            if index == cursor {
                position = Position(column: column, row: rows.count - 1)
            }

            if character.isNewline {
                rows.append("")
                column = 0
            } else {
                rows[rows.count - 1] += shown
                column += shown.columns
            }
        }

        let top = max(0, position.row - height + 1)
        position.row -= top
        return Panel(lines: rows.dropFirst(top).prefix(height).map { Line($0) }, cursor: position)
    }

    private static func shown(_ character: Character) -> String {
        String(character).printable
    }
}
