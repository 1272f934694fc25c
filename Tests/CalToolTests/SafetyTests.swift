import Foundation
import Testing

/// A mistyped path destroys nothing.
struct OverwritingTests {
    @Test(arguments: [
        "backup work.ics", "backup notes.txt", "backup other.db",
        "export --output copy.db", "export --output other.db", "export --file work.ics --output copy.db",
        "show --svg copy.db", "stats --svg other.db", "show --svg work.ics",
        "export --store typo.db --output work.ics", "export --store empty --output work.ics",
    ])
    func aFileOfAnotherKindStays(line: String) throws {
        let tool = try Tool.withWork()
        try tool.run("backup copy.db")
        try tool.write(Calendars.work, to: "work.ics")
        try tool.write("Shopping list", to: "notes.txt")
        try tool.write("", to: "empty")
        try tool.write("", to: "other.db")
        try Database(tool.path("other.db")).run("CREATE TABLE recipe (name)")

        let target = try #require(line.words.last)
        let before = try tool.bytes(target)
        let outcome = try tool.run(line)

        #expect(outcome.status == 1)
        #expect(outcome.errors.contains(line == "show --svg work.ics" ? "ends in .svg" : "left untouched"))
        #expect(try tool.bytes(target) == before)
    }

    @Test func aBackupReplacesAnOlderOne() throws {
        let tool = try Tool.withWork()
        try tool.run("backup copy.db")
        try tool.run("add Lunch --start today")

        #expect(try tool.run("backup copy.db").status == 0)
        #expect(try tool.exported("copy.db") == tool.exported())
    }

    @Test(arguments: ["export", "export --output new.ics", "export --vdir folder"])
    func anExportOfAMissingStoreIsEmptyAndSaysSo(line: String) throws {
        let tool = try Tool()
        for _ in 0..<2 {
            let outcome = try tool.run(line)
            #expect(outcome.status == 0)
            #expect(
                outcome.errors == "cal-tool: there is no store at \(tool.path("store.db")), so the export is empty\n")
        }
        #expect(!tool.exists("store.db"))
    }

    @Test(arguments: [("data", ".local/share"), ("$HOME/data", "data")])
    func onlyAnAbsoluteDataFolderCounts(setting: String, folder: String) throws {
        let tool = try Tool()
        tool.environment["CAL_TOOL_STORE"] = nil

        #expect(try tool.shell("XDG_DATA_HOME=\(setting) \"$0\" add Lunch --start today").status == 0)
        #expect(tool.exists("\(folder)/cal-tool/calendar.db"))
    }
}

/// Status 1 means that nothing has changed.
struct LateFailureTests {
    @Test(arguments: [
        "add Lunch --start today", "edit fair@example.org --title Market --json", "delete fair@example.org", "undo",
        "import many.ics", "calendars rename work office",
    ])
    func aChangeWhoseReportIsLostSaysThatItWasMade(line: String) throws {
        let tool = try Tool.withWork()
        try tool.write(Calendars.many(2, named: "many"), to: "many.ics")
        let before = try tool.exported()

        let outcome = try tool.shell("\"$0\" \(line) >/dev/full")
        #expect(outcome.status == 3)
        #expect(outcome.errors.contains("standard output: cannot write"))
        #expect(outcome.errors.contains("the change was made"))
        #expect(try tool.exported() != before)
    }

    @Test(arguments: ["backup out", "export --json --output out", "export --json --vdir out", "show --svg out"])
    func soDoesAFileThatWasWritten(line: String) throws {
        let tool = try Tool.withWork()

        let outcome = try tool.shell("\"$0\" \(line) >/dev/full")
        #expect(outcome.status == 3)
        #expect(outcome.errors.contains("the change was made"))
        #expect(tool.exists("out"))
    }

    @Test(arguments: ["add Lunch --start today --dry-run", "import work.ics", "list"])
    func withNoChangeItIsAFailure(line: String) throws {
        let tool = try Tool.withWork()
        try tool.write(Calendars.work, to: "work.ics")

        let outcome = try tool.shell("\"$0\" \(line) >/dev/full")
        #expect(outcome.status == 1)
        #expect(outcome.errorLines.count == 1)
    }
}
