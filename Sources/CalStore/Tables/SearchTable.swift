import CalEvents

/// The searchable texts of the current items, packed into blocks of about a page, in the order of their revisions.
///
/// A search skips a block without a match in one step, which is nearly three times as quick as a row for each item.
/// Changes are gathered here until ``save()``.
final class SearchTable {
    /// A row: for each item its revision and its text.
    private struct Block {
        /// No item in it has a lower revision, and none in the blocks before it has this one or a higher.
        let firstRevision: Int
        var entries = ByteWriter()

        mutating func append(_ text: UnsafeRawBufferPointer, revision: Int) {
            entries.put(revision)
            entries.put(text.count)
            entries.put(raw: text)
        }
    }

    /// A row that fits into its page is read without being copied.
    private static let capacity: Int = Schema.pageSize - 64

    private let connection: Connection
    private let zones: ZoneTable
    /// The last block, if it has entries that are not saved.
    private var openBlock: Block?
    private var removedRevisions: Set<Int> = []

    init(_ connection: Connection, zones: ZoneTable) {
        self.connection = connection
        self.zones = zones
    }

    // MARK: Reading

    /// A scan of compact, folded text is quicker to keep and to ask than an index, and finds any part of a word.
    func revisions(matching query: SearchQuery) throws -> [Int] {
        var revisions: [Int] = []
        try connection.run("SELECT text FROM search") { row in
            let block = row.buffer(0)
            guard query.mayMatchPart(of: block) else { return }

            try forEachEntry(in: block) { revision, text in
                if query.matches(searchableText: text) {
                    revisions.append(revision)
                }
            }
        }
        return revisions
    }

    /// The checksum of each text by its revision, as far as the blocks can be read.
    func checksums() throws -> [Int: Checksum] {
        var checksums: [Int: Checksum] = [:]
        try connection.run("SELECT text FROM search") { row in
            try? forEachEntry(in: row.buffer(0)) { checksums[$0] = Checksum($1) }
        }
        return checksums
    }

    /// How many texts there are. It fails if one is not where a change would look for it.
    func verifiedCount() throws -> Int {
        var count = 0
        var lastRevision = Int.min
        try connection.run("SELECT first_revision, text FROM search") { row in
            var isInOrder = row.integer(0) > lastRevision
            try forEachEntry(in: row.buffer(1)) { revision, _ in
                isInOrder = isInOrder && revision >= row.integer(0) && revision > lastRevision
                lastRevision = revision
                count += 1
            }
            guard isInOrder else { throw StoreError.damaged(connection.path, "the searchable texts are out of order") }
        }
        return count
    }

    private func forEachEntry(in block: UnsafeRawBufferPointer, _ body: (Int, UnsafeRawBufferPointer) -> Void) throws {
        var reader = ByteReader(block, zones: zones)
        while !reader.isAtEnd {
            let revision = try reader.integer()
            body(revision, try reader.take(reader.integer()))
        }
    }

    // MARK: Changing

    /// Adds the text of a revision that is higher than all so far.
    func add(_ text: [UInt8], revision: Int) throws {
        var block = try openBlock.take() ?? lastBlockWithRoom() ?? Block(firstRevision: revision)
        let usedCount = block.entries.bytes.count
        if usedCount > 0, usedCount + text.count > Self.capacity {
            try write(block)
            block = Block(firstRevision: revision)
        }

        text.withUnsafeBytes { block.append($0, revision: revision) }
        openBlock = block
    }

    func remove(revision: Int) {
        removedRevisions.insert(revision)
    }

    func save() throws {
        if let block = openBlock.take() {
            try write(block)
        }

        for revision in removedRevisions.sorted() where removedRevisions.contains(revision) {
            try dropRemovedEntries(fromBlockOf: revision)
        }
        removedRevisions = []
    }

    /// For when a part of the transaction was rolled back.
    func forgetUnsaved() {
        openBlock = nil
        removedRevisions = []
    }

    private func lastBlockWithRoom() throws -> Block? {
        let query = """
            SELECT first_revision, text FROM search
            WHERE first_revision = (SELECT max(first_revision) FROM search) AND length(text) < ?
            """
        return try connection.row(query, .integer(Self.capacity)) { row in
            var block = Block(firstRevision: row.integer(0))
            block.entries.put(raw: row.buffer(1))
            return block
        }
    }

    private func dropRemovedEntries(fromBlockOf revision: Int) throws {
        let query = """
            SELECT first_revision, text FROM search WHERE first_revision <= ? ORDER BY first_revision DESC LIMIT 1
            """
        let kept = try connection.row(query, .integer(revision)) { row in
            var kept = Block(firstRevision: row.integer(0))
            try forEachEntry(in: row.buffer(1)) { revision, text in
                let isRemoved = removedRevisions.remove(revision) != nil
                if !isRemoved {
                    kept.append(text, revision: revision)
                }
            }
            return kept
        }

        if let kept {
            try write(kept)
        }
    }

    private func write(_ block: Block) throws {
        guard !block.entries.bytes.isEmpty else {
            return try connection.run("DELETE FROM search WHERE first_revision = ?", .integer(block.firstRevision))
        }
        try connection.run(
            "INSERT OR REPLACE INTO search (first_revision, text) VALUES (?, ?)",
            .integer(block.firstRevision), .blob(block.entries.bytes))
    }
}
