import Foundation
import Testing

/// Quick entry, and the options of `add` and `edit` that go beyond times and texts.
struct EntryTests {
    private let tool: Tool

    init() throws {
        tool = try Tool()
        tool.environment["TMPDIR"] = tool.path("tmp")
        try FileManager.default.createDirectory(atPath: tool.path("tmp"), withIntermediateDirectories: true)
    }

    @Test func aSentenceIsEchoedAsItWasRead() throws {
        let lines = try tool.run(["add", "Lunch with Sam tomorrow 12:30-13:30"]).output.split(separator: "\n")
        #expect(lines.first == "Read \"tomorrow\" as the day and \"12:30-13:30\" as the time.")
        #expect(lines.last?.hasPrefix("Added \"Lunch with Sam\"") == true)
        #expect(lines.last?.hasSuffix("Wednesday 3 September 2014, 12:30-13:30.") == true)
    }

    @Test func optionsAddToASentenceButDoNotOverruleIt() throws {
        try tool.add("Choir every monday 7pm --count 2 --duration 2h")
        #expect(try tool.run("list 2014 --json").column("end") == ["08", "15"].map { "2014-09-\($0)T21:00:00+02:00" })

        for line in ["Choir 7-8pm --duration 2h", "Choir daily 7pm --repeat weekly", "Room 101", "A b --start 9:00"] {
            #expect(try tool.run("add " + line).status == 2)
        }
    }

    @Test func theSettingsFillInWhatIsLeftOut() throws {
        for setting in ["calendar Work", "alarm 10m", "duration 30m"] {
            try tool.run("config " + setting)
        }

        let usual = try info(tool.add("Call 9:00"))
        #expect(usual["calendar"] as? String == "Work")
        #expect(usual["end"] as? String == "2014-09-02T09:30:00+02:00")
        #expect((usual["alarms"] as? [[String: Any]])?.map { $0["seconds"] as? Int } == [-600])

        let own = try info(tool.add("Call 9:00-11:00 --alarm none --calendar Home"))
        #expect(own["calendar"] as? String == "Home")
        #expect(own["end"] as? String == "2014-09-02T11:00:00+02:00")
        #expect((own["alarms"] as? [Any])?.isEmpty == true)
        #expect(try info(tool.add("Holiday friday"))["end"] as? String == "2014-09-06")
    }

    @Test func listsAreReplacedAndEmptied() throws {
        let id = try tool.add("Call 9:00 --attendee a@x.org --category one --category two --status tentative --busy no")
        #expect(try info(id)["categories"] as? [String] == ["one", "two"])
        #expect(try info(id)["status"] as? String == "tentative")
        #expect(try tool.run("export").output.contains("TRANSP:TRANSPARENT"))

        let edit = try tool.run(["edit", id, "--category", "none", "--attendee", "Bo Li <b@x.org>"])
        #expect(edit.errors.contains("no longer invited: a@x.org"))
        #expect(try info(id)["categories"] as? [String] == [])
        #expect(try (info(id)["attendees"] as? [[String: Any]])?.map { $0["name"] as? String } == ["Bo Li"])
        #expect(try tool.run("edit \(id) --attendee a@x.org,b@x.org").status == 2)
    }

    @Test(arguments: [
        "Call 9:00 | --shift=-30m": "2014-09-02T08:30:00+02:00",
        "Call oct 25 9:00 | --shift +1d": "2014-10-26T09:00:00+01:00",
        "Call oct 25 9:00 | --shift 24h": "2014-10-26T08:00:00+01:00",
        "Fair friday | --shift -1w": "2014-08-29",
        "Fair friday | --shift 2h": nil,
        "Call 9:00 | --shift 1h --start 10:00": nil,
        "Call 9:00 | --shift 9999999w": nil,
    ])
    func aShiftMovesByALength(line: String, start: String?) throws {
        let parts = line.components(separatedBy: " | ")
        let edit = try tool.run("edit \(tool.add(parts[0])) --json " + parts[1])
        guard let start else { return #expect(edit.status == 2) }
        #expect(try edit.object()["start"] as? String == start)
    }

    @Test(arguments: ["edit ID --title X", "delete ID", "info ID"])
    func anEventOfAnotherCalendarIsPointedTo(line: String) throws {
        try tool.add("Call 9:00 --calendar Work")
        let id = try tool.add("Nap 3pm --calendar Home")

        let outcome = try tool.run(line.replacing("ID", with: id) + " --calendar Work")
        #expect(outcome.status == 1)
        #expect(outcome.errors.contains("\"Nap\" is in \"Home\""))
        #expect(outcome.errors.contains("cal-tool move \(id) \"Work\""))
    }

    @Test func aSeriesThatWasSplitEndsOnItsLastDay() throws {
        let id = try tool.add("Choir every monday 7pm")
        try tool.run("edit \(id) --on 2014-09-22 --scope following --location Hall")
        #expect(try info(id)["ruleInWords"] as? String == "every week on Monday, until 15 September 2014")

        let foreign = "UID:a\nDTSTART:20140901T090000Z\nRRULE:FREQ=WEEKLY;UNTIL=20140922T085959Z"
        try tool.run("import -", input: Calendars.file(events: [foreign]))
        #expect(try tool.run("info a").output.contains("until 15 September 2014"))
    }

    // MARK: The text editor

    @Test func whatIsTypedInTheEditorIsSavedAsOneStep() throws {
        let id = try tool.add("Call 9:00 --location Hall")
        let outcome = try edit(id, script: "ls -ld \"${1%/*}\" >modes; sed -i s/Hall/Roof/ \"$1\"")
        #expect(outcome.status == 0)
        #expect(try tool.read("modes").hasPrefix("drwx------"))
        #expect(try info(id)["location"] as? String == "Roof")
        #expect(try info(id)["sequence"] as? Int == 1)
        #expect(try drafts().isEmpty)

        try tool.run("undo")
        #expect(try info(id)["location"] as? String == "Hall")
    }

    @Test(arguments: ["true": 0, "false": 1] as [String: Int32])
    func anEditorThatChangesNothingLeavesNoTrace(script: String, status: Int32) throws {
        let id = try tool.add("Call 9:00")
        #expect(try edit(id, script: script).status == status)
        #expect(try tool.run("history --json").rows().count == 1)
        #expect(try drafts().isEmpty)
    }

    @Test(arguments: [
        "exit 3", "sed -i s/^UID:/UID:x/ \"$1\"", "sed -i 's/^DTSTART;.*/DTSTART:soon/' \"$1\"",
        "sed -i /^END:V[EC]/d \"$1\"", "sed -i '/^DTEND/s/T10/T08/' \"$1\"", "sed -i '/^SUMMARY/aRRULE:often' \"$1\"",
        "sed -i '/^DTSTART;/s,Europe/Berlin,Atlantis,' \"$1\"", "echo Roof >\"$1\"",
    ])
    func aBadResultIsRefusedAndKept(script: String) throws {
        let id = try tool.add("Call 9:00 --location Hall")
        let before = try tool.run("export").output

        let outcome = try edit(id, script: "sed -i s/Hall/Roof/ \"$1\"; " + script)
        #expect(outcome.status == 1)
        #expect(try tool.run("export").output == before)

        let draft = try #require(drafts().first)
        #expect(outcome.errors.contains("kept in " + tool.path(draft)))
        #expect(try tool.read(draft).contains("Roof"))
    }

    @Test func aChangeMadeMeanwhileIsNotOverwritten() throws {
        let id = try tool.add("Call 9:00 --location Hall")
        let outcome = try edit(id, script: "sed -i s/Hall/Roof/ \"$1\"; '\(Tool.binary.path)' edit \(id) --title Chat")

        #expect(outcome.errors.contains("another program"))
        #expect(try info(id)["summary"] as? String == "Chat")
        #expect(try drafts().count == 1)
    }

    private func edit(_ id: String, script: String) throws -> Tool.Outcome {
        try tool.write(script, to: "editor")
        tool.environment["VISUAL"] = "sh editor"
        tool.environment["EDITOR"] = "false"
        return try tool.run("edit \(id) --editor")
    }

    private func drafts() throws -> [String] {
        let paths = try FileManager.default.subpathsOfDirectory(atPath: tool.path("tmp"))
        return paths.filter { $0.hasSuffix(".ics") }.map { "tmp/" + $0 }
    }

    private func info(_ id: String) throws -> [String: Any] {
        try tool.run("info \(id) --json").object()
    }
}

extension Tool {
    /// Adds an event, and returns its ID.
    @discardableResult
    func add(_ line: String) throws -> String {
        try #require(run("add --json " + line).object()["id"] as? String)
    }
}

struct TypingTests {
    @Test func questionsStartAtTheMomentThatIsNamed() throws {
        let tool = try Tool()
        for times in ["8:00-9:00", "8:30-9:00", "1-3pm", "16:00"] {
            try tool.run(["add", times, "--start", "today " + times, "--alarm", "5m"])
        }
        func column(_ name: String, of command: String...) throws -> [String?] {
            try tool.run(command + ["--from", "today 14:00", "--json"]).column(name)
        }

        #expect(try column("summary", of: "list") == ["1-3pm", "16:00"])
        #expect(try column("summary", of: "list", "--limit", "1") == ["1-3pm"])
        #expect(try column("summary", of: "list", "--to", "15:30") == ["1-3pm"])
        #expect(try column("start", of: "free", "--to", "16:30") == ["2014-09-02T15:00:00+02:00"])
        #expect(try column("at", of: "alarms") == ["2014-09-02T15:55:00+02:00"])
        #expect(try column("first", of: "conflicts").isEmpty)
    }

    @Test func aWeekOrTwoDaysNameAWholeSpan() throws {
        let tool = try Tool()
        try tool.run("add Walk --start today --repeat daily")

        #expect(try tool.run("list next week --first-weekday monday --json").column("start").last == "2014-09-14")
        #expect(try tool.run("list 2014-09-02/2014-09-05 --json").column("start").count == 4)
    }

    @Test func theLocaleAndTheSystemReachWhatIsTyped() throws {
        let tool = try Tool()
        try tool.run("add Feast --start 5.10.2014 --locale de_DE --repeat yearly --system hebrew")
        #expect(try tool.run("list 2014/2015 --json").column("start") == ["2014-10-05", "2015-09-24"])
    }

    @Test(arguments: [
        "add X --start +30m": "+30min",
        "add X --start 2014-10-31 --repeat monthly": "last day of the month",
        "add X --start today --calendar Wokr": "if you meant \"work\"",
        "import work.ics --calendar wrok": "if you meant \"work\"",
        "edit fair@example.org --start +30m": "+30min",
    ])
    func aSlipGetsAWarning(line: String, remedy: String) throws {
        let outcome = try Tool.withWork().run(line)
        #expect(outcome.status == 0)
        #expect(outcome.errors.contains(remedy))
    }
}
