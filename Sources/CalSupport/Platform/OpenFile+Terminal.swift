import Foundation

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
