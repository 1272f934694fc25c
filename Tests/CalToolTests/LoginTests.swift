import Foundation
import Testing

/// Subscriptions, and the ways that a password reaches a server.
final class LoginTests {
    private static let password: String = "pä ss"
    private static let header: String = "Basic " + Data("me:\(password)".utf8).base64EncodedString()

    private let tool: Tool
    private let server: FeedServer

    init() throws {
        tool = try Tool()
        server = try FeedServer()
    }

    deinit {
        server.stop()
    }

    @Test func aFeedIsReadOnlyAndItsAddressIsNotShown() throws {
        tool.environment["CAL_TOOL_PASSWORD"] = Self.password
        #expect(try tool.run("subscribe \(server.url) --user me --name web").output == "work: 2 fetched.\n")
        #expect(server.requests.last?.contains(Self.header) == true)

        #expect(try tool.run("calendars").output == "● work  2 events  from web, read-only\n")
        #expect(try tool.run("calendars --json").rows().map { $0["readOnly"] as? Bool } == [true])

        for line in ["remotes", "remotes --json"] {
            let output = try tool.run(line).output
            #expect(output.contains("127.0.0.1"))
            #expect(!output.contains("SECRET"))
        }
    }

    @Test func thePromptDoesNotShowWhatIsTyped() throws {
        let terminal = try PseudoTerminal(tool, ["subscribe", server.url, "--user", "me"], isControlling: true)
        try terminal.expect("Password for me at 127.0.0.1: ")
        terminal.type(Self.password + "\n")

        let shown = try terminal.expect("work: 2 fetched.")
        #expect(shown.contains("Asking 127.0.0.1…"))
        #expect(!shown.contains(Self.password))
        #expect(try terminal.wait() == 0)
        #expect(terminal.echoes)
        #expect(server.requests.last?.contains(Self.header) == true)
    }

    @Test func anInterruptedPromptTurnsTheEchoOnAgain() throws {
        let terminal = try PseudoTerminal(tool, ["subscribe", server.url, "--user", "me"], isControlling: true)
        try terminal.expect("Password for me")
        #expect(!terminal.echoes)

        terminal.type("half\u{03}")
        #expect(try terminal.wait() != 0)
        #expect(terminal.echoes)
        #expect(server.requests.isEmpty)
    }

    @Test func browseKeepsPasswordsOffItsScreen() throws {
        let command = "test -z \"$LOCKED\" || { echo NOISE >&2; echo NOISE >/dev/tty; read line; exit 1; }; echo word"
        try tool.run(["subscribe", server.url, "--user", "me", "--name", "one", "--password-command", command])
        tool.environment["CAL_TOOL_PASSWORD"] = Self.password
        try tool.run("subscribe \(server.url)?2 --user me --name two")
        tool.environment["CAL_TOOL_PASSWORD"] = nil
        tool.environment["LOCKED"] = "yes"

        let terminal = try PseudoTerminal(tool, ["browse"], isControlling: true)
        try terminal.expect("s sync")
        terminal.type("s")
        #expect(try !terminal.expect("The sync failed: one: the password command").contains("NOISE"))

        terminal.type("S")
        try terminal.expect("two: browse cannot ask for a password")
        terminal.type("qq")
        #expect(try terminal.wait() == 0)
    }

    @Test(
        arguments: [
            ("connect HOST --password SECRET", 2, "--password-command"),
            ("connect HOST --password=SECRET", 2, "--password-command"),
            ("--token SECRET connect HOST", 2, "--token-command"),
            ("connect HOST --user me:SECRET", 2, "--password-command"),
            ("connect HOST SECRET", 2, "too many arguments"),
            ("connect http://me:SECRET@HOST", 2, "password"),
            ("subscribe Name http://HOST/SECRET", 2, "too many arguments"),
            ("subscribe --color http://HOST/SECRET", 2, "not the URL"),
            ("sync http://HOST/SECRET", 2, "cal-tool subscribe"),
            ("import http://HOST/SECRET", 1, "cal-tool subscribe"),
            ("webcal://HOST/SECRET", 1, "cal-tool subscribe"),
        ] as [(String, Int32, String)])
    func aMistakeNamesItsRemedyAndNoSecret(line: String, status: Int32, advice: String) throws {
        let outcome = try tool.run(line.replacing("HOST", with: server.host))

        #expect(outcome.status == status)
        #expect(outcome.errorLines.count == 1)
        #expect(outcome.errors.contains(advice))
        #expect(!(outcome.output + outcome.errors).contains("SECRET"))
        #expect(!tool.exists("store.db"))
        #expect(server.requests.isEmpty)
    }
}
