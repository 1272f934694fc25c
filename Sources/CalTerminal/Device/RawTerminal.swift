import CalSupport
import Foundation
import Synchronization

/// A terminal that is taken over for a full-screen program, and given back as it was found.
final class RawTerminal {
    enum Input {
        case bytes([UInt8])
        /// The size may have changed, or the screen's contents are lost.
        case disturbed
        case timeout
        case closed
    }

    // The alternate screen, no cursor, no wrapping, and mouse buttons in the SGR form.
    private static let opening: String = "\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l\u{1B}[?1000h\u{1B}[?1006h"
    private static let closing: String = "\u{1B}[?1006l\u{1B}[?1000l\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l"

    private let input: OpenFile = .standardInput
    private let output: OpenFile
    private let signals: SignalPipe
    /// The settings to go back to. There are none while the shell has the terminal.
    private var original: termios?

    init() throws(FileError) {
        output = OpenFile.standardOutput.isTerminal ? .standardOutput : try OpenFile("/dev/tty", flags: O_WRONLY)
        signals = try SignalPipe([SIGWINCH, SIGTSTP, SIGCONT, SIGINT, SIGQUIT, SIGTERM, SIGHUP])
        enter()
    }

    var size: TerminalSize {
        output.terminalSize.map { TerminalSize(columns: $0.columns, rows: $0.rows) } ?? .standard
    }

    func close() {
        leave()
        signals.close()
        if output.descriptor != OpenFile.standardOutput.descriptor { output.close() }
    }

    func write(_ text: String) throws(FileError) {
        if original != nil { try output.write(Array(text.utf8)) }
    }

    /// Stops the whole job, as Ctrl-Z does outside raw mode.
    func suspend() {
        leave()
        kill(0, SIGTSTP)
    }

    /// Waits for something to happen, without end if `milliseconds` is `nil`.
    func wait(milliseconds: Int32?) -> Input {
        let isActive = original != nil
        var requests = [signals.reader.descriptor, isActive ? input.descriptor : -1].map {
            pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
        }
        // No signal tells a running job that it has been brought to the foreground, so it has to look.
        guard poll(&requests, 2, isActive ? milliseconds ?? -1 : 200) >= 0 else {
            return errno == EINTR ? .disturbed : .closed
        }
        if requests[0].revents != 0 { return signals.next().map(respond(to:)) ?? .closed }
        guard isActive else { return enter() ? .disturbed : .closed }
        guard requests[1].revents != 0 else { return .timeout }
        guard let bytes = try? input.read(upTo: 4096), !bytes.isEmpty else { return .closed }
        return .bytes(bytes)
    }

    private func respond(to signal: Int32) -> Input {
        if signal == SIGWINCH { return .disturbed }
        if signal != SIGCONT {
            leave()
            signals.deliver(signal)
        }
        return enter() ? .disturbed : .closed
    }

    /// Takes the terminal, unless the job is in the background. False means that the terminal is gone.
    @discardableResult
    private func enter() -> Bool {
        var settings = termios()
        guard tcgetattr(input.descriptor, &settings) == 0 else { return false }
        guard [-1, getpgrp()].contains(tcgetpgrp(input.descriptor)) else { return true }
        if original == nil {
            original = settings
            try? write(Self.opening)
        }
        cfmakeraw(&settings)
        return tcsetattr(input.descriptor, TCSANOW, &settings) == 0
    }

    private func leave() {
        guard var settings = original else { return }
        try? write(Self.closing)
        // Mouse reports that were never read would otherwise be typed into the shell.
        tcflush(input.descriptor, TCIFLUSH)
        tcsetattr(input.descriptor, TCSANOW, &settings)
        original = nil
    }
}

/// Turns signals into bytes that `poll` can wait for. They are blocked, so no handler and no global is needed.
private final class SignalPipe: Sendable {
    let reader: OpenFile
    private let writer: OpenFile
    /// Those that were not blocked already.
    private let blocked: [Int32]
    private let isClosing: Atomic<Bool> = Atomic(false)
    private let hasClosed: DispatchSemaphore = DispatchSemaphore(value: 0)

    init(_ signals: [Int32]) throws(FileError) {
        (reader, writer) = try OpenFile.pipe(named: "signals")
        var before = Self.mask(SIG_BLOCK, signals)
        blocked = signals.filter { sigismember(&before, $0) == 0 }
        Thread.detachNewThread { [self] in
            var (set, signal) = (Self.set(of: signals), Int32(0))
            while sigwait(&set, &signal) == 0, !isClosing.load(ordering: .acquiring) {
                try? writer.write([UInt8(truncatingIfNeeded: signal)])
            }
            hasClosed.signal()
        }
    }

    func next() -> Int32? {
        (try? reader.read(upTo: 1))?.first.map(Int32.init)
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

    @discardableResult
    private static func mask(_ change: Int32, _ signals: [Int32]) -> sigset_t {
        var (set, before) = (set(of: signals), sigset_t())
        pthread_sigmask(change, &set, &before)
        return before
    }

    private static func set(of signals: [Int32]) -> sigset_t {
        var set = sigset_t()
        sigemptyset(&set)
        for signal in signals { sigaddset(&set, signal) }
        return set
    }
}
