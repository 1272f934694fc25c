import CalSupport

/// One line of styled text. Whatever goes in is made printable, so only styles can become escape sequences.
package struct Line: Hashable, Sendable {
    private struct Span: Hashable {
        var text: String
        var style: Style
    }

    private var spans: [Span] = []
    /// How many cells it takes.
    private(set) var columns: Int = 0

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
        Line(String(repeating: " ", count: max(0, columns)))
    }

    /// One character, `count` times.
    static func repeating(_ character: Character, count: Int, _ style: Style = .plain) -> Line {
        Line(String(repeating: character, count: max(0, count)), style)
    }

    func indented(by columns: Int) -> Line {
        .blank(columns) + self
    }

    /// Cut, with an ellipsis, to at most `width`.
    func truncated(to width: Int) -> Line {
        guard columns > width else { return self }

        var line = Line()
        for span in spans {
            let leavesRoomForEllipsis = line.columns + span.text.columns < width
            guard leavesRoomForEllipsis else {
                // The spaces make even a span that just fits too long, so that it gets the ellipsis.
                let overlong = span.text + "  "
                line.append(overlong.truncated(toColumns: width - line.columns), span.style)
                break
            }
            line.append(span.text, span.style)
        }
        return line
    }

    /// Cut or filled to exactly `width`.
    func fitted(to width: Int) -> Line {
        let line = truncated(to: width)
        return line + .blank(width - line.columns)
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

    /// The text with its escape sequences, and without spaces at its end.
    func rendered(usingColor: Bool) -> String {
        var text = ""
        for span in spans {
            if usingColor, span.style != .plain {
                text += span.style.sequence + span.text + Style.resetSequence
            } else {
                text += span.text
            }
        }

        return text.withUTF8 { bytes in
            let end = bytes.lastIndex { $0 != .space }.map { $0 + 1 } ?? 0
            return String(utf8: bytes[..<end])
        }
    }
}
