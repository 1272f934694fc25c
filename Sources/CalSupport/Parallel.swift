import Dispatch

extension Range<Int> {
    /// `map` on every core. Small ranges stay on this thread, where starting others would cost more than it saves.
    package func concurrentMap<Result: Sendable>(_ transform: @Sendable (Int) -> Result) -> [Result] {
        let stride = 128
        guard count > stride else { return map(transform) }
        return Array(unsafeUninitializedCapacity: count) { buffer, initializedCount in
            // Each iteration writes its own part of the buffer.
            nonisolated(unsafe) let results = buffer
            DispatchQueue.concurrentPerform(iterations: count.ceilDivided(by: stride)) { part in
                for offset in part * stride..<Swift.min((part + 1) * stride, count) {
                    results.initializeElement(at: offset, to: transform(lowerBound + offset))
                }
            }
            initializedCount = count
        }
    }
}
