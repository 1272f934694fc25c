import Foundation
import Synchronization

/// Lets synchronous work stop early. Outside ``withCancellation(_:during:)``, nothing is ever cancelled.
///
/// Work can be cancelled until it makes its first lasting change. So a `CancellationError` means that it made none.
package final class Cancellation: Sendable {
    @TaskLocal private static var current: Cancellation?

    private let isCancelled: @Sendable () -> Bool
    private let thread: ThreadIdentity = .current
    private let isTooLate = Atomic(false)

    private init(isCancelled: @escaping @Sendable () -> Bool) {
        self.isCancelled = isCancelled
    }

    /// Whether the work should stop. Code that cannot throw a `CancellationError` may then throw any error.
    package static var isRequested: Bool {
        active?.isCancelled() ?? false
    }

    /// A task that the work starts inherits the task-local value, but runs later or on another thread.
    private static var active: Cancellation? {
        guard let current, !current.isTooLate.load(ordering: .relaxed) else { return nil }
        guard current.thread == .current else { return nil }
        return current
    }

    /// Runs `work`, which stops at its next check once `isCancelled`. Inside other such work, that one decides.
    package static func withCancellation<Result>(
        _ isCancelled: @escaping @Sendable () -> Bool, during work: () throws -> Result
    )
        throws -> Result
    {
        guard active == nil else { return try work() }

        let cancellation = Cancellation(isCancelled: isCancelled)
        defer { cancellation.isTooLate.store(true, ordering: .relaxed) }

        return try $current.withValue(cancellation) {
            do {
                try check()
                return try work()
            } catch {
                try check()
                throw error
            }
        }
    }

    package static func check() throws(CancellationError) {
        if isRequested {
            throw CancellationError()
        }
    }

    /// The last check, just before a lasting change.
    package static func commit() throws(CancellationError) {
        try check()
        active?.isTooLate.store(true, ordering: .relaxed)
    }
}

/// Runs work that blocks, and keeps the few threads of Swift's tasks free meanwhile.
package enum Background {
    private final class Flag: Sendable {
        let isSet = Atomic(false)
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

/// Tells the running threads apart. Unlike a `Thread`, it can be kept in a `Sendable` value.
package struct ThreadIdentity: Equatable, Sendable {
    package static var current: ThreadIdentity { ThreadIdentity(thread: ObjectIdentifier(Thread.current)) }

    private let thread: ObjectIdentifier
}
