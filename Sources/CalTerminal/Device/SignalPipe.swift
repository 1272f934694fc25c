import CalSupport
import Foundation
import Synchronization

/// Turns signals into bytes that `poll` can wait for. They are blocked, so no handler and no global is needed.
final class SignalPipe: Sendable {
    let reader: OpenFile
    private let writer: OpenFile
    /// Those that were not blocked already.
    private let blocked: [Int32]
    private let isClosing: Atomic<Bool> = Atomic(false)
    private let hasClosed: DispatchSemaphore = DispatchSemaphore(value: 0)

    init(_ signals: [Int32]) throws(FileError) {
        let (reader, writer) = try OpenFile.pipe(named: "signals")
        self.reader = reader
        self.writer = writer

        var blockedBefore = Self.mask(SIG_BLOCK, signals)
        blocked = signals.filter { sigismember(&blockedBefore, $0) == 0 }

        Thread.detachNewThread { [self] in
            forwardUntilClosed(signals)
        }
    }

    func next() -> Int32? {
        guard let byte = try? reader.read(upTo: 1).first else { return nil }
        return Int32(byte)
    }

    /// Lets a signal do what it would have done, so that the parent sees the true reason for a stop or an end.
    func deliver(_ signal: Int32) {
        Self.mask(SIG_UNBLOCK, [signal])
        raise(signal)
        Self.mask(SIG_BLOCK, [signal])
    }

    func close() {
        isClosing.store(true, ordering: .releasing)
        // A harmless signal wakes the thread.
        kill(getpid(), SIGWINCH)
        hasClosed.wait()

        reader.close()
        writer.close()
        Self.mask(SIG_UNBLOCK, blocked)
    }

    private func forwardUntilClosed(_ signals: [Int32]) {
        var awaited = Self.set(of: signals)
        var signal: Int32 = 0
        while sigwait(&awaited, &signal) == 0, !isClosing.load(ordering: .acquiring) {
            try? writer.write([UInt8(truncatingIfNeeded: signal)])
        }
        hasClosed.signal()
    }

    /// Blocks or unblocks signals, and gives those that were blocked before.
    @discardableResult
    private static func mask(_ change: Int32, _ signals: [Int32]) -> sigset_t {
        var changed = set(of: signals)
        var before = sigset_t()
        pthread_sigmask(change, &changed, &before)
        return before
    }

    private static func set(of signals: [Int32]) -> sigset_t {
        var set = sigset_t()
        sigemptyset(&set)
        for signal in signals {
            sigaddset(&set, signal)
        }
        return set
    }
}
