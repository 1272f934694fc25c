import CalSupport

/// Walks the lines of a file, whichever way they end, joining those that were folded.
struct LineReader {
    struct Line {
        /// From its first byte to the end of its last continuation.
        var range: Range<Int>
        let number: Int
        let isFolded: Bool
    }

    private let bytes: ByteView
    private let end: Int
    private var position: Int
    private var number: Int

    init(_ bytes: ByteView, range: Range<Int>, firstNumber: Int = 1) {
        self.bytes = bytes
        position = range.lowerBound
        end = range.upperBound
        number = firstNumber
        passLineEnds()
    }

    mutating func next() -> Line? {
        guard position < end else { return nil }
        let start = position
        let firstNumber = number

        var last = passPhysicalLine()
        var isFolded = false
        while position < end, bytes[position].isBlank {
            last = passPhysicalLine()
            isFolded = true
        }
        return Line(range: start..<last, number: firstNumber, isFolded: isFolded)
    }

    /// Calls `body` with the line unfolded and as valid UTF-8.
    func withText<Result>(of line: Line, _ body: (ByteView) -> Result) -> Result {
        let written = bytes.view(line.range)
        if !line.isFolded, written.isASCII {
            return body(written)
        }
        return Windows1252Bytes.repaired(written.unfolded).withUnsafeBufferPointer(body)
    }

    /// The line as a property, or `nil` if it is none and no repair makes it one.
    func contentLine(_ line: Line, log: inout WarningLog) -> ContentLine? {
        withText(of: line) { Repairs.contentLine(from: $0, number: line.number, log: &log) }
    }

    /// Whether the line could be a `BEGIN`, `END` or `UID`, which give a file its structure.
    func mayBeStructural(_ line: Line) -> Bool {
        let first = bytes[line.range.lowerBound].uppercased
        let startOfByteOrderMark: UInt8 = 0xEF
        return first == "B" || first == "E" || first == "U" || first == startOfByteOrderMark
    }

    /// Moves to the start of the next line that is not empty, and gives the end of this one.
    private mutating func passPhysicalLine() -> Int {
        var last = position
        // One comparison passes nearly every byte.
        while last < end, bytes[last] > .carriageReturn || !bytes[last].isLineEnd {
            last += 1
        }
        position = last
        passLineEnds()
        return last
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

extension UnsafeBufferPointer<UInt8> {
    fileprivate var isASCII: Bool { reduce(0, |) < 0x80 }
}
