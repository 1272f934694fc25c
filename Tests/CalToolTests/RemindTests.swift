import Foundation
import Testing

struct RemindTests {
    /// A shell function that waits for a file, but not forever.
    private static let awaitFile: String = """
        await() {
            tries=0
            until [ -e "$1" ] || [ $((tries += 1)) -gt 1200 ]; do /bin/sleep 0.05; done
        }
        """

    let tool: Tool

    init() throws {
        tool = try Tool()
        // No real notification may reach whoever runs the tests.
        tool.environment["PATH"] = tool.folder.path
    }

    @Test func onceDeliversWhatIsDueAndASnoozeComesBack() throws {
        let id = try add("Call", location: "Room 4")

        #expect(try tool.run("remind --once --json").output == "[]\n")
        #expect(try tool.run("remind --once --now 2014-09-02T08:45").output == "Call: 09:00 (in 15m), Room 4  \(id)\n")
        #expect(try tool.run("snooze \(id) 10m --now 2014-09-02T08:46").output == "Snoozed \"Call\" until 08:56.\n")

        let rows = try tool.run("remind --once --json --now 2014-09-02T08:58").rows()
        #expect(rows as? [[String: String]] == [["at": "2014-09-02T08:56:00+02:00", "id": id, "summary": "Call"]])
    }

    @Test func aCommandGetsTheTextOnlyInItsEnvironment() throws {
        let id = try add("$(echo run) `echo run`; 'x'", location: "Hall")
        let command = #"printf '%s\n' "$CAL_SUMMARY" "$CAL_START" "$CAL_LOCATION" "$CAL_ID""#

        let outcome = try tool.run("remind --once --json --now 2014-09-02T08:50 --exec".words + [command])

        #expect(try outcome.column("id") == [id])
        #expect(outcome.errorLines == ["$(echo run) `echo run`; 'x'", "2014-09-02T09:00:00+02:00", "Hall", id])
    }

    @Test func aCommandThatFailsOrHangsLosesNoLaterReminder() throws {
        for title in ["A", "B", "C"] {
            try add(title)
        }
        let command = """
            \(Self.awaitFile)
            case $CAL_SUMMARY in A) exit 7;; B) await C; echo B;; C) echo C; : >C;; esac
            """

        let outcome = try tool.run("remind --once --now 2014-09-02T08:50 --exec".words + [command])

        #expect(outcome.output.hasPrefix("C\n"))
        #expect(outcome.errors.contains("its exit status was 7"))
        #expect(outcome.status == 3)
    }

    @Test func aNotificationHoldsNoOptionOrMarkup() throws {
        try add("-u critical", location: #"<b>R&D</b> \n"#)
        try tool.write("#!/bin/sh\nprintf '%s\\n' \"$@\" >arguments\n", to: "notify-send")
        try FileManager.default.setAttributes([.posixPermissions: 0o755], ofItemAtPath: tool.path("notify-send"))

        try tool.run("remind --once --now 2014-09-02T08:50")

        let body = #"09:00 (in 10m), &lt;b&gt;R&amp;D&lt;/b&gt; \\n"#
        #expect(try tool.read("arguments") == "--app-name=cal-tool\n--\n-u critical\n\(body)\n")
    }

    @Test func itSeesAStoreThatIsMadeAndChangedWhileItWaits() throws {
        tool.environment["CAL_TOOL_STORE"] = tool.path("new/folder/store.db")
        let script = """
            \(Self.awaitFile)
            "$0" remind --exec 'echo "$CAL_SUMMARY" >>log; : >"$CAL_SUMMARY"' &
            for title in First Second; do
                "$0" add $title --start 8:30 --alarm 1h
                await $title
            done
            kill $!
            """

        _ = try tool.shell(script)

        #expect(try tool.read("log") == "First\nSecond\n")
    }

    @Test(arguments: ["remind --json", "remind --once --file x.ics", "remind --once --exec=", "snooze a soon"])
    func mistakesAreUsageErrors(line: String) throws {
        #expect(try tool.run(line).status == 2)
    }

    @discardableResult
    private func add(_ title: String, location: String = "") throws -> String {
        let outcome = try tool.run("add --start 9:00 --alarm 15m --json --location".words + [location, "--", title])
        return try #require(try outcome.object()["id"] as? String)
    }
}
