import CalSupport

/// Walks the lines of a whole file, with only a piece of it in memory if it is on disk.
///
/// The range of a line is one in ``bytes``, and holds until the next line is asked for.
struct LineWindow: ~Copyable {
    private(set) var bytes: ByteView
    /// Where ``bytes`` starts in the file.
    private(set) var offset: Int = 0
    private(set) var reader: LineReader

    private let text: InputText
    private let textCount: Int
    private let pieceSize: Int
    /// The memory behind ``bytes``, once the window has left the text's beginning.
    private var piece: UnsafeMutableBufferPointer<UInt8>?
    /// Where the next line starts in the file, and its number.
    private var nextStart: Int
    private var nextNumber: Int = 1

    /// - Parameters:
    ///   - text: The file.
    ///   - beginning: The text's own, lent for as long as the window lives.
    init(_ text: InputText, beginning: ByteView) {
        self.text = text
        textCount = text.count
        bytes = beginning
        pieceSize = beginning.count

        let afterMark = beginning.lengthOfByteOrderMark
        nextStart = afterMark + beginning[afterMark...].prefix(while: \.isBlank).count
        reader = LineReader(beginning, from: nextStart)
    }

    deinit {
        piece?.deallocate()
    }

    mutating func next() throws(ICSError) -> LineReader.Line? {
        while true {
            let line = reader.next()

            // Close to the window's end, what lies beyond it may yet belong to the line.
            let isCertain = bytes.count - reader.position >= LineReader.lookahead || offset + bytes.count == textCount
            if isCertain {
                nextStart = offset + reader.position
                nextNumber = reader.number
                return line
            }
            try moveToNextLine()
        }
    }

    /// Calls `body` with a part of the file, which need not be in the window any more.
    func withBytes<Result>(in range: Range<Int>, _ body: (ByteView) -> Result) throws(ICSError) -> Result {
        guard range.lowerBound >= offset else { return try text.bytes(in: range).withUnsafeBufferPointer(body) }
        return body(bytes.view((range.lowerBound - offset)..<(range.upperBound - offset)))
    }

    private mutating func moveToNextLine() throws(ICSError) {
        // The window grows for a line that does not fit.
        let seenCount = offset + bytes.count - nextStart
        let end = min(nextStart + max(pieceSize, 2 * seenCount), textCount)
        let read = try text.bytes(in: nextStart..<end)

        let newPiece = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: read.count)
        _ = newPiece.initialize(fromContentsOf: read)
        piece?.deallocate()
        piece = newPiece

        bytes = ByteView(newPiece)
        offset = nextStart
        reader = LineReader(bytes, firstNumber: nextNumber)
    }
}
