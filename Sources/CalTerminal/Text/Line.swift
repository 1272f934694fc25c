import CalSupport

/// One line of styled text. Whatever goes in is made printable, so only styles can become escape sequences.
package struct Line: Hashable, Sendable {
    private struct Span: Hashable {
        let text: String
        var style: Style
    }

    /// Stands between two columns.
    static let divider = Line("│", .dim)

    private var spans: [Span] = []
    /// How many cells it takes.
    private(set) var columns = 0

    package init(_ text: String = "", _ style: Style = .plain) {
        append(text, style)
    }

    mutating func append(_ text: String, _ style: Style = .plain) {
        guard !text.isEmpty else { return }

        let text = text.printable
        spans.append(Span(text: text, style: style))
        columns += text.columns
    }

    static func + (first: Line, second: Line) -> Line {
        var line = first
        line += second
        return line
    }

    static func += (line: inout Line, other: Line) {
        line.spans += other.spans
        line.columns += other.columns
    }

    static func blank(_ columns: Int) -> Line {
        repeating(" ", count: columns)
    }

    /// One character, `count` times.
    static func repeating(_ character: Character, count: Int, _ style: Style = .plain) -> Line {
        Line(String(repeating: character, count: max(0, count)), style)
    }

    /// A dim line across `width` columns.
    static func rule(width: Int) -> Line {
        repeating("─", count: width, .dim)
    }

    /// `── Title ───────`.
    static func rule(titled title: String, width: Int) -> Line {
        let start = Line("── ", .dim) + Line(title, .bold) + Line(" ")
        return start + .rule(width: width - start.columns)
    }

    func indented(by columns: Int) -> Line {
        .blank(columns) + self
    }

    /// Cut, with an ellipsis, to at most `width`.
    func truncated(to width: Int) -> Line {
        guard columns > width else { return self }

        // The spans that are kept whole must leave room for the ellipsis.
        var line = self
        while let span = line.spans.popLast() {
            line.columns -= span.text.columns
            if line.columns < width || line.spans.isEmpty {
                // The spaces make even a span that just fits too long, so that it gets the ellipsis.
                let overlong = span.text + "  "
                return line + Line(overlong.truncated(toColumns: width - line.columns), span.style)
            }
        }
        return line
    }

    /// Cut or filled to exactly `width`.
    func fitted(to width: Int) -> Line {
        var line = truncated(to: width)
        line += .blank(width - line.columns)
        return line
    }

    func centered(in width: Int) -> Line {
        indented(by: (width - columns) / 2).fitted(to: width)
    }

    func rightAligned(in width: Int) -> Line {
        indented(by: width - columns).truncated(to: width)
    }

    /// Broken between words into lines of at most `width`, of which the later ones stand in by `indent`.
    ///
    /// Only a word that is longer than a line is broken itself.
    func wrapped(to width: Int, indent: Int) -> [Line] {
        guard columns > width else { return [self] }

        var lines: [Line] = []
        var line = Line()
        var gap = 0
        func add(_ text: String, _ style: Style) {
            if line.columns + gap + text.columns > width, line.columns > 0 {
                lines.append(line)
                line = .blank(indent)
                gap = 0
            }
            line += .blank(gap) + Line(text, style)
            gap = 0
        }

        for span in spans {
            for (index, word) in span.text.split(separator: " ", omittingEmptySubsequences: false).enumerated() {
                gap += min(index, 1)
                for piece in String(word).pieces(ofColumns: width - indent) {
                    add(piece, span.style)
                }
            }
        }
        return lines + [line]
    }

    func restyled(_ change: (inout Style) -> Void) -> Line {
        var line = self
        for index in spans.indices {
            change(&line.spans[index].style)
        }
        return line
    }

    /// All of it in one style.
    func restyled(as style: Style) -> Line {
        restyled { $0 = style }
    }

    /// As a row of a list, in which the chosen one has a pointer that needs no colour.
    func pointedAt(_ isChosen: Bool) -> Line {
        isChosen ? (Line("› ") + self).restyled { $0.isBold = true } : indented(by: 2)
    }

    /// The text with its escape sequences, and without spaces at its end.
    func rendered(usingColor: Bool) -> String {
        var text = ""
        for span in spans {
            text += usingColor ? span.style.applied(to: span.text) : span.text
        }

        while text.unicodeScalars.last == " " {
            text.unicodeScalars.removeLast()
        }
        return text
    }
}

// A block of text.
extension [Line] {
    /// The line in a row, or an empty one below the last.
    subscript(row row: Int) -> Line {
        row < count ? self[row] : Line()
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
