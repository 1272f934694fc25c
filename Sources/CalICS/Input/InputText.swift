import CalSupport

/// The text of a calendar file: in memory, or on disk and read a piece at a time.
struct InputText: Sendable {
    /// Small enough to stay in a core's cache.
    static let usualPieceSize: Int = 128 << 10

    /// All of the text if it is in memory, and otherwise its first piece.
    let beginning: [UInt8]
    private let file: PiecewiseFile?

    init(_ bytes: [UInt8]) {
        beginning = bytes
        file = nil
    }

    /// Leaves a file on disk. Gives `nil` for one that is small, or that has to be unpacked or decoded as a whole.
    init?(leavingOnDisk path: String, pieceSize: Int) throws(FileError) {
        guard let file = try PiecewiseFile(path, ifLargerThan: pieceSize) else { return nil }
        let beginning = try file.bytes(in: 0..<pieceSize)

        let text = beginning.dropFirst(beginning.lengthOfByteOrderMark).drop { $0.isBlank || $0.isLineEnd }
        guard text.starts(withAnyCase: "BEGIN:V"), !TarArchive.isArchive(beginning) else { return nil }
        self.beginning = beginning
        self.file = file
    }

    var count: Int { file?.size ?? beginning.count }

    func whole() throws(ICSError) -> [UInt8] {
        guard file != nil else { return beginning }
        return try bytes(in: 0..<count)
    }

    func bytes(in range: Range<Int>) throws(ICSError) -> [UInt8] {
        guard let file, range.upperBound > beginning.count else { return Array(beginning[range]) }

        let bytes: [UInt8]
        do {
            bytes = try file.bytes(in: range)
        } catch {
            throw ICSError(error)
        }
        guard bytes.count == range.count else { throw .changedMeanwhile(file.path) }
        return bytes
    }

    /// Whether `word` stands anywhere from `offset` on.
    func contains(_ word: String, from offset: Int) throws(ICSError) -> Bool {
        let wordBytes = Array(word.utf8)
        let pieceSize = Self.usualPieceSize

        for start in stride(from: offset, to: count, by: pieceSize) {
            // The pieces overlap, so that one of them has the whole word.
            let piece = try bytes(in: start..<min(start + pieceSize + wordBytes.count, count))
            if piece.contains(bytes: wordBytes) {
                return true
            }
        }
        return false
    }
}

extension ICSError {
    static func changedMeanwhile(_ file: String) -> ICSError {
        ICSError(.fileSystem, file: file, "the file changed while it was being read; try again once it is complete")
    }
}
