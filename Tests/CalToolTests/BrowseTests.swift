import Foundation
import Testing

struct BrowseTests {
    private static let restoring: String = "\u{1B}[?2004l\u{1B}[?1006l\u{1B}[?1000l\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l"
    private static let downArrow: String = "\u{1B}[B"
    private static let cursorToRow50: String = "\u{1B}[50;1H"

    @Test(arguments: [("q", 0), ("\u{03}", 130)] as [(String, Int32)])
    func followsKeysAndRestoresTheTerminal(key: String, status: Int32) throws {
        let tool = try Tool.withWork()
        defer { withExtendedLifetime(tool) {} }

        let terminal = try PseudoTerminal(tool, ["browse"])
        try terminal.expect("Stand-up")
        #expect(terminal.isRaw)

        terminal.type(Self.downArrow + "l")
        try terminal.expect("Book fair")

        terminal.resize(columns: 200, rows: 50)
        try terminal.expect(Self.cursorToRow50)

        terminal.type(key)
        try terminal.expect(Self.restoring)
        #expect(try terminal.wait() == status)
        #expect(!terminal.isRaw)
    }

    @Test(arguments: [SIGTERM, SIGHUP])
    func restoresTheTerminalOnASignal(signal: Int32) throws {
        let tool = try Tool()
        defer { withExtendedLifetime(tool) {} }

        let terminal = try PseudoTerminal(tool, ["browse", "2015-03"])
        try terminal.expect("March 2015")

        terminal.send(signal)
        try terminal.expect(Self.restoring)
        #expect(try terminal.wait() == signal)
        #expect(!terminal.isRaw)
    }

    @Test func syncsOnAKeyAndShowsWhatCame() throws {
        let tool = try Tool.connected()
        defer { withExtendedLifetime(tool) {} }

        let terminal = try PseudoTerminal(tool, ["browse"])
        try terminal.expect("s sync")
        try tool.put("c", titled: "From the phone")

        terminal.type("s")
        try terminal.expect("From the phone")
        try terminal.expect("Synced: 1 fetched.")

        try tool.remove("Work")
        terminal.type("s")
        try terminal.expect("The sync failed: home: ")

        terminal.type("q")
        #expect(try terminal.wait() == 0)
    }

    @Test func leavesWithoutWaitingForASync() throws {
        let server = try FeedServer()
        defer { server.stop() }
        let tool = try Tool()
        defer { withExtendedLifetime(tool) {} }
        try #require(try tool.run("subscribe \(server.url) --name feed").status == 0)

        server.stall()
        let terminal = try PseudoTerminal(tool, ["browse"])
        try terminal.expect("s sync")
        terminal.type("s")
        try server.waitForStalledRequest()

        // The server never answers, so a program that waited for it would report a failed sync, or never end.
        terminal.type("q")
        #expect(try !terminal.expect(Self.restoring).contains("failed"))
        #expect(try terminal.wait(seconds: 20) == 0)
        #expect(try tool.run("check").status == 0)
    }

    @Test func saysSoWithoutATerminal() throws {
        let outcome = try Tool().run("browse")
        #expect(outcome.status == 1)
        #expect(outcome.errorLines == ["cal-tool: browse needs a terminal; `cal-tool show` prints a month without one"])
    }
}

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
