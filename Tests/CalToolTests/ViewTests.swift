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
