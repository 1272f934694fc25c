import Foundation
import Testing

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
        "add X --start today --calendar Work": "if you meant \"work\"",
        "import work.ics --calendar wrok": "if you meant \"work\"",
        "edit fair@example.org --start +30m": "+30min",
    ])
    func aSlipGetsAWarning(line: String, remedy: String) throws {
        let outcome = try Tool.withWork().run(line)
        #expect(outcome.status == 0)
        #expect(outcome.errors.contains(remedy))
    }
}
