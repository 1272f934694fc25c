import CalSupport
import Foundation
import Testing

struct ShellCommandTests {
    private let environment: [String: String] = ["PATH": "/usr/bin:/bin", "WORD": "a b$"]

    @Test func givesOutputAndStatusInTheGivenEnvironment() throws {
        let result = try ShellCommand(#"echo "$WORD/$HOME" | cat; exit 3"#).output(limit: 99, environment: environment)
        #expect(result.status == 3)
        #expect(String(utf8: result.bytes) == "a b$/\n")
    }

    @Test func readsMoreThanAPipeHolds() throws {
        let result = try ShellCommand("head -c 300000 /dev/zero").output(limit: 300_000, environment: environment)
        #expect(result.bytes.count == 300_000)
    }

    @Test func endsACommandThatPrintsWithoutEnd() {
        #expect(throws: ShellCommand.Failure.self) {
            try ShellCommand("yes").output(limit: 99, environment: environment)
        }
    }

    @Test func doesNotWaitForAnAgentThatKeepsThePipe() throws {
        let result = try ShellCommand("sleep 600 2>/dev/null & echo $!").output(limit: 99, environment: environment)
        let agent = try #require(Int(digits: result.bytes.dropLast()))
        #expect(kill(pid_t(agent), SIGKILL) == 0)
    }

    @Test(arguments: [SIGPIPE, SIGUSR1]) func childTakesSignalsThatAreBlockedHere(signal: Int32) throws {
        var before = SignalMask.change(SIG_BLOCK, [signal])
        defer { pthread_sigmask(SIG_SETMASK, &before, nil) }
        #expect(try ShellCommand("kill -\(signal) $$").run(environment: environment) == 128 + signal)
    }
}
