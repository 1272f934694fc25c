import CalSupport
import Foundation

/// The terminal as a device.
package enum Terminal {
    /// The width of the terminal on standard output, else `COLUMNS`, else 80.
    package static func columns(environment: [String: String]) -> Int {
        let setting = environment["COLUMNS"].flatMap { Int($0) }
        return OpenFile.standardOutput.terminalSize?.columns ?? setting ?? TerminalSize.standard.columns
    }
}

/// How many cells a terminal has.
package struct TerminalSize: Hashable, Sendable {
    static let standard = TerminalSize(columns: 80, rows: 24)
    private static let supportedLengths = 1...1000

    let columns: Int
    let rows: Int

    init(columns: Int, rows: Int) {
        self.columns = columns.clamped(to: Self.supportedLengths)
        self.rows = rows.clamped(to: Self.supportedLengths)
    }
}

/// A cell of the terminal, counted from zero at the top left.
package struct Position: Hashable, Sendable {
    var column: Int
    var row: Int
}

extension OpenFile {
    package var isTerminal: Bool { isatty(descriptor) == 1 }

    package var terminalSize: (columns: Int, rows: Int)? {
        var size = winsize()
        guard ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0, size.ws_row > 0 else { return nil }
        return (Int(size.ws_col), Int(size.ws_row))
    }

    /// Whether this process's job has the terminal. `nil` if the terminal has no job control over it.
    package var isInForeground: Bool? {
        let foregroundGroup = tcgetpgrp(descriptor)
        guard foregroundGroup != -1 else { return nil }
        return foregroundGroup == getpgrp()
    }

    /// Drops what was typed and not yet read.
    package func discardTypedInput() {
        tcflush(descriptor, TCIFLUSH)
    }
}

/// How a terminal treats what is typed.
package struct TerminalSettings: Sendable {
    private var modes: termios = termios()

    /// `nil` if the file is no terminal, or the terminal is gone.
    package init?(of terminal: OpenFile) {
        guard tcgetattr(terminal.descriptor, &modes) == 0 else { return nil }
    }

    /// Each byte arrives at once, with no echo and no special keys.
    package var raw: TerminalSettings {
        var settings = self
        cfmakeraw(&settings.modes)
        return settings
    }

    /// Whole lines arrive, with no echo.
    package var silent: TerminalSettings {
        var settings = self
        settings.modes.c_lflag &= ~tcflag_t(ECHO | ECHONL)
        settings.modes.c_lflag |= tcflag_t(ICANON)
        return settings
    }

    /// The same, but Ctrl-Z and Ctrl-\ are ordinary keys.
    package func withoutSuspendAndQuit(on terminal: OpenFile) -> TerminalSettings {
        let noKey = UInt8(truncatingIfNeeded: fpathconf(terminal.descriptor, Int32(_PC_VDISABLE)))

        var settings = self
        withUnsafeMutableBytes(of: &settings.modes.c_cc) { keys in
            keys[Int(VSUSP)] = noKey
            keys[Int(VQUIT)] = noKey
        }
        return settings
    }

    /// Returns whether that worked. With `flushing` it waits for output to be sent, and drops unread input.
    @discardableResult
    package func apply(to terminal: OpenFile, flushing: Bool = false) -> Bool {
        var modes = modes
        return tcsetattr(terminal.descriptor, flushing ? TCSAFLUSH : TCSANOW, &modes) == 0
    }
}
