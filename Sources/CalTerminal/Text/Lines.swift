// A block of text.
extension [Line] {
    /// The line in a row, or an empty one below the last.
    subscript(row row: Int) -> Line {
        guard row < count else { return Line() }
        return self[row]
    }

    /// These lines, filled to `width`, with `other` to their right.
    func beside(_ other: [Line], width: Int) -> [Line] {
        var lines = other
        lines.put(after: self, width: width)
        return lines
    }

    /// Moves these lines to the right, and puts `left` in the first `width` columns.
    mutating func put(after left: [Line], width: Int) {
        while count < left.count {
            append(Line())
        }
        for row in indices {
            self[row].put(after: left[row: row], width: width)
        }
    }

    /// All on one line.
    func concatenated() -> Line {
        reduce(into: Line(), +=)
    }

    func indented(by columns: Int) -> [Line] {
        map { $0.indented(by: columns) }
    }

    func truncated(to width: Int) -> [Line] {
        map { $0.truncated(to: width) }
    }

    mutating func truncate(to width: Int) {
        for row in indices {
            self[row].truncate(to: width)
        }
    }
}
