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

    /// Cut, with an ellipsis, to at most `width`.
    func truncated(to width: Int) -> Line {
        guard columns > width else { return self }
        var line = Line()
        for span in spans {
            guard line.columns + span.text.columns < width else {
                line.append((span.text + "  ").truncated(toColumns: width - line.columns), span.style)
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
        (.blank((width - columns) / 2) + self).fitted(to: width)
    }

    func rightAligned(in width: Int) -> Line {
        (.blank(width - columns) + self).truncated(to: width)
    }

    func restyled(_ change: (inout Style) -> Void) -> Line {
        var line = self
        for index in spans.indices { change(&line.spans[index].style) }
        return line
    }

    /// The text with its escape sequences, and without spaces at its end.
    func rendered(usingColor: Bool) -> String {
        var text = ""
        for span in spans {
            if usingColor, span.style != .plain {
                text += span.style.sequence + span.text + "\u{1B}[0m"
            } else {
                text += span.text
            }
        }
        while text.utf8.last == .space { text.unicodeScalars.removeLast() }
        return text
    }
}

extension [Line] {
    /// These lines, filled to `width`, with `other` to their right.
    func beside(_ other: [Line], width: Int) -> [Line] {
        (0..<Swift.max(count, other.count)).map { row in
            (row < count ? self[row] : Line()).fitted(to: width) + (row < other.count ? other[row] : Line())
        }
    }
}
