import Dispatch
import Foundation
import Synchronization

/// Does jobs on every core, and hands over their results in the order of the jobs.
///
/// Whoever adds a job takes a result whenever the pipeline ``isFull``, so only a few are in memory at a time.
package struct Pipeline<Output: Sendable>: ~Copyable {
    /// Its lock is held while it runs, so asking for the result is waiting for it.
    private final class Job: Sendable {
        private enum State {
            case waiting(@Sendable () -> Output)
            case done(Output)
            case over
        }

        private let state: Mutex<State>

        init(_ work: @escaping @Sendable () -> Output) {
            state = Mutex(.waiting(work))
        }

        func startOnAnotherThread() {
            DispatchQueue.global().async {
                self.state.withLockIfAvailable { state in
                    guard case .waiting(let work) = state else { return }
                    state = .done(work())
                }
            }
        }

        /// Does the work itself if no thread has got to it yet.
        func takeOutput() -> Output? {
            state.withLock { state in
                defer { state = .over }
                switch state {
                case .waiting(let work): return work()
                case .done(let output): return output
                case .over: return nil
                }
            }
        }

        func drop() {
            state.withLock { $0 = .over }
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
