import CalSupport

/// Walks the lines of a file, whichever way they end, joining those that were folded.
struct LineReader {
    struct Line {
        /// From its first byte to the end of its last continuation.
        var range: Range<Int>
        let number: Int
        var isFolded: Bool = false
        var isASCII: Bool = true
        /// Whether it is quoted-printable, and one of its pieces ends in `=`.
        var hasSoftBreaks: Bool = false
        /// Whether a continuation is a `BEGIN` and nothing else.
        var mayHideBeginning: Bool = false
    }

    /// How many bytes after a line's end decide whether it goes on.
    static var lookahead: Int { 80 }

    private let bytes: ByteView
    /// Where the next line starts, and its number.
    private(set) var position: Int
    private(set) var number: Int

    init(_ bytes: ByteView, from start: Int = 0, firstNumber: Int = 1) {
        self.bytes = bytes
        position = start
        number = firstNumber
        passLineEnds()
    }

    private var end: Int { bytes.count }

    mutating func next() -> Line? {
        guard position < end else { return nil }
        var line = Line(range: position..<position, number: number)

        passPhysicalLine(of: &line)
        while position < end, isContinued(&line) {
            let start = position
            passPhysicalLine(of: &line)
            line.isFolded = true
            line.mayHideBeginning = line.mayHideBeginning || mayBeBeginning(start..<line.range.upperBound)
        }
        return line
    }

    /// The line in one piece, in whatever encoding it has.
    func unfolded(_ line: Line) -> [UInt8] {
        let written = bytes.view(line.range)
        guard line.hasSoftBreaks else { return written.unfolded }
        return SoftLineBreak.joined(written)
    }

    /// The number of the line in which the first character starts that is not valid UTF-8, even when unfolded.
    func firstInvalidLine(in line: Line) -> Int? {
        guard !bytes.view(line.range).isValidUTF8 else { return nil }
        let text = unfolded(line)
        guard !text.isValidUTF8 else { return nil }

        // Unfolding removes only ASCII, so the other bytes can be counted off in the line as it is written.
        let valid = zip(text, String(utf8: text).utf8).prefix { $0 == $1 }
        let others = line.range.lazy.filter { !UTF8.isASCII(bytes[$0]) }
        let offset = others.dropFirst(valid.count { !UTF8.isASCII($0.0) }).first ?? line.range.upperBound
        return line.number + bytes[line.range.lowerBound..<offset].lineEndCount
    }

    /// Whether the line is its ``text(of:)`` just as it stands.
    func isVerbatim(_ line: Line) -> Bool {
        !line.isFolded && (line.isASCII || bytes.view(line.range).isValidUTF8)
    }

    /// The line unfolded, and as valid UTF-8 even if it comes from a damaged store.
    func text(of line: Line) -> [UInt8] {
        guard !isVerbatim(line) else { return Array(bytes.view(line.range)) }

        let text = unfolded(line)
        guard line.isASCII || text.isValidUTF8 else { return Array(String(utf8: text).utf8) }
        return text
    }

    /// The line as a property, or `nil` if it is none and no repair makes it one.
    func contentLine(_ line: Line, log: inout WarningLog) -> ContentLine? {
        Repairs.contentLine(from: text(of: line), number: line.number, log: &log)
    }

    /// Whether the line could be a `BEGIN`, `END` or `UID`, which give a file its structure.
    func mayBeStructural(_ line: Line) -> Bool {
        let first = bytes[line.range.lowerBound].uppercased
        let startOfByteOrderMark: UInt8 = 0xEF
        return first == "B" || first == "E" || first == "U" || first == startOfByteOrderMark
    }

    private func isContinued(_ line: inout Line) -> Bool {
        let endsInEquals = bytes[line.range.upperBound - 1] == "="
        guard endsInEquals, line.hasSoftBreaks || SoftLineBreak.isPossible(in: bytes.view(line.range)) else {
            return bytes[position].isBlank
        }
        line.hasSoftBreaks = true
        return bytes[position].isBlank || SoftLineBreak.isContinued(by: bytes.view(position..<end))
    }

    private func mayBeBeginning(_ range: Range<Int>) -> Bool {
        let text = bytes[range].drop(while: \.isBlank)
        return text.first?.uppercased == UInt8(ascii: "B") && text.isMarker
    }

    /// Adds the rest of this line to `line`, and moves to the start of the next that is not empty.
    private mutating func passPhysicalLine(of line: inout Line) {
        let (last, isASCII) = bytes.lineEnd(from: position)
        line.range = line.range.lowerBound..<last
        line.isASCII = line.isASCII && isASCII
        position = last
        passLineEnds()
    }

    private mutating func passLineEnds() {
        while position < end, bytes[position].isLineEnd {
            let isPair = bytes[position] == .carriageReturn && position + 1 < end && bytes[position + 1] == .lineFeed
            if isPair {
                position += 1
            }
            position += 1
            number += 1
        }
    }
}
