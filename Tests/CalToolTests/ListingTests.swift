import Foundation
import TestSupport
import Testing

@testable import cal_tool

struct LongAnswerTests {
    private let tool: Tool

    init() throws {
        tool = try Tool()
        let daily = "UID:a\nSUMMARY:Say \"hi\" \u{202E}é…\nDTSTART:20140902T090000Z\nRRULE:FREQ=DAILY"
        let weekly = "UID:b\nSUMMARY:Trip\nDTSTART;VALUE=DATE:20140903\nDURATION:P2D\nRRULE:FREQ=WEEKLY"
        try tool.write(Fixtures.calendar(daily, weekly), to: "long.ics")
        try tool.run("import long.ics")
    }

    @Test func everyFormHasAllOccurrencesInOrder() throws {
        let list = "list --from 2014-09-01 --to 2030-12-31"

        let starts = try tool.run(list + " --json").column("start").compactMap(\.self)
        let formatted = try tool.run(list + " --format {start}").output.split(separator: "\n").map(String.init)
        let rows = try tool.run(list).output.split(separator: "\n").filter { $0.hasPrefix("  ") }

        #expect(starts.count == 5965 + 852)
        #expect(starts == starts.sorted() && starts == formatted && rows.count == starts.count)
    }

    @Test func aListWritesAnOccurrenceAsOtherCommandsDo() throws {
        let listed = try tool.run("list --from now --to +7d --limit 4 --json").output

        #expect(try listed == tool.run("next 4 --all-day --json").output)
        #expect(listed.contains(#""Say \"hi\" \u202eé…""#))
    }

    @Test(arguments: ["Choir", "<time>", #"",\"end":"<time>"#])
    func eachRowOfASeriesHasItsOwnTimesAndText(title: String) throws {
        let main = "UID:c\nSUMMARY:\(title)\nDTSTART:20140902T170000Z\nDURATION:PT1H\nRRULE:FREQ=DAILY;COUNT=3"
        let moved = "UID:c\nSUMMARY:Concert\nRECURRENCE-ID:20140903T170000Z\nDTSTART:20140903T180000Z"
        try tool.write(Fixtures.calendar(main, moved), to: "choir.ics")

        let listed = try tool.run("list --file choir.ics --json")

        #expect(try listed.output == tool.run("next 3 --file choir.ics --json").output)
        #expect(try listed.column("summary")[1] == "Concert")
        #expect(try listed.column("end")[2] == "2014-09-04T20:00:00+02:00")
    }

    @Test func aReaderThatLeavesEndsTheListBeforeItIsCutShort() throws {
        let outcome = try tool.shell(#"("$0" list --from 2014-09-01 --to 2999-12-31; echo $? >&2) | head -1"#)

        #expect(outcome.output.hasPrefix("Tuesday 2 September 2014"))
        #expect(outcome.errors == "0\n")
    }
}

struct StatusBarTests {
    @Test(arguments: [
        ("next", "09:00 Stand-up (in 1h)\n"),
        ("next --now 2014-09-02T09:14", "09:00 Stand-up (now)\n"),
        ("next --now 2014-09-02T09:15", "2014-09-09 09:00 Stand-up (in 6d 23h)\n"),
        ("next --within 59m", ""),
        ("next --within 1h", "09:00 Stand-up (in 1h)\n"),
        ("next 5 --now 2014-09-08T09:00", "Tue 09:00 Stand-up (in 1d)\n"),
        ("next 5 --all-day --now 2014-09-09T08:35", "09:00 Stand-up (in 25m)\nWed all day Book fair (in 15h 25m)\n"),
        ("next --json --now 2015-01-01", "[]\n"),
        (
            "list 2014-09-10 --format {date}|{time}|{location}|{description}|{allDay}",
            "2014-09-10|all day|Hall 3||true\n"
        ),
        ("list today --now 2014-09-02T11:15 --format {{{until}}}", "{2h ago}\n"),
        ("search fair --format {summary}:{end}", "Book fair:2014-09-12\n"),
    ])
    func lines(line: String, output: String) throws {
        #expect(try Tool.withWork().run(line).output == output)
    }

    @Test func aRowIsOneLineAndItsTextIsNoTemplate() throws {
        let tool = try Tool()
        try tool.run(["add", "{id}", "--start", "9:00", "--description", "one\ntwo\u{2028}three"])

        #expect(try tool.run("next --format {summary}/{description}").output == "{id}/one two three\n")
    }

    @Test(arguments: [
        "next --format {title}", "list --format {id", "list --format }", "next --format x --json", "next x",
    ])
    func mistakesAreUsageErrorsEvenWithoutRows(line: String) throws {
        #expect(try Tool().run(line).status == 2)
    }

    @Test func toDosHaveTheirOwnFields() throws {
        let tool = try Tool()
        try tool.run("todo add Rent --due tomorrow --priority high")
        try tool.run("todo add Someday")

        let lines = try tool.run("todo --format {summary}|{priority}|{date}|{until}").output
        #expect(lines == "Rent|1|2014-09-03|in 16h\nSomeday|||\n")
        #expect(try tool.run("todo --format {organizer}").status == 2)

        let row = try #require(try tool.run("todo --json").rows().first)
        #expect(Set(row.keys) == Set(ToDoJSON.fields.map(\.key)))
    }

    @Test func everyFieldOfAnOccurrenceHasAName() throws {
        let row = try #require(try Tool.withWork().run("next --json").rows().first)
        #expect(Set(row.keys) == Set(OccurrenceJSON.fields.map(\.key)))
    }
}
