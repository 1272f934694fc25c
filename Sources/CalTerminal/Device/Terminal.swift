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
