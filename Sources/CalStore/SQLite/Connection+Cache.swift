extension Connection {
    /// What one item takes in the indexes whose keys come in no order.
    private static let indexBytesPerItem: Int = 80
    private static let largestCache: Int = 80 << 20

    /// Runs `body` with a page cache that holds the indexes of so many items.
    ///
    /// With a smaller one, each new item would cost a page read back from the disk and written again.
    func withCache<Result>(forInserting itemCount: Int, _ body: () throws -> Result) throws -> Result {
        // A negative size is one in KiB.
        let usualSize = try integer("PRAGMA cache_size")
        let wantedSize = -min(itemCount * Self.indexBytesPerItem, Self.largestCache) / 1024
        guard wantedSize < usualSize else { return try body() }

        try execute("PRAGMA cache_size = \(wantedSize)")
        defer { try? execute("PRAGMA cache_size = \(usualSize)") }
        return try body()
    }
}
