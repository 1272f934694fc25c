// A block of text.
extension [Line] {
    /// The line in a row, or an empty one below the last.
    subscript(row row: Int) -> Line {
        guard row < count else { return Line() }
        return self[row]
    }

    /// These lines, filled to `width`, with `other` to their right.
    func beside(_ other: [Line], width: Int) -> [Line] {
        let height = Swift.max(count, other.count)
        return (0..<height).map { row in
            var line = self[row: row].fitted(to: width)
            line += other[row: row]
            return line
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
}
