import Foundation
import Testing

/// What edits do to a series with exceptions, and what they say. It is Wednesday, 6 March 2030.
struct ChangeTests {
    private let tool: Tool

    /// Tuesdays at 14:00 from 19 February to 2 April. That of 5 March is a review on the 6th, and the 12th is deleted.
    init() throws {
        tool = try Tool()
        tool.environment["TZ"] = "UTC"
        tool.environment["CAL_TOOL_NOW"] = "2030-03-06T08:00"
        try load("UID:talk\nSUMMARY:Talk\nDTSTART:20300219T140000Z\nDURATION:PT1H\nRRULE:FREQ=WEEKLY;COUNT=7")
        try tool.run("edit talk --scope this --on 2030-03-05 --start 2030-03-06T16:00 --title Review")
        try tool.run("delete talk --scope this --on 2030-03-12")
    }

    @Test func aBareWeekdayIsInTheWeekOfTheOccurrence() throws {
        let outcome = try tool.run(["edit", "talk", "--scope", "all", "--start", "thursday 15:00"])

        #expect(outcome.output.contains("14:00") && outcome.output.contains("15:00"))
        #expect(try starts(of: "Talk") == ["02-21T15", "02-28T15", "03-21T15", "03-28T15", "04-04T15"])
        #expect(try starts(of: "Review").count == 1)
    }

    @Test func aNewRuleCarriesTheExceptionsOver() throws {
        try tool.run(["edit", "talk", "--scope", "all", "--repeat", "every thursday", "--until", "2030-04-05"])

        #expect(try starts(of: "Talk") == ["02-21T14", "02-28T14", "03-21T14", "03-28T14", "04-04T14"])
        #expect(try starts(of: "Review") == ["03-06T16"])
    }

    @Test(arguments: ["--repeat monthly", "--count 2", "--shift 8d", "--start 2030-03-07"])
    func whatWouldLoseAnExceptionOrMoveThePastNeedsForce(options: String) throws {
        let before = try tool.exported()

        let refused = try tool.run("edit talk --scope all \(options)")
        #expect(refused.status == 1 && refused.errors.contains("--force"))
        #expect(try tool.exported() == before)

        #expect(try tool.run("edit talk --scope all \(options) --force").status == 0)
        #expect(try tool.exported() != before)
    }

    @Test func theLaterHalfMayNotOvertakeTheEarlier() throws {
        #expect(try tool.run("edit talk --scope following --on 2030-03-26 --start 2030-02-20").status == 1)
    }

    @Test(arguments: [
        "add Lunch --start tomorrow", "edit talk --scope all --title Chat", "delete talk --scope all", "move talk Work",
        "todo add Taxes", "calendars rename default Home", "undo",
    ])
    func aDryRunSavesNothing(line: String) throws {
        let before = try tool.exported() + tool.run("calendars").output

        let outcome = try tool.run("\(line) --dry-run")

        #expect(outcome.status == 0 && !outcome.output.isEmpty)
        #expect(try tool.exported() + tool.run("calendars").output == before)
    }

    @Test func severalDaysAreDeletedInOneStep() throws {
        let before = try starts(of: "Talk")

        try tool.run("delete talk --scope this --on 2030-03-18/2030-03-29")
        #expect(try starts(of: "Talk") == ["02-19T14", "02-26T14", "04-02T14"])

        try tool.run("undo")
        #expect(try starts(of: "Talk") == before)
    }

    @Test func aFlightKeepsBothZones() throws {
        try load("UID:fly\nDTSTART;TZID=Europe/Oslo:20300401T100000\nDTEND;TZID=Asia/Tokyo:20300402T060000")

        try tool.run("edit fly --shift 1d")

        #expect(try tool.exported().contains("DTEND;TZID=Asia/Tokyo:20300403T060000"))
    }

    @Test func aCalendarsNameMayDifferInCaseAndASettingFollowsItsRenaming() throws {
        try tool.run("calendars create Work")
        try tool.run("config calendar Work")
        try tool.run("move talk work")
        try tool.run("calendars rename work Office")
        try tool.run("add Lunch --start tomorrow")

        #expect(try Set(tool.run("list 2030 --json").column("calendar")) == ["Office"])
    }

    @Test func whatIsDeletedWaitsInTheTrash() throws {
        let before = try starts(of: "Talk")
        try tool.run("delete talk --scope all")
        #expect(try tool.run("trash --json").column("by") == ["you"])

        try tool.run("trash restore talk")
        #expect(try starts(of: "Talk") == before)
        #expect(try tool.run("trash --json").rows().isEmpty)
    }

    @Test func emptyingTheTrashErasesTheTextFromTheFile() throws {
        try tool.run("delete talk --scope all")
        try tool.run("trash empty")

        #expect(try tool.bytes("store.db").firstRange(of: Data("Review".utf8)) == nil)
        #expect(try tool.run("undo").status == 1)
    }

    @Test func aLaterVersionOfAFileIsMergedWithOwnEdits() throws {
        try load("UID:fair\nSUMMARY:Fair\nLOCATION:Hall\nDTSTART:20300501T090000Z")
        try tool.run("edit fair --description Tickets --location Field")

        let outcome = try load("UID:fair\nSEQUENCE:1\nSUMMARY:Fair\nLOCATION:Park\nDTSTART:20300502T090000Z")

        let found = try tool.run("list 2030-05-02 --json")
        #expect(try found.column("description") + found.column("location") == ["Tickets", "Park"])
        #expect((outcome.output + outcome.errors).contains("Fair"))
    }

    @Test func aColleaguesBusyTimeAndThePastAreNotFree() throws {
        let busy = "BEGIN:VFREEBUSY\nUID:b\nFREEBUSY:20300306T120000Z/PT1H\nEND:VFREEBUSY"
        try tool.write("BEGIN:VCALENDAR\nMETHOD:REPLY\n\(busy)\nEND:VCALENDAR\n", to: "bo.ics")

        let free = try tool.run("free today --file bo.ics --now 2030-03-06T10:30 --json")

        #expect(try free.column("start").map { $0?.dropFirst(11).prefix(5) } == ["10:30", "13:00"])
        #expect(try tool.run("free today --file bo.ics --store store.db").status == 2)
    }

    @Test func aReminderWhoseCommandFailsIsDeliveredByTheNextRun() throws {
        try tool.run("add Call --start 8:05 --alarm 10m")

        #expect(try tool.run("remind --once --exec false").status == 3)
        #expect(try tool.run("remind --once").output.contains("Call"))
        #expect(try tool.run("remind --once").output.isEmpty)
    }

    @Test func aVdirKeepsAFileThatIsNewer() throws {
        try tool.run("export --vdir out")
        let name = try "out/" + #require(FileManager.default.contentsOfDirectory(atPath: tool.path("out")).first)
        let newer = try tool.read(name).replacing(/SEQUENCE:\d+/, with: "SEQUENCE:99")
        try tool.write(newer, to: name)

        #expect(try tool.run("export --vdir out").status == 3)
        #expect(try tool.read(name) == newer)
    }

    @discardableResult
    private func load(_ event: String) throws -> Tool.Outcome {
        try tool.run("import -", input: "BEGIN:VCALENDAR\nBEGIN:VEVENT\n\(event)\nEND:VEVENT\nEND:VCALENDAR\n")
    }

    /// Such as `02-19T14`.
    private func starts(of title: String) throws -> [Substring] {
        let rows = try tool.run("list 2030 --json").rows().filter { $0["summary"] as? String == title }
        return rows.compactMap { ($0["start"] as? String)?.dropFirst(5).prefix(8) }
    }
}
