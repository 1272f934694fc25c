import CalSupport

extension UnsafeBufferPointer<UInt8> {
    /// One line without its line ends, and without the blank that follows each.
    var unfolded: [UInt8] {
        [UInt8](unsafeUninitializedCapacity: count) { output, outputCount in
            var length = 0
            var followsLineEnd = false
            for byte in self {
                if !byte.isLineEnd, !followsLineEnd {
                    output[length] = byte
                    length += 1
                }
                followsLineEnd = byte.isLineEnd
            }
            outputCount = length
        }
    }
}

extension [UInt8] {
    private static var longestLine: Int { 75 }

    /// Appends the line `head + value` with CRLF, folded at 75 octets and never inside a character.
    mutating func appendFolded(_ head: String, _ value: String) {
        var room = Self.longestLine
        head.withBytes { append(folding: $0, room: &room) }
        value.withBytes { append(folding: $0, room: &room) }
        append(.carriageReturn)
        append(.lineFeed)
    }

    /// - Parameter room: How many more bytes the current line can take.
    private mutating func append(folding bytes: ByteView, room: inout Int) {
        var start = 0
        while bytes.count - start > room {
            while bytes[start + room].isUTF8Continuation {
                room -= 1
            }
            append(contentsOf: bytes.view(start..<start + room))
            append(.carriageReturn)
            append(.lineFeed)
            append(.space)
            start += room
            room = Self.longestLine - 1
        }

        append(contentsOf: bytes.view(start...))
        room -= bytes.count - start
    }
}
