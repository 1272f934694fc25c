import Foundation
import Testing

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
