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
            var indent = margin
            if isItem {
                indent += marker.count + 1
            }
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
    func wrapped(toColumns width: Int, mostLines: Int) -> [String] {
        // A long text is not wrapped to its end: one line more than is shown tells that there was more.
        let enough = String(prefix((width + 1) * (mostLines + 1))).printable

        var filler = LineFiller(width: width)
        for word in enough.split(separator: " ").map(String.init) {
            if word.breaksAnywhere {
                filler.add(word: word)
            } else {
                filler.add(word: word.truncated(toColumns: width))
            }
        }

        let whole = filler.lines.prefix(mostLines - 1)
        let rest = filler.lines.dropFirst(mostLines - 1).joined(separator: " ")
        return (whole + [rest]).map { $0.truncated(toColumns: width) }
    }

    /// The columns that its longest word needs to stay whole.
    var widestWord: Int {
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
