// A block of text.
extension [Line] {
    /// The line in a row, or an empty one below the last.
    subscript(row row: Int) -> Line {
        guard row < count else { return Line() }
        return self[row]
    }

    /// These lines, filled to `width`, with `other` to their right.
    func beside(_ other: [Line], width: Int) -> [Line] {
        (0..<Swift.max(count, other.count)).map { self[row: $0].fitted(to: width) + other[row: $0] }
    }

    /// Cut, or filled with empty lines, to exactly `rowCount`.
    func fitted(toRows rowCount: Int) -> [Line] {
        (0..<rowCount).map { self[row: $0] }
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
