import CPlatform
import Foundation
import Synchronization

/// Work that runs on a second thread while the first goes on. Dispatch takes longer to start than short work saves.
package final class SideJob<Value: Sendable>: Sendable {
    private let outcome: Mutex<Result<Value, any Error>?> = Mutex(nil)
    private let isAbandoned: Atomic<Bool> = Atomic(false)
    private let thread: Mutex<pthread_t?> = Mutex(nil)

    private init() {}

    /// Runs `work` during `body`. If that ends without asking for the result, the work gets a ``Cancellation``.
    package static func run<Returned>(
        _ work: @escaping @Sendable () throws -> Value, during body: (SideJob) throws -> Returned
    ) rethrows -> Returned {
        let job = start(work)
        defer {
            job.isAbandoned.store(true, ordering: .relaxed)
            job.wait()
        }
        return try body(job)
    }

    /// Starts `work`. The caller must ask for its ``result()``.
    package static func start(_ work: @escaping @Sendable () throws -> Value) -> SideJob {
        let job = SideJob()
        let thread = startThread { job.perform(work) }
        if let thread {
            calkit_move_to_another_core(thread)
            job.thread.withLock { $0 = thread }
        }
        return job
    }

    /// Waits for what the work returns or throws.
    package func result() throws -> Value {
        wait()
        guard let outcome = outcome.withLock({ $0 }) else { throw CancellationError() }
        return try outcome.get()
    }

    private func perform(_ work: () throws -> Value) {
        let result = Result { try Cancellation.withCancellation({ self.isAbandoned.load(ordering: .relaxed) }, during: work) }
        outcome.withLock { $0 = result }
    }

    private func wait() {
        thread.withLock { thread in
            if let running = thread.take() {
                pthread_join(running, nil)
            }
        }
    }
}

/// What a new thread is handed, since a C function cannot be a closure.
private final class ThreadBody {
    let run: @Sendable () -> Void

    init(_ run: @escaping @Sendable () -> Void) {
        self.run = run
    }
}

/// If the system has no thread to give, this runs `body` itself and gives `nil`.
private func startThread(_ body: @escaping @Sendable () -> Void) -> pthread_t? {
    #if canImport(Darwin)
        var thread: pthread_t?
    #else
        var thread = pthread_t()
    #endif

    let argument = Unmanaged.passRetained(ThreadBody(body))
    let status = pthread_create(
        &thread, nil,
        { (argument: UnsafeMutableRawPointer?) in
            argument.map { Unmanaged<ThreadBody>.fromOpaque($0) }?.takeRetainedValue().run()
            return nil
        }, argument.toOpaque())

    guard status != 0 else { return thread }
    argument.takeRetainedValue().run()
    return nil
}
