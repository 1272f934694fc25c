import Foundation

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
