import CalSupport

/// Walks the lines of a file, whichever way they end, joining those that were folded.
struct LineReader {
    struct Line {
        /// From its first byte to the end of its last continuation.
        let range: Range<Int>
        let number: Int
        let isFolded: Bool
    }

    private let bytes: UnsafeBufferPointer<UInt8>
    private let end: Int
    private var position: Int
    private var number: Int

    init(_ bytes: UnsafeBufferPointer<UInt8>, range: Range<Int>, firstNumber: Int = 1) {
        (self.bytes, position, end, number) = (bytes, range.lowerBound, range.upperBound, firstNumber)
        passLineEnds()
    }

    mutating func next() -> Line? {
        guard position < end else { return nil }
        let (start, firstNumber) = (position, number)
        var (last, parts) = (position, 0)
        repeat {
            last = position
            while last < end, bytes[last] > .carriageReturn || !bytes[last].isLineEnd { last += 1 }
            position = last
            parts += 1
            passLineEnds()
        } while position < end && bytes[position].isBlank
        return Line(range: start..<last, number: firstNumber, isFolded: parts > 1)
    }

    /// Calls `body` with the line unfolded and as valid UTF-8.
    func withText<Result>(of line: Line, _ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        let raw = UnsafeBufferPointer(rebasing: bytes[line.range])
        if !line.isFolded, raw.isASCII { return body(raw) }
        let joined = [UInt8](unsafeUninitializedCapacity: raw.count) { output, count in
            var followsLineEnd = false
            for byte in raw {
                if !byte.isLineEnd, !followsLineEnd {
                    output[count] = byte
                    count += 1
                }
                followsLineEnd = byte.isLineEnd
            }
        }
        return joined.repairedUTF8.withUnsafeBufferPointer(body)
    }

    func contentLine(_ line: Line) -> ContentLine? {
        withText(of: line) { ContentLine(parsing: $0, number: line.number) }
    }

    /// Whether the line could have one of the names that give a file its structure. Most lines are not looked into.
    func mayBeStructural(_ line: Line) -> Bool {
        let first = bytes[line.range.lowerBound].uppercased
        return first == "B" || first == "E" || first == "U" || first == 0xEF
    }

    private mutating func passLineEnds() {
        while position < end, bytes[position].isLineEnd {
            let isPair = bytes[position] == .carriageReturn && position + 1 < end && bytes[position + 1] == .lineFeed
            position += isPair ? 2 : 1
            number += 1
        }
    }
}

extension UnsafeBufferPointer<UInt8> {
    fileprivate var isASCII: Bool { reduce(0, |) < 0x80 }
}
