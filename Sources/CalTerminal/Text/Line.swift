import CalSupport

/// One line of styled text. Whatever goes in is made printable, so only styles can become escape sequences.
package struct Line: Hashable, Sendable {
    private struct Span: Hashable {
        let text: String
        var style: Style
        let columns: Int

        init(text: String, style: Style, columns: Int) {
            self.text = text
            self.style = style
            self.columns = columns
        }

        init(spaces count: Int) {
            let text = String(unsafeUninitializedCapacity: count) { buffer in
                buffer[..<count].initialize(repeating: .space)
                return count
            }
            self.init(text: text, style: .plain, columns: count)
        }
    }

    /// Room for the spans of a usual row, so that it need not grow.
    private static let usualSpanCount: Int = 10

    private var spans: [Span] = []
    /// How many cells it takes.
    private(set) var columns: Int = 0

    package init(_ text: String = "", _ style: Style = .plain) {
        append(text, style)
    }

    mutating func append(_ text: String, _ style: Style = .plain) {
        guard !text.isEmpty else { return }

        if let columns = text.columnsIfSimple {
            append(Span(text: text, style: style, columns: columns))
        } else {
            let text = text.printable
            append(Span(text: text, style: style, columns: text.columns))
        }
    }

    /// Adds spaces until it takes `width`.
    mutating func fill(to width: Int) {
        guard width > columns else { return }
        append(Span(spaces: width - columns))
    }

    /// Moves it to the right, and puts `left` in the first `width` columns.
    mutating func put(after left: Line, width: Int) {
        guard width > 0 else { return }

        if left.spans.isEmpty {
            spans.insert(Span(spaces: width), at: 0)
        } else {
            spans.insert(contentsOf: left.fitted(to: width).spans, at: 0)
        }
        columns += width
    }

    private mutating func append(_ span: Span) {
        if spans.isEmpty {
            spans.reserveCapacity(Self.usualSpanCount)
        }
        spans.append(span)
        columns += span.columns
    }

    static func + (first: consuming Line, second: Line) -> Line {
        var line = first
        line += second
        return line
    }

    static func += (line: inout Line, other: Line) {
        line.spans += other.spans
        line.columns += other.columns
    }

    static func blank(_ columns: Int) -> Line {
        var line = Line()
        line.fill(to: columns)
        return line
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
        var line = self
        line.truncate(to: width)
        return line
    }

    mutating func truncate(to width: Int) {
        guard columns > width else { return }

        // What is kept whole must leave room for the ellipsis.
        while let span = spans.popLast() {
            columns -= span.columns
            guard columns < width || spans.isEmpty else { continue }

            // The spaces make even a span that just fits too long, so that it gets the ellipsis.
            let overlong = span.text + "  "
            append(overlong.truncated(toColumns: width - columns), span.style)
            return
        }
    }

    /// Cut or filled to exactly `width`.
    func fitted(to width: Int) -> Line {
        var line = truncated(to: width)
        line.fill(to: width)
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

    /// The text with its escape sequences, and without spaces at its end.
    func rendered(usingColor: Bool) -> String {
        var bytes: [UInt8] = []
        render(into: &bytes, usingColor: usingColor)
        return String(utf8: bytes)
    }

    /// Appends what ``rendered(usingColor:)`` gives.
    func render(into bytes: inout [UInt8], usingColor: Bool) {
        let start = bytes.count
        for span in spans {
            if usingColor, span.style != .plain {
                bytes.append(utf8: span.style.sequence)
                bytes.append(utf8: span.text)
                bytes.append(utf8: Style.resetSequence)
            } else {
                bytes.append(utf8: span.text)
            }
        }

        while bytes.count > start, bytes.last == .space {
            bytes.removeLast()
        }
    }
}
