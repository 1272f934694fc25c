import Dispatch

extension Range<Int> {
    private static let batchSize: Int = 64

    /// `map` on every core. Small ranges stay on this thread, where starting others would cost more than it saves.
    package func concurrentMap<Result: Sendable>(_ transform: @Sendable (Int) -> Result) -> [Result] {
        let batchSize = Self.batchSize
        guard count > batchSize else { return map(transform) }

        return Array(unsafeUninitializedCapacity: count) { buffer, initializedCount in
            // Each iteration writes its own part of the buffer.
            nonisolated(unsafe) let results = buffer
            DispatchQueue.concurrentPerform(iterations: count.ceilDivided(by: batchSize)) { batch in
                let first = batch * batchSize
                for offset in first..<Swift.min(first + batchSize, count) {
                    results.initializeElement(at: offset, to: transform(lowerBound + offset))
                }
            }
            initializedCount = count
        }
    }
}
