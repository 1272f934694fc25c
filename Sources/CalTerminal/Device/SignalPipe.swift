import CalSupport
import Foundation
import Synchronization

/// Turns the signals that concern a full-screen program into bytes that `poll` can wait for.
///
/// They are blocked, so no handler and no global is needed.
final class SignalPipe: Sendable {
    enum Signal: Equatable, Sendable {
        case resized, continued
        /// One that would have stopped or ended the process.
        case leaving(Int32)
    }

    private static let awaited: [Int32] = [SIGTSTP, SIGCONT, SIGINT, SIGQUIT, SIGTERM, SIGHUP]

    let reader: OpenFile
    private let writer: OpenFile
    /// Those that were not blocked already.
    private let blocked: [Int32]
    private let resizes: ResizeWatch
    private let isClosing = Atomic(false)
    private let hasClosed = DispatchSemaphore(value: 0)

    init() throws(FileError) {
        let pipe = try OpenFile.pipe(named: "signals")
        reader = pipe.reader
        writer = pipe.writer

        let signals = Self.awaited + [SIGWINCH]
        var blockedBefore = SignalMask.change(SIG_BLOCK, signals)
        blocked = signals.filter { sigismember(&blockedBefore, $0) == 0 }

        resizes = ResizeWatch { try? pipe.writer.write([UInt8(SIGWINCH)]) }
        Thread.detachNewThread { [self] in
            forwardUntilClosed()
        }
    }

    func next() -> Signal? {
        guard let byte = try? reader.read(upTo: 1).first else { return nil }

        return switch Int32(byte) {
        case SIGWINCH: .resized
        case SIGCONT: .continued
        default: .leaving(Int32(byte))
        }
    }

    /// Lets a signal do what it would have done, so that the parent sees the true reason for a stop or an end.
    func deliver(_ signal: Int32) {
        SignalMask.change(SIG_UNBLOCK, [signal])
        raise(signal)
        SignalMask.change(SIG_BLOCK, [signal])
    }

    func close() {
        resizes.end()

        isClosing.store(true, ordering: .releasing)
        // This wakes the thread. Of the harmless signals, it is the one that macOS does not discard.
        kill(getpid(), SIGCONT)
        hasClosed.wait()

        reader.close()
        writer.close()
        SignalMask.change(SIG_UNBLOCK, blocked)
    }

    private func forwardUntilClosed() {
        var awaited = SignalMask.set(of: Self.awaited)
        var signal: Int32 = 0
        while sigwait(&awaited, &signal) == 0, !isClosing.load(ordering: .acquiring) {
            try? writer.write([UInt8(truncatingIfNeeded: signal)])
        }
        hasClosed.signal()
    }
}

/// Calls back when the terminal's size changes.
///
/// `SIGWINCH` is ignored by default, so macOS discards it before `sigwait` could see it. A dispatch source gets it.
/// Sources are thread-safe, though not every platform marks them as `Sendable`.
private final class ResizeWatch: @unchecked Sendable {
    private let source: any DispatchSourceSignal
    private let hasEnded = DispatchSemaphore(value: 0)

    /// Returns once the system is watching, so no later change is missed.
    init(_ onResize: @escaping @Sendable () -> Void) {
        let hasBegun = DispatchSemaphore(value: 0)
        source = DispatchSource.makeSignalSource(signal: SIGWINCH, queue: DispatchQueue(label: "resizes"))
        source.setEventHandler { onResize() }
        source.setRegistrationHandler { hasBegun.signal() }
        source.setCancelHandler { [hasEnded] in hasEnded.signal() }
        source.activate()
        hasBegun.wait()
    }

    /// Returns once there can be no further call.
    func end() {
        source.cancel()
        hasEnded.wait()
    }
}
