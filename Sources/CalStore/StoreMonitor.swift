import CalSupport
import Foundation
import Synchronization

/// Wakes a store's observers when it may have been written to. They share one watcher, which lives as long as any does.
final class StoreMonitor: Sendable {
    /// One observer's registration. Wake-ups that it has not taken yet count as one.
    final class Subscription: Sendable {
        private let monitor: StoreMonitor
        private let wakeups: AsyncStream<Void>

        /// The first wake-up is there at once, since the store may have changed before anything watched it.
        init(to monitor: StoreMonitor) {
            let (stream, continuation) = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
            self.monitor = monitor
            wakeups = stream
            monitor.add(continuation, for: ObjectIdentifier(self))
            continuation.yield()
        }

        deinit {
            monitor.remove(ObjectIdentifier(self))
        }

        func wait() async throws {
            var iterator = wakeups.makeAsyncIterator()
            guard await iterator.next() != nil else { throw CancellationError() }
        }
    }

    private struct State {
        var observers: [ObjectIdentifier: AsyncStream<Void>.Continuation] = [:]
        /// Ends the watcher, if there is one.
        var stop: StopSignal?
    }

    /// Observers take turns to read, so that a thousand of them need one thread and one connection.
    let queue = DispatchQueue(label: "CalKit.observation")

    /// The kernel is slow to release a watcher. Taking turns keeps them from piling up when observers come and go.
    private let watchers = DispatchQueue(label: "CalKit.watching")
    private let path: String
    private let state = Mutex<State>(State())

    init(path: String) {
        self.path = path
    }

    var isWatching: Bool { state.withLock { $0.stop != nil } }

    func wakeObservers() {
        for observer in state.withLock({ $0.observers }).values {
            observer.yield()
        }
    }

    private func add(_ observer: AsyncStream<Void>.Continuation, for key: ObjectIdentifier) {
        state.withLock { state in
            state.observers[key] = observer
            guard state.stop == nil else { return }

            let stop = StopSignal()
            state.stop = stop
            watchers.async { self.watch(until: stop) }
        }
    }

    private func remove(_ key: ObjectIdentifier) {
        state.withLock { state in
            state.observers[key] = nil
            if state.observers.isEmpty {
                state.stop.take()?.send()
            }
        }
    }

    private func watch(until stop: StopSignal) {
        guard !stop.isSent else { return }
        let watcher = FileWatcher(path, stop: stop)

        // The first round is for what was written before the watcher was made.
        while !stop.isSent {
            wakeObservers()
            _ = watcher.wait(until: .distantFuture)
        }
    }
}
