import CalSupport

/// One line of styled text. Whatever goes in is made printable, so only styles can become escape sequences.
package struct Line: Hashable, Sendable {
    private struct Span: Hashable {
        let text: String
        var style: Style
        let columns: Int
    }

    /// Room for the spans of a usual row, so that it need not grow.
    private static let usualSpanCount: Int = 8

    private var spans: [Span] = []
    /// How many cells it takes.
    private(set) var columns: Int = 0

    package init(_ text: String = "", _ style: Style = .plain) {
        append(text, style)
    }

    mutating func append(_ text: String, _ style: Style = .plain) {
        guard !text.isEmpty else { return }

        if let columns = text.plainASCIICount {
            append(Span(text: text, style: style, columns: columns))
        } else {
            let text = text.printable
            append(Span(text: text, style: style, columns: text.columns))
        }
    }

    /// Adds spaces until it takes `width`.
    mutating func fill(to width: Int) {
        let count = width - columns
        guard count > 0 else { return }

        let spaces = String(unsafeUninitializedCapacity: count) { buffer in
            buffer[..<count].initialize(repeating: .space)
            return count
        }
        append(Span(text: spaces, style: .plain, columns: count))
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
        guard columns > width else { return self }

        var line = Line()
        for span in spans {
            let leavesRoomForEllipsis = line.columns + span.columns < width
            guard leavesRoomForEllipsis else {
                // The spaces make even a span that just fits too long, so that it gets the ellipsis.
                let overlong = span.text + "  "
                line.append(overlong.truncated(toColumns: width - line.columns), span.style)
                break
            }
            line.append(span)
        }
        return line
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
