import Foundation
import Testing

struct EditingTests {
    private static let standUp: String = "standup@example.org"

    @Test(arguments: [
        ("--start 2014-09-05T09:00", "2014-09-05T09:00:00+02:00", "2014-09-05T10:00:00+02:00"),
        ("--start 2014-09-05T09:00 --end 10:30", "2014-09-05T09:00:00+02:00", "2014-09-05T10:30:00+02:00"),
        ("--start 14:00 --duration 15m", "2014-09-02T14:00:00+02:00", "2014-09-02T14:15:00+02:00"),
        ("--start friday", "2014-09-05", "2014-09-06"),
        ("--start friday --end 2014-09-07", "2014-09-05", "2014-09-08"),
    ])
    func addReadsTimes(options: String, start: String, end: String) throws {
        let tool = try Tool()
        let added = try tool.run("add Talk --json " + options).object()

        #expect(added["start"] as? String == start)
        #expect(added["end"] as? String == end)
        #expect(try tool.run("list 2014-09 --json").column("id") == [added["id"] as? String])
    }

    @Test func aRepeatingEventKeepsItsTimeInWinter() throws {
        let tool = try Tool()
        try tool.run("add Gym --start 2014-10-20T09:00 --repeat weekly --until 2014-10-27")
        #expect(try tool.starts() == ["2014-10-20T09:00:00+02:00", "2014-10-27T09:00:00+01:00"])
    }

    @Test func addWarnsOfAConflictInAnotherCalendar() throws {
        let tool = try Tool.withWork()

        let outcome = try tool.run("add Call --start 2014-09-09T09:10 --calendar home")
        #expect(outcome.status == 0)
        #expect(outcome.errors.contains("overlaps \"Stand-up\""))

        #expect(try tool.run("add Tea --start 2014-09-16T09:15").errors == "")
    }

    @Test func addMovesAStartOntoItsRuleAndSaysSo() throws {
        let tool = try Tool()
        let outcome = try tool.run("add Gym --start 2014-09-06 --repeat weekdays --count 2")

        #expect(outcome.status == 0)
        #expect(outcome.errors.contains("first occurrence, on 2014-09-08"))
        #expect(try tool.starts() == ["2014-09-08", "2014-09-09"])
    }

    @Test(
        arguments: [
            ("add X", 2),
            ("add X --start 10:00 --end 9:00", 2),
            ("add X --start friday --end today", 2),
            ("add X --start 10:00 --end 11:00 --duration 1h", 2),
            ("add X --start friday --end 11:00", 2),
            ("add X --start friday --repeat often", 2),
            ("add X --start friday --count 2", 2),
            ("add X --start friday --repeat daily --count 2 --until +9d", 2),
            ("add X --start 9:00-10:00 --end 11:00", 2),
            ("add X --start friday --repeat FREQ=WEEKLY;BYDAY=1TU", 2),
            ("add X --start friday --repeat FREQ=DAILY;COUNT=2;UNTIL=20150101", 2),
            ("add X --start friday --alarm soon", 2),
            ("add X --start friday --file work.ics", 2),
            ("add X --start friday --dry-run", 0),

            ("edit \(standUp) --title X", 2),
            ("edit \(standUp) --scope all", 2),
            ("edit \(standUp) --scope this --on today --count 2", 2),
            ("edit nobody --title X", 1),
            ("edit \(standUp) --scope all --title X --dry-run", 0),

            ("delete \(standUp)", 2),
            ("delete \(standUp) --scope following", 2),
            ("delete \(standUp) --scope this --on tomorrow", 1),
            ("delete \(standUp) --scope all --dry-run", 0),

            ("reply \(standUp) accept --as a@example.org", 1),
            ("reply \(standUp) perhaps --as a@example.org", 2),
        ] as [(String, Int32)])
    func nothingChanges(line: String, status: Int32) throws {
        let tool = try Tool.withWork()
        let before = try tool.run("export").output

        #expect(try tool.run(line).status == status)
        #expect(try tool.run("export").output == before)
    }

    @Test func noStoreIsMadeInVain() throws {
        let tool = try Tool()
        #expect(try tool.run("add X --start 10:00 --dry-run").output.hasPrefix("Would add"))
        #expect(try tool.run("undo").status == 1)
        #expect(try tool.run("delete nobody").status == 1)
        #expect(!tool.exists("store.db"))
    }

    @Test func aMissingScopeIsExplained() throws {
        let errors = try Tool.withWork().run("delete \(Self.standUp)").errors
        #expect(errors.contains("--scope this"))
        #expect(errors.contains("--scope following"))
        #expect(errors.contains("--scope all"))
    }

    @Test(arguments: [
        ("edit --scope this --on 2014-09-09 --start 11:00", ["02T09", "09T11", "16T09"]),
        ("edit --scope this --on 2014-09-09 --start 2014-09-10", ["02T09", "10T09", "16T09"]),
        ("edit --scope this --on 2014-09-09 --all-day", ["02T09", "09", "16T09"]),
        ("edit --scope following --on 2014-09-09 --start 11:00", ["02T09", "09T11", "16T11"]),
        ("edit --scope all --start 11:00", ["02T11", "09T11", "16T11"]),
        ("edit --scope all --count 2", ["02T09", "09T09"]),
        ("edit --scope all --until 2014-09-23", ["02T09", "09T09", "16T09", "23T09"]),
        ("edit --scope all --repeat none", ["02T09"]),
        ("delete --scope this --on 2014-09-09", ["02T09", "16T09"]),
        ("delete --scope following --on 2014-09-09", ["02T09"]),
        ("delete --scope all", []),
    ])
    func changesAndUndoes(line: String, expected: [String]) throws {
        let tool = try Tool.withWork()
        try tool.run("delete fair@example.org")
        let before = try tool.run("export").output

        #expect(try tool.run("\(line) \(Self.standUp)").status == 0)
        #expect(try tool.starts().map(\.dayAndHour) == expected)

        #expect(try tool.run("undo").status == 0)
        #expect(try tool.run("export").output == before)
    }

    @Test func aLimitAppliesToTheMovedRule() throws {
        let tool = try Tool()
        let added = try tool.run("add Gym --start 2014-09-01 --repeat FREQ=WEEKLY;BYDAY=MO --json").object()
        let id = try #require(added["id"] as? String)

        try tool.run("edit \(id) --scope all --start 2014-09-02 --count 2")
        #expect(try tool.starts() == ["2014-09-02", "2014-09-09"])
    }

    @Test func aSplitNamesTheNewSeries() throws {
        let tool = try Tool.withWork()
        let line = "edit \(Self.standUp) --scope following --on 2014-09-16 --start 11:00"

        let edited = try tool.run(line + " --json").object()
        #expect(edited["end"] as? String == "2014-09-16T11:15:00+02:00")
        #expect(try tool.run("list 2014-09-16 --json").column("id") == [edited["id"] as? String])

        try tool.run("undo")
        let text = try tool.run(line).output
        let ids = try tool.run("list 2014-09-16 --json").column("id").compactMap(\.self)
        try #require(ids.count == 1)
        #expect(text.contains(ids[0]))
    }

    @Test func aCalendarNarrowsAUID() throws {
        let tool = try Tool.withWork()
        try tool.run("import work.ics --calendar copy")

        #expect(try tool.run("delete fair@example.org").status == 1)
        #expect(try tool.run("delete fair@example.org --calendar copy --json").object()["deleted"] as? Int == 1)
        #expect(try tool.run("list 2014-09-10 --json").column("calendar") == ["work"])
    }

    @Test func hostileTextStaysText() throws {
        let text = "a;b\nEND:VEVENT\nBEGIN:VEVENT\nUID:x"
        let tool = try Tool()
        let added = try tool.run(["add", text, "--start", "friday", "--url", "https://example.org/" + text, "--json"])
        let uid = try #require(added.object()["uid"] as? String)

        let export = try tool.run("export").output
        let eventEnds = export.components(separatedBy: "\r\n").filter { $0 == "END:VEVENT" }
        #expect(eventEnds.count == 1)

        let other = try Tool()
        #expect(try other.run("import -", input: export).status == 0)

        let info = try other.run(["info", uid, "--json"]).object()
        let url = try #require(info["url"] as? String)
        #expect(info["summary"] as? String == text)
        #expect(url.hasSuffix("UID:x"))
    }

    @Test func infoShowsTheRuleAndAlarms() throws {
        let tool = try Tool.withWork()
        try tool.run("edit \(Self.standUp) --scope all --alarm 15m --alarm 1h")

        let info = try tool.run("info \(Self.standUp) --json --now 2015-01-01").object()
        #expect(info["start"] as? String == "2014-09-16T09:00:00+02:00")
        #expect(info["rule"] as? String == "FREQ=WEEKLY;COUNT=3")
        #expect(info["sequence"] as? Int == 1)

        let alarms = try #require(info["alarms"] as? [[String: Any]])
        #expect(alarms.map { $0["seconds"] as? Int } == [-900, -3600])
        #expect(try tool.run("info \(Self.standUp) --on 2014-09-09").output.contains("15m before the start"))

        try tool.run("edit \(Self.standUp) --scope all --alarm none")
        #expect(try !tool.run("export").output.contains("VALARM"))
    }

    @Test func undoTakesBackARemovedCalendarAndAnImport() throws {
        let tool = try Tool.withWork()
        let before = try tool.run("export").output

        try tool.run("calendars remove work")
        try tool.run("undo")
        #expect(try tool.run("export").output == before)

        #expect(try tool.run("undo --json").object()["undone"] as? String == "the import of work.ics")
        #expect(try tool.starts() == [])

        #expect(try tool.run("undo").status == 1)
    }
}

extension Tool {
    fileprivate func starts() throws -> [String] {
        try run("list 2014 --json").column("start").compactMap(\.self)
    }
}

extension String {
    /// The `02T09` of `2014-09-02T09:00:00+02:00`, or the `02` of a day.
    fileprivate var dayAndHour: String { String(dropFirst("2014-09-".count).prefix("02T09".count)) }
}

struct HistoryTests {
    @Test func historyFollowsUndoAndRedo() throws {
        let tool = try Tool.withWork()
        try tool.run("add Call --start 9:00 --now 2014-09-02T08:30")
        #expect(
            try tool.run("history").output
                == "2014-09-02 08:30  adding \"Call\"\n2014-09-02 08:00  the import of work.ics\n")

        try tool.run("undo")
        #expect(try tool.run("history --json").column("at") == ["2014-09-02T08:00:00+02:00"])
        #expect(try tool.run("redo --json").object()["redone"] as? String == "adding \"Call\"")
        #expect(try tool.run("redo").status == 1)
    }
}
