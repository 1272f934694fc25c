import CalSupport
import Synchronization

/// Keeps a thread from waiting for a lock that it holds itself.
///
/// A write never suspends, so its thread stands for it. The tasks that it starts inherit its claim, but run later or
/// on another thread, and can wait their turn.
final class WritingThread: Sendable {
    @TaskLocal private static var claims: [WritingThread] = []

    private let file: String
    private let thread: ThreadIdentity = .current
    private let isOver: Atomic<Bool> = Atomic(false)

    private init(file: String) {
        self.file = file
    }

    /// Runs `body`, unless this thread is writing to that file already, through whichever `EventStore`.
    static func claim<Result>(_ path: String, _ body: () throws -> Result) throws -> Result {
        let claim = WritingThread(file: FileSystem.canonical(path))
        let standing = claims.filter { $0.thread == claim.thread && !$0.isOver.load(ordering: .relaxed) }
        guard !standing.contains(where: { $0.file == claim.file }) else { throw StoreError.nestedWrite(path) }

        defer { claim.isOver.store(true, ordering: .relaxed) }
        return try $claims.withValue(standing + [claim], operation: body)
    }
}

extension StoreError {
    static func nestedWrite(_ path: String) -> StoreError {
        StoreError(
            .busy, path: path,
            "a change cannot start inside another, which it would wait for; make it afterwards, or make both "
                + "through the batch that `batch` hands you")
    }
}
