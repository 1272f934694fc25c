import CalSupport

extension UnsafeBufferPointer<UInt8> {
    /// One line without its line ends, and without the blank that follows each.
    var unfolded: [UInt8] {
        var output: [UInt8] = []
        output.reserveCapacity(count)

        var start = 0
        while start < count {
            let end = lineEnd(from: start).index
            output.append(contentsOf: view(start..<end))

            let blank = self[end...].firstIndex { !$0.isLineEnd } ?? count
            start = blank + 1
        }
        return output
    }
}

extension [UInt8] {
    private static var longestLine: Int { 75 }

    /// The most that a line of `length` bytes takes once it is folded.
    static func room(forLineOf length: Int) -> Int {
        let shortestPiece = longestLine - 4
        return length + 3 * (length / shortestPiece) + 2
    }

    /// Appends a line with CRLF, folded at 75 octets and never inside a character.
    mutating func append(line: ByteView) {
        var start = 0
        var room = Self.longestLine
        while line.count - start > room {
            while line[start + room].isUTF8Continuation {
                room -= 1
            }
            append(contentsOf: line.view(start..<start + room))
            appendLineEnd()
            append(.space)
            start += room
            room = Self.longestLine - 1
        }

        append(contentsOf: line.view(start...))
        appendLineEnd()
    }

    @inline(__always)
    private mutating func appendLineEnd() {
        append(.carriageReturn)
        append(.lineFeed)
    }
}
