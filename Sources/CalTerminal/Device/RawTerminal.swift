import CalSupport
import Foundation

/// A terminal that is taken over for a full-screen program, and given back as it was found.
final class RawTerminal {
    enum Input {
        case bytes([UInt8])
        /// The size may have changed, or the screen's contents are lost.
        case disturbed
        case timeout
        case closed
    }

    // The alternate screen, no cursor, no wrapping, mouse buttons in the SGR form, and marks around pasted text.
    private static let opening = "\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l\u{1B}[?1000h\u{1B}[?1006h\u{1B}[?2004h"
    private static let closing = "\u{1B}[?2004l\u{1B}[?1006l\u{1B}[?1000l\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l"

    /// No signal tells a running job that it has been brought to the foreground, so it looks this often.
    private static let backgroundMilliseconds: Int32 = 200
    private static let maxBytesPerRead = 4096
    // What `poll` takes for no time limit, and for no file.
    private static let forever: Int32 = -1
    private static let noDescriptor: Int32 = -1

    private let input: OpenFile = .standardInput
    private let output: OpenFile
    private let signals: SignalPipe
    /// The settings to go back to. There are none while the shell has the terminal.
    private var original: TerminalSettings?

    init() throws(FileError) {
        output = OpenFile.standardOutput.isTerminal ? .standardOutput : try OpenFile("/dev/tty", flags: O_WRONLY)
        signals = try SignalPipe()
        enter()
    }

    var size: TerminalSize {
        guard let size = output.terminalSize else { return .standard }
        return TerminalSize(columns: size.columns, rows: size.rows)
    }

    func close() {
        leave()
        signals.close()
        if output.descriptor != OpenFile.standardOutput.descriptor {
            output.close()
        }
    }

    func write(_ text: String) throws(FileError) {
        guard isTakenOver else { return }
        try output.write(Array(text.utf8))
    }

    /// Stops the whole job, as Ctrl-Z does outside raw mode.
    func suspend() {
        leave()
        kill(0, SIGTSTP)
    }

    /// Waits for something to happen, without end if `milliseconds` is `nil`.
    func wait(milliseconds: Int32?) -> Input {
        let inputDescriptor = isTakenOver ? input.descriptor : Self.noDescriptor
        let timeout = isTakenOver ? milliseconds ?? Self.forever : Self.backgroundMilliseconds

        var requests = [signals.reader.descriptor, inputDescriptor].map { descriptor in
            pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
        }
        guard poll(&requests, 2, timeout) >= 0 else { return errno == EINTR ? .disturbed : .closed }

        let hasSignal = requests[0].revents != 0
        let hasInput = requests[1].revents != 0
        if hasSignal {
            return respondToSignal()
        }
        guard isTakenOver else { return reenter() }
        guard hasInput else { return .timeout }

        guard let bytes = try? input.read(upTo: Self.maxBytesPerRead), !bytes.isEmpty else { return .closed }
        return .bytes(bytes)
    }

    private var isTakenOver: Bool { original != nil }

    private var isInBackground: Bool { input.isInForeground == false }

    private func respondToSignal() -> Input {
        guard let signal = signals.next() else { return .closed }

        switch signal {
        case .resized:
            return .disturbed
        case .continued:
            return reenter()
        case .leaving(let number):
            leave()
            signals.deliver(number)
            return reenter()
        }
    }

    private func reenter() -> Input {
        enter() ? .disturbed : .closed
    }

    /// Takes the terminal, unless the job is in the background. False means that the terminal is gone.
    @discardableResult
    private func enter() -> Bool {
        guard let settings = TerminalSettings(of: input) else { return false }
        guard !isInBackground else { return true }

        if !isTakenOver {
            original = settings
            try? write(Self.opening)
        }

        return settings.raw.apply(to: input)
    }

    private func leave() {
        guard let settings = original else { return }
        try? write(Self.closing)

        // Mouse reports that were never read would otherwise be typed into the shell.
        input.discardTypedInput()
        settings.apply(to: input)
        original = nil
    }
}
