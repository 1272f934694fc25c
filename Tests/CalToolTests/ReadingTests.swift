import Foundation
import Testing

struct ReadingTests {
    @Test func showWithoutAStoreSaysHowToImport() throws {
        let tool = try Tool()
        let outcome = try tool.run("")

        #expect(outcome.status == 0)
        #expect(outcome.output.contains("September 2014"))
        #expect(outcome.errors.contains("cal-tool import"))
        #expect(!tool.exists("store.db"))
    }

    @Test func gridAsJSON() throws {
        let grid = try Tool.withWork().run("--json 2014-09").object()
        #expect(grid["title"] as? String == "September 2014")
        #expect(grid["dayCount"] as? Int == 30)
        #expect(grid["weekdays"] as? [String] == ["Su", "Mo", "Tu", "We", "Th", "Fr", "Sa"])

        let weeks = try #require(grid["weeks"] as? [[String: Any]])
        let days = try weeks.flatMap { week in try #require(week["days"] as? [[String: Any]]) }
        #expect(days.first?["date"] as? String == "2014-08-31")

        let todays = days.filter { $0["today"] as? Bool == true }
        #expect(todays.map { $0["day"] as? Int } == [2])

        let busyDays = days.filter { $0["eventCount"] as? Int == 1 }
        #expect(busyDays.map { $0["day"] as? Int } == [2, 9, 10, 11, 16])
    }

    @Test func occurrencesAsJSON() throws {
        let tool = try Tool.withWork()
        let outcome = try tool.run("list 2014-09 --json --limit=3")

        let starts = try outcome.column("start")
        #expect(starts == ["2014-09-02T09:00:00+02:00", "2014-09-09T09:00:00+02:00", "2014-09-10"])
        #expect(try outcome.column("end").last == "2014-09-12")
        #expect(try outcome.column("location") == [nil, nil, "Hall 3"])
        #expect(try outcome.rows().first?["description"] is NSNull)

        let fromFile = try tool.run("list 2014-09 --json --limit=3 --file -", input: Calendars.work)
        #expect(fromFile.output == outcome.output)
    }

    @Test(arguments: [("", 1), ("--from +1d", 1), ("--from -2w --to +2w", 4), ("-2w", 0), ("sep 2014", 4)])
    func daysAreChosen(words: String, count: Int) throws {
        #expect(try Tool.withWork().run("list --json " + words).rows().count == count)
    }

    @Test func anUnknownCalendarGetsTheNearest() throws {
        let outcome = try Tool.withWork().run("list --calendar wrok")
        #expect(outcome.status == 1)
        #expect(outcome.errors == "cal-tool: no calendar is named \"wrok\"; did you mean work?\n")
    }

    @Test func anEndlessSeriesIsCutShortAndNamed() throws {
        let file = Calendars.file(events: ["UID:t\nSUMMARY:Tick\nDTSTART:20140901T000000Z\nRRULE:FREQ=SECONDLY"])
        let outcome = try Tool().run("show --json --file -", input: file)

        #expect(outcome.status == 3)
        #expect(outcome.errors.contains("\"Tick\""))
    }

    @Test func aClosedPipeEndsQuietly() throws {
        let file = Calendars.file(events: ["UID:t\nSUMMARY:Tick\nDTSTART:20140901T000000Z\nRRULE:FREQ=MINUTELY"])
        let outcome = try Tool().shell("{ \"$0\" list --json --file -; echo $? >&2; } | head -n 1", input: file)

        #expect(outcome.output == "[\n")
        #expect(outcome.errors == "0\n")
    }

    @Test(arguments: ["show", "list", "list --json", "calendars", "calendars --json"])
    func controlCharactersNeverReachTheTerminal(line: String) throws {
        let text = "Odd\u{1B}[1m\u{7F}\u{9B}"
        let file = Calendars.file(named: text, events: ["UID:a\nSUMMARY:\(text)\nDTSTART:20140902T100000Z"])
        let outcome = try Tool().run(line + " --file -", input: file)
        #expect(outcome.output.contains("Odd"))

        let printed = Set((outcome.output + outcome.errors).unicodeScalars)
        #expect(printed.isDisjoint(with: ["\u{1B}", "\u{7F}", "\u{9B}"]))
    }

    @Test func jsonEscapesSurviveReading() throws {
        let file = Calendars.file(events: ["UID:a\nSUMMARY:\"é\\\\\u{9B}\\n🎂\nDTSTART:20140902T100000Z"])
        #expect(try Tool().run("list --json --file -", input: file).column("summary") == ["\"é\\\u{9B}\n🎂"])
    }
}
