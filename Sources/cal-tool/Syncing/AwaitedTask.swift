import Foundation
import Synchronization

/// Asynchronous work that synchronous code can wait for, so that only the commands that sync start any threads.
///
/// The work inherits the task-local values, and so the `WriteTracker`, of the code that starts it.
final class AwaitedTask<Value: Sendable>: Sendable {
    private final class Outcome: Sendable {
        let result: Mutex<Result<Value, any Error>?> = Mutex(nil)
        let hasEnded: DispatchSemaphore = DispatchSemaphore(value: 0)
    }

    private let outcome: Outcome = Outcome()
    private let task: Task<Void, Never>

    init(_ work: @escaping @Sendable () async throws -> Value) {
        task = Task { [outcome] in
            do {
                let value = try await work()
                outcome.result.withLock { $0 = .success(value) }
            } catch {
                outcome.result.withLock { $0 = .failure(error) }
            }
            outcome.hasEnded.signal()
        }
    }

    /// `nil` while the work goes on.
    var result: Result<Value, any Error>? { outcome.result.withLock { $0 } }

    func wait() throws -> Value {
        while true {
            if let result {
                return try result.get()
            }
            outcome.hasEnded.wait()
        }
    }

    /// Asks the work to stop, and gives it so long to do that.
    func cancel(waiting patience: DispatchTimeInterval) {
        guard result == nil else { return }

        task.cancel()
        _ = outcome.hasEnded.wait(timeout: .now() + patience)
    }
}
