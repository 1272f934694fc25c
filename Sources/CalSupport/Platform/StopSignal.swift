import CPlatform
import Foundation
import Synchronization

/// Ends the waiting of a ``FileWatcher`` from another thread, for good.
package final class StopSignal: Sendable {
    /// Becomes readable with the signal. It is negative if the system has none to give.
    let descriptor: Int32

    private let hasBeenSent: Atomic<Bool> = Atomic(false)
    private let semaphore = DispatchSemaphore(value: 0)

    package init() {
        #if os(Linux)
            descriptor = eventfd(0, O_NONBLOCK | O_CLOEXEC)
        #else
            descriptor = -1
        #endif
    }

    deinit {
        if descriptor >= 0 {
            close(descriptor)
        }
    }

    package var isSent: Bool { hasBeenSent.load(ordering: .sequentiallyConsistent) }

    package func send() {
        hasBeenSent.store(true, ordering: .sequentiallyConsistent)
        semaphore.signal()

        if descriptor >= 0 {
            var count: UInt64 = 1
            _ = write(descriptor, &count, MemoryLayout<UInt64>.size)
        }
    }

    /// Sleeps for that long, or until the signal.
    func sleep(for interval: TimeInterval) {
        guard !isSent else { return }
        _ = semaphore.wait(timeout: .now() + interval)
    }
}
