/// Lines, with the place among them where text is being typed.
struct Panel {
    var lines: [Line] = []
    var cursor: Position?

    /// Puts another below, with `label` before its first line and the rest lined up with that.
    mutating func append(_ other: Panel, label: Line = Line()) {
        if let position = other.cursor {
            cursor = Position(column: label.columns + position.column, row: lines.count + position.row)
        }
        lines += [label].beside(other.lines, width: label.columns)
    }

    /// At most so many lines: the last ones, unless that would hide the cursor.
    func cut(toRows rows: Int) -> Panel {
        let top = min(max(0, lines.count - rows), cursor?.row ?? .max)

        var panel = self
        panel.lines = Array(lines.dropFirst(top).prefix(rows))
        panel.cursor?.row -= top
        return panel
    }
}
