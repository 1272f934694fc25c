import Synchronization

/// Lets synchronous work stop early. Outside ``withCancellation(_:during:)``, nothing is ever cancelled.
///
/// Work can be cancelled until it makes its first lasting change. So a `CancellationError` means that it made none.
package final class Cancellation: Sendable {
    @TaskLocal private static var current: Cancellation?

    private let isWanted: @Sendable () -> Bool
    private let thread: ThreadIdentity = .current
    private let isTooLate: Atomic<Bool> = Atomic(false)

    private init(isWanted: @escaping @Sendable () -> Bool) {
        self.isWanted = isWanted
    }

    /// Whether the work should stop. Code that cannot throw a `CancellationError` may then throw any error.
    package static var isRequested: Bool {
        guard let active else { return false }
        return active.isWanted()
    }

    /// A task that the work starts inherits the task-local value, but runs later or on another thread.
    private static var active: Cancellation? {
        guard let current, !current.isTooLate.load(ordering: .relaxed) else { return nil }
        guard current.thread == .current else { return nil }
        return current
    }

    /// Runs `work`, which stops at its next check once `isWanted`. Inside other such work, that one decides.
    package static func withCancellation<Result>(
        _ isWanted: @escaping @Sendable () -> Bool, during work: () throws -> Result
    )
        throws -> Result
    {
        guard active == nil else { return try work() }

        let cancellation = Cancellation(isWanted: isWanted)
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
        guard isRequested else { return }
        throw CancellationError()
    }

    /// The last check, just before a lasting change.
    package static func commit() throws(CancellationError) {
        try check()
        active?.isTooLate.store(true, ordering: .relaxed)
    }
}
