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

    /// Wrapped lines that keep their indentation. An item of a list goes on under its first word.
    func paragraphs(toColumns width: Int) -> [Line] {
        split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).flatMap { paragraph in
            let text = paragraph.drop { $0 == " " }
            let margin = Swift.min(paragraph.count - text.count, width / 4)

            let marker = text.prefix(4).prefix { $0 != " " }
            let isItem = ["•", "-", "*"].contains(marker) || marker.last == "." && Int(marker.dropLast()) != nil
            let indent = isItem ? margin + marker.count + 1 : margin
            return Line(String(text)).indented(by: margin).wrapped(to: width, indent: indent)
        }
    }

    /// The text in pieces of at most `width` columns.
    func pieces(ofColumns width: Int) -> [String] {
        guard !isEmpty else { return [] }
        guard columns > width else { return [self] }

        var filler = LineFiller(width: width)
        filler.add(word: self)
        return filler.lines
    }

    /// At most so many lines, the last of which ends in an ellipsis if there was more.
    ///
    /// A word that is too long is cut rather than broken, unless its script has no spaces.
    func wrapped(toColumns width: Int, maxLines: Int) -> [String] {
        // A long text is not wrapped to its end: one line more than is shown tells that there was more.
        let enough = String(prefix((width + 1) * (maxLines + 1))).printable

        var filler = LineFiller(width: width)
        for word in enough.split(separator: " ").map(String.init) {
            filler.add(word: word.breaksAnywhere ? word : word.truncated(toColumns: width))
        }

        let whole = filler.lines.prefix(maxLines - 1)
        let rest = filler.lines.dropFirst(maxLines - 1).joined(separator: " ")
        return (whole + [rest]).map { $0.truncated(toColumns: width) }
    }

    /// As a message in a dialog or the status line, on up to four lines.
    func message(toColumns width: Int, _ style: Style) -> [Line] {
        wrapped(toColumns: width, maxLines: 4).filter { !$0.isEmpty }.map { Line($0, style) }
    }

    /// The columns that its longest word needs to stay whole.
    var maxWordWidth: Int {
        let words = split(whereSeparator: \.isWhitespace).map(String.init)
        return words.filter { !$0.breaksAnywhere }.map(\.columns).max() ?? 0
    }

    /// Whether it has Chinese or Japanese letters, between any two of which a line may end.
    private var breaksAnywhere: Bool {
        unicodeScalars.contains { $0.properties.isIdeographic || (0x3040...0x30FF).contains($0.value) }
    }
}

/// Fills lines with words. A word that is longer than a line is broken wherever the line ends.
private struct LineFiller {
    private let width: Int
    private var fullLines: [String] = []
    private var line = ""
    private var usedColumns = 0

    init(width: Int) {
        self.width = width
    }

    var lines: [String] { fullLines + [line] }

    mutating func add(word: String) {
        makeRoom(for: 1 + word.columns)

        let text = usedColumns > 0 ? " " + word : word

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
