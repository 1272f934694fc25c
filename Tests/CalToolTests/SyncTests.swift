import Foundation
import Testing

struct SyncTests {
    @Test func changesGoBothWays() throws {
        let tool = try Tool.connected()
        try tool.run("edit a --title mine")
        try tool.put("c")
        try tool.remove("Work/b.ics")

        let report = try tool.run("sync --dry-run --json").output
        #expect(report.hasPrefix(#"{"conflicts":0,"failed":[],"merged":0,"news":[{"#))
        #expect(report.hasSuffix(#""notifies":[],"pulled":1,"pushed":1,"removedHere":1,"removedThere":0}"# + "\n"))
        #expect(try tool.titles() == ["b", "mine"])

        let outcome = try tool.run("sync home")
        #expect(outcome.status == 0)
        #expect(
            outcome.output == """
                New: "c" on Tuesday 2 September 2014, 12:00.
                Cancelled: "b" on Tuesday 2 September 2014, 12:00.
                Work: 1 fetched, 1 sent, 1 removed here.

                """)
        #expect(outcome.errors == "")
        #expect(try tool.titles() == ["c", "mine"])
        #expect(try tool.read("Work/a.ics").contains("SUMMARY:mine"))
        #expect(try tool.run("sync").output == "Work: up to date.\n")
    }

    @Test func listingsSayWhatWaits() throws {
        let tool = try Tool.connected()
        try tool.run("delete a")
        #expect(try tool.run("calendars create Diary").output == "Created \"Diary\".\n")

        #expect(try tool.run("calendars").output == "● Diary  0 events\n● Work   1 event   from home, 1 to send\n")
        let calendars = try tool.run("calendars --json")
        #expect(try calendars.column("remote") == [nil, "home"])
        #expect(try calendars.rows().map { $0["pending"] as? Int } == [0, 1])
        #expect(try calendars.rows().map { $0["readOnly"] as? Bool } == [false, false])

        let remote = try #require(tool.run("remotes --json").rows().first)
        #expect(Set(remote.keys) == ["name", "kind", "url", "calendars", "lastSync", "pending", "conflicts"])
        #expect(remote["kind"] as? String == "vdir")
        #expect(remote["calendars"] as? [String] == ["Work"])
        #expect(remote["lastSync"] as? String == "2014-09-02T08:00:00+02:00")
        #expect(try tool.run("remotes").output.hasSuffix("  Calendars  Work\n  To send    1 item\n"))
    }

    @Test(arguments: ["mine", "theirs"])
    func aConflictIsShownAndSettled(side: String) throws {
        let tool = try Tool.connected()
        try tool.run("edit a --title mine")
        try tool.put("a", titled: "theirs")

        let outcome = try tool.run("sync --json")
        let id = try #require(tool.run("info a --json").object()["id"] as? String)
        #expect(outcome.status == 3)
        #expect(try outcome.object()["conflicts"] as? Int == 1)
        #expect(outcome.errors.hasSuffix("\"theirs\" (SUMMARY); see `cal-tool resolve \(id)`\n"))

        #expect(try tool.run("resolve \(id)").output.contains("\nTitle\n  mine    mine\n  theirs  theirs\n"))
        #expect(try tool.run("resolve \(id) both").status == 2)
        #expect(try tool.run("resolve \(id) \(side)").status == 0)
        #expect(try tool.run("resolve \(id)").status == 1)

        #expect(try tool.run("sync").status == 0)
        #expect(try tool.titles() == ["b", side])
        #expect(try tool.read("Work/a.ics").contains("SUMMARY:\(side)"))
    }

    @Test(arguments: [
        (
            "VEVENT", "RRULE:FREQ=DAILY\nDTSTART:20140902T%0000Z",
            "Time and repetition\n  mine    Tuesday 2 September 2014, 13:00\n          every day\n"
        ),
        (
            "VEVENT", "RECURRENCE-ID:20140903T080000Z\nDTSTART:20140903T%0000Z",
            "of Wednesday 3 September 2014, 10:00\n  mine    Wednesday 3 September 2014, 13:00\n"
        ),
        ("VTODO", "DUE:20140902T%0000Z", "  theirs  due Tuesday 2 September 2014, 14:00\n"),
    ])
    func aConflictOfTimesIsShownInWords(component: String, lines: String, expected: String) throws {
        func file(hour: Int, sequence: Int) -> String {
            let times = lines.replacingOccurrences(of: "%", with: String(hour))
            let body = "UID:c\nDTSTAMP:20140101T000000Z\nSEQUENCE:\(sequence)\nSUMMARY:c\n\(times)"
            return "BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:\(component)\n\(body)\nEND:\(component)\nEND:VCALENDAR\n"
        }

        let tool = try Tool.connected()
        try tool.write(file(hour: 10, sequence: 0), to: "Work/c.ics")
        try tool.run("sync")
        try tool.run("import - --calendar Work", input: file(hour: 11, sequence: 1))
        try tool.write(file(hour: 12, sequence: 1), to: "Work/c.ics")
        try tool.run("sync")

        let output = try tool.run("resolve c").output
        #expect(output.contains(expected), "\(output)")
    }

    @Test func aFailureHasItsStatusAndStillItsJSON() throws {
        let tool = try Tool.connected()
        try tool.write("BEGIN:VCALENDAR\nBEGIN:VEV", to: "Work/b.ics")
        try tool.put("c")

        let partly = try tool.run("sync --json")
        #expect(partly.status == 3)
        #expect(try partly.object()["pulled"] as? Int == 1)

        try tool.remove("Work")
        let wholly = try tool.run("sync --json")
        #expect(wholly.status == 1)
        #expect(try tool.titles() == ["a", "b", "c"])

        for outcome in [partly, wholly] {
            let failed = try #require(outcome.object()["failed"] as? [[String: Any]])
            #expect(failed.map { $0["remote"] as? String } == ["home"])
            #expect(outcome.errorLines.count == 1)
            #expect(outcome.errors.hasPrefix("cal-tool: home: "))
        }
    }

    @Test func aFolderRemembersItsEncoding() throws {
        let tool = try Tool()
        try tool.put("a", titled: "?")
        try tool.run("connect Work --encoding latin2")

        let text = Array(try tool.read("Work/a.ics").utf8).replacing("?".utf8, with: [0xA3, 0xF3, 0x64, 0xBC])
        try Data(text).write(to: URL(filePath: tool.path("Work/a.ics")))
        #expect(try tool.run("sync").status == 0)
        #expect(try tool.titles() == ["Łódź"])
    }

    @Test func anEmptiedCalendarNeedsConsent() throws {
        let tool = try Tool.connected()
        try tool.remove("Work/a.ics")
        try tool.remove("Work/b.ics")

        #expect(try tool.run("sync").errors.contains("--allow-empty"))
        #expect(try tool.run("sync --json").output.contains("if that is right, sync with --allow-empty"))
        #expect(try tool.run("sync --allow-empty").output.hasSuffix(".\nWork: 2 removed here.\n"))
    }

    @Test func removingDeletesNothingOnTheOtherSide() throws {
        let tool = try Tool.connected()
        #expect(try tool.run("calendars remove Work").output.contains("The remote \"home\" keeps its copy"))
        try tool.run("sync")
        #expect(tool.exists("Work/a.ics"))

        let other = try Tool.connected()
        #expect(try other.run("remotes remove home --json").output == "[]\n")
        #expect(try other.run("sync").output.hasPrefix("Nothing to sync"))
        #expect(try other.titles() == ["a", "b"])
    }

    @Test func aLocalCalendarIsUploadedToANewOne() throws {
        let tool = try Tool.withWork()
        try tool.put("a")
        try FileManager.default.createDirectory(atPath: tool.path("all"), withIntermediateDirectories: true)
        try FileManager.default.moveItem(atPath: tool.path("Work"), toPath: tool.path("all/Club"))
        try tool.run("connect all")

        #expect(try tool.run("calendars create work --remote all").output == "Created \"work\" on \"all\": 2 sent.\n")
        #expect(try tool.run("calendars --json").column("remote") == ["all", "all"])
    }

    @Test func theOtherSidesTextStaysText() throws {
        let tool = try Tool()
        try tool.put("a")
        try tool.write("Wo\u{9B}2J\u{1B}[2Jrk", to: "Work/displayname")
        var outcomes = [try tool.run("connect Work")]

        try tool.run("edit a --title mine")
        try tool.put("a", titled: "the\u{9B}2Jirs")
        outcomes += try ["sync", "remotes", "calendars", "resolve a"].map { try tool.run($0) }

        for text in outcomes.map({ $0.output + $0.errors }) {
            #expect(text.contains("2J"))
            #expect(!text.unicodeScalars.contains { $0 == "\u{1B}" || $0 == "\u{9B}" })
        }
    }

    @Test(arguments: ["soon", "0", "-1", "nan", "1e30"])
    func anUnusableTimeoutIsNamed(text: String) throws {
        let tool = try Tool()
        tool.environment["CAL_TOOL_TIMEOUT"] = text

        let outcome = try tool.run("sync")
        #expect(outcome.status == 2)
        #expect(outcome.errors.hasPrefix("cal-tool: CAL_TOOL_TIMEOUT takes"))
    }
}
