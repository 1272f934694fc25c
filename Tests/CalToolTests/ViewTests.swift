import Foundation
import Testing

struct ViewTests {
    let tool: Tool

    init() throws {
        tool = try Tool.withWork()
    }

    @Test func gridMarksTodayTheSelectionAndBusyDaysWithoutColour() throws {
        let shown = try tool.run("show --select 2014-09-20 --week-numbers --first-weekday mon --rows six --no-agenda")
        #expect(
            shown.output == """
                         September 2014
                Wk │ Mo  Tu  We  Th  Fr  Sa  Su
                36 │  1 [ 2]• 3   4   5   6   7
                37 │  8   9• 10• 11• 12  13  14
                38 │ 15  16• 17  18  19 (20) 21
                39 │ 22  23  24  25  26  27  28
                40 │ 29  30   1   2   3   4   5
                41 │  6   7   8   9  10  11  12

                """)
    }

    @Test func severalMonthsAreAnArrayOfGrids() throws {
        #expect(try tool.run("show 2014-12 --months 2 --json").column("title") == ["December 2014", "January 2015"])
        #expect(try tool.run("show 2014 --json").rows().count == 12)
        #expect(try tool.run("show 2014 --system hebrew --json").rows().count == 13)
        #expect(try tool.run("show 2014-09-26 --system hebrew --json").object()["firstDay"] as? String == "2014-09-25")
    }

    @Test func dayHasSectionsAndWeekHasSevenDays() throws {
        let lines = try tool.run("day 2014-09-11").output.split(separator: "\n")
        #expect(lines.prefix(2) == ["Thursday 11 September 2014", "All day"])
        #expect(lines.last?.hasSuffix("all day     Book fair (2/2) @ Hall 3") == true)

        let days = try tool.run("week 2014-09-10 --json").rows()
        let sectionCounts = try days.map { day in try #require(day["sections"] as? [Any]).count }
        #expect(days.first?["date"] as? String == "2014-09-07")
        #expect(sectionCounts == [0, 0, 1, 1, 1, 0, 0])
    }

    @Test func weekPutsOverlapsSideBySideAndLongEventsOnTop() throws {
        try tool.run("add Gym --start 2014-09-09T09:00")

        let lines = try tool.run("week 2014-09-10").output.split(separator: "\n")
        #expect(lines.contains("      │        │        │                  │Book fair━━━━━━━━│        │"))
        #expect(lines.contains("09:00 │        │        │┏Gym     ┏Stand-up│        │        │        │"))
    }

    @Test func statsCountBusyMinutesAndDrawThem() throws {
        let days = try tool.run("stats 2014-09 --json --svg busy.svg").rows()
        let busyMinutes = days.compactMap { $0["busyMinutes"] as? Int }
        #expect(busyMinutes.filter { $0 > 0 } == [15, 15, 15])

        #expect(try tool.read("busy.svg").contains("<title>Busy hours, September 2014</title>"))
        #expect(try tool.run("stats").output.hasSuffix("0h 45m busy on 3 of 30 days.\n"))
    }

    @Test func monthIsDrawnOnTheLocalesPaper() throws {
        #expect(try tool.run("show --svg month.svg --locale en_US").output == "Wrote month.svg.\n")
        #expect(try tool.read("month.svg").contains("width=\"792pt\" height=\"612pt\""))
        #expect(try tool.read("month.svg").contains(">Book fair</text>"))

        #expect(try tool.run("show --svg store.db").status == 1)
        #expect(try tool.run("show --theme dark").status == 2)
    }
}

struct QuestionCommandTests {
    private static let lunch: String = """
        UID:lunch
        SUMMARY:Café Olé 100%
        DTSTART;TZID=Europe/Berlin:20140909T091000
        DURATION:PT50M
        BEGIN:VALARM
        ACTION:DISPLAY
        TRIGGER;RELATED=END:-P5D
        REPEAT:1
        DURATION:PT5M
        END:VALARM
        """

    @Test(arguments: ["", " --file work.ics --file home.ics"])
    func storeAndFilesAnswerAlike(source: String) throws {
        let tool = try Tool.withWork()
        try tool.write(Calendars.file(events: [Self.lunch]), to: "home.ics")
        try tool.run("import home.ics")
        func ask(_ line: String) throws -> Tool.Outcome {
            try tool.run(line + " --json" + source)
        }

        #expect(try ask("search cafe ole").column("uid") == ["lunch"])
        #expect(try ask("search %").column("uid") == ["lunch"])
        #expect(try ask("search STAND --now 2014-09-03").column("start") == ["2014-09-09T09:00:00+02:00"])
        #expect(try ask("search stand --now 2015-01-01").column("start") == ["2014-09-16T09:00:00+02:00"])

        let free = try ask("free 2014-09-09 --hours 08:30-17:00 --duration 1h")
        #expect(try free.column("start") == ["2014-09-09T10:00:00+02:00"])
        #expect(try free.column("end") == ["2014-09-09T17:00:00+02:00"])

        let pairs = try ask("conflicts 2014-09").rows()
        let second = try #require(pairs.first?["second"] as? [String: Any])
        #expect(pairs.count == 1)
        #expect(second["uid"] as? String == "lunch")

        let alarms = try ask("alarms 2014-09-04")
        #expect(try alarms.column("at") == ["2014-09-04T10:00:00+02:00", "2014-09-04T10:05:00+02:00"])
    }

    @Test func textAndWrongUsage() throws {
        let tool = try Tool.withWork()
        #expect(try tool.run("free today --hours 9-12").output.contains("09:15-12:00  2h 45m"))
        #expect(try tool.run("conflicts today").output == "No conflicts on 2014-09-02.\n")
        #expect(try tool.run("alarms today").output == "No reminders on 2014-09-02.\n")

        #expect(try tool.run(["search", " "]).status == 2)
        #expect(try tool.run("free --hours 9").status == 2)
    }
}
