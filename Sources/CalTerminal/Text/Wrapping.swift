import CalSupport

extension String {
    /// Printable lines of at most `width` columns, broken between words where that is possible.
    func wrapped(toColumns width: Int) -> [String] {
        let paragraphs = split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        return paragraphs.flatMap { paragraph in
            var filler = LineFiller(width: width)
            for word in String(paragraph).printable.split(separator: " ") {
                filler.add(word: String(word))
            }
            return filler.lines
        }
    }

    /// At most so many lines, the last of which ends in an ellipsis if there was more.
    func wrapped(toColumns width: Int, mostLines: Int) -> [String] {
        // A long text is not wrapped to its end: one line more than is shown tells that there was more.
        let enough = String(prefix((width + 1) * (mostLines + 1)))
        let lines = enough.printable.wrapped(toColumns: width)

        let whole = lines.prefix(mostLines - 1)
        let rest = lines.dropFirst(mostLines - 1).joined(separator: " ")
        return (whole + [rest]).map { $0.truncated(toColumns: width) }
    }
}

/// Fills lines with words. A word that is longer than a line is broken wherever the line ends.
private struct LineFiller {
    private let width: Int
    private var fullLines: [String] = []
    private var line: String = ""
    private var usedColumns: Int = 0

    init(width: Int) {
        self.width = width
    }

    var lines: [String] { fullLines + [line] }

    mutating func add(word: String) {
        makeRoom(for: 1 + word.columns)

        var text = word
        if usedColumns > 0 {
            text = " " + word
        }

        for character in text {
            makeRoom(for: character.columns)
            line.append(character)
            usedColumns += character.columns
        }
    }

    private mutating func makeRoom(for columns: Int) {
        guard usedColumns > 0, usedColumns + columns > width else { return }

        fullLines.append(line)
        line = ""
        usedColumns = 0
    }
}
