import Dispatch
import Foundation
import Synchronization

extension Range<Int> {
    private static let batchSize = 64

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

/// Does jobs on every core, and hands over their results in the order of the jobs.
///
/// Whoever adds a job takes a result whenever the pipeline ``isFull``, so only a few are in memory at a time.
package struct Pipeline<Output: Sendable>: ~Copyable {
    private final class Job: Sendable {
        /// Whichever thread takes the work out does it.
        private let work: Mutex<(@Sendable () -> Output)?>
        private let output: Mutex<Output?> = Mutex(nil)
        private let doneElsewhere = DispatchSemaphore(value: 0)

        init(_ work: @escaping @Sendable () -> Output) {
            self.work = Mutex(work)
        }

        func startOnAnotherThread() {
            DispatchQueue.global().async { [self] in
                guard let work = takeWork() else { return }
                let result = work()
                output.withLock { $0 = result }
                doneElsewhere.signal()
            }
        }

        /// Does the work itself if no thread has got to it yet.
        func takeOutput() -> Output? {
            if let work = takeWork() {
                return work()
            }
            doneElsewhere.wait()
            return output.withLock { $0.take() }
        }

        func drop() {
            if takeWork() == nil {
                doneElsewhere.wait()
            }
        }

        private func takeWork() -> (@Sendable () -> Output)? {
            work.withLock { $0.take() }
        }
    }

    private static var jobsForEachCore: Int { 4 }

    private let capacity: Int = jobsForEachCore * ProcessInfo.processInfo.activeProcessorCount
    private var jobs: [Job] = []

    package init() {}

    /// No job goes on after the pipeline's end, even if an error cuts that short.
    deinit {
        for job in jobs.reversed() {
            job.drop()
        }
    }

    package var isFull: Bool { jobs.count >= capacity }

    package mutating func add(_ work: @escaping @Sendable () -> Output) {
        let job = Job(work)
        // The first result is asked for next, and a lone job is not worth a thread.
        if !jobs.isEmpty {
            job.startOnAnotherThread()
        }
        jobs.append(job)
    }

    /// The result of the oldest job, or `nil` if none is left.
    package mutating func next() -> Output? {
        guard !jobs.isEmpty else { return nil }
        return jobs.removeFirst().takeOutput()
    }
}
