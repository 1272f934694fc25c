import Foundation
import Testing

struct ResizeTests {
    /// On a controlling terminal it is the kernel that sends the signal.
    @Test(arguments: ["browse", "pick day", "pick date"], [false, true])
    func everyResizeRedraws(command: String, isControlling: Bool) throws {
        let tool = try Tool()
        defer { withExtendedLifetime(tool) {} }

        let terminal = try PseudoTerminal(tool, command.words, isControlling: isControlling)
        try terminal.expect(cursor(toRow: 1))

        for rows: UInt16 in [30, 40, 50] {
            terminal.resize(columns: 100, rows: rows)
            try terminal.expect(cursor(toRow: rows))
        }

        terminal.type("\u{03}")
        #expect(try terminal.wait() == 130)
        #expect(!terminal.isRaw)
    }

    private func cursor(toRow row: UInt16) -> String {
        "\u{1B}[\(row);1H"
    }
}
