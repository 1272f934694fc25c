import Foundation
import Synchronization

/// Runs work that blocks, and keeps the few threads of Swift's tasks free meanwhile.
package enum Background {
    private final class Flag: Sendable {
        let isSet: Atomic<Bool> = Atomic(false)
    }

    /// Runs `work` on `queue`, or else on a thread of its own. Cancelling the task is a ``Cancellation`` of the work.
    package static func run<Value: Sendable>(
        on queue: DispatchQueue? = nil, _ work: @escaping @Sendable () throws -> Value
    ) async throws -> Value {
        try Task.checkCancellation()

        let flag = Flag()
        let isCancelled: @Sendable () -> Bool = { flag.isSet.load(ordering: .relaxed) }

        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                start(on: queue) {
                    continuation.resume(with: Result { try Cancellation.withCancellation(isCancelled, during: work) })
                }
            }
        } onCancel: {
            flag.isSet.store(true, ordering: .relaxed)
        }
    }

    private static func start(on queue: DispatchQueue?, _ job: @escaping @Sendable () -> Void) {
        guard let queue else { return Thread.detachNewThread(job) }
        queue.async(execute: job)
    }
}
