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
        let pipe = try OpenFile.pipe(named: "signals")
        reader = pipe.reader
        writer = pipe.writer

        var blockedBefore = SignalMask.change(SIG_BLOCK, signals)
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
        SignalMask.change(SIG_UNBLOCK, [signal])
        raise(signal)
        SignalMask.change(SIG_BLOCK, [signal])
    }

    func close() {
        isClosing.store(true, ordering: .releasing)
        // A harmless signal wakes the thread.
        kill(getpid(), SIGWINCH)
        hasClosed.wait()

        reader.close()
        writer.close()
        SignalMask.change(SIG_UNBLOCK, blocked)
    }

    private func forwardUntilClosed(_ signals: [Int32]) {
        var awaited = SignalMask.set(of: signals)
        var signal: Int32 = 0
        while sigwait(&awaited, &signal) == 0, !isClosing.load(ordering: .acquiring) {
            try? writer.write([UInt8(truncatingIfNeeded: signal)])
        }
        hasClosed.signal()
    }
}
