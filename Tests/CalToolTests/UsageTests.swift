import Foundation
import Testing

struct UsageTests {
    static let mistakes: [(String, Int32, String)] = [
        ("improt a.ics", 2, "did you mean import?"),
        ("list --form today", 2, "did you mean --from?"),
        ("show --limit 3", 2, "belongs to list"),
        ("list --from --to today", 2, "--from needs a value"),
        ("list --json=yes", 2, "--json takes no value"),
        ("list --limit many", 2, "whole number"),
        ("list --from 2014-09-05 --to 2014-09-01", 2, "is before the first"),
        ("show 2014-13", 2, "2014-13"),
        ("show 03/04/2014", 2, "April"),
        ("--tz Europe/Berln", 2, "did you mean Europe/Berlin?"),
        ("--locale qq_QQ", 2, "unknown locale"),
        ("--color sometimes", 2, "auto, always or never"),
        ("--first-weekday noday", 2, "--first-weekday"),
        ("import", 2, "import needs PATH"),
        ("import a.ics --file b.ics", 2, "cal-tool import"),
        ("calendars renam a b", 2, "did you mean rename?"),
        ("connect ./Work --calendar Work", 2, "--only"),
        ("sync --file a.ics", 2, "leave out --file"),
        ("remotes remove", 2, "remove NAME"),
        ("calendars list --remote home", 2, "calendars create"),
        ("sync nowhere", 1, "nowhere"),
        ("import missing.ics", 1, "missing.ics: cannot read"),
        ("import -- --json", 1, "--json: cannot read"),
        ("import https://example.invalid/a.ics", 1, "curl URL | cal-tool import -"),
        ("import -", 1, "stdin:"),
    ]

    @Test(arguments: mistakes)
    func aMistakeGetsOneLine(line: String, status: Int32, advice: String) throws {
        let tool = try Tool()
        let outcome = try tool.run(line, input: "<html></html>")

        #expect(outcome.status == status)
        #expect(outcome.output == "")
        #expect(outcome.errorLines.count == 1)
        #expect(outcome.errors.contains(advice))
        #expect(!tool.exists("store.db"))
    }

    @Test func anUnreadableZoneVariableIsNamed() throws {
        let tool = try Tool()
        tool.environment["TZ"] = "Nowhere/Land"

        let outcome = try tool.run("list")
        #expect(outcome.status == 2)
        #expect(outcome.errors.hasPrefix("cal-tool: TZ: unknown time zone"))

        #expect(try tool.run("list --tz UTC").status == 0)
    }

    @Test func helpAndVersion() throws {
        let tool = try Tool()
        #expect(try tool.run("--version").output == "cal-tool 0.3.0\n")
        #expect(try tool.run("--help").output.contains("--first-weekday DAY"))

        let page = try tool.run("help import").output
        #expect(page.contains("Usage: cal-tool import PATH…"))
        #expect(try tool.run("import --help").output == page)
    }
}
