import Foundation
import TestSupport
import Testing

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

    @Test func aReaderThatLeavesEndsTheListBeforeItIsCutShort() throws {
        let outcome = try tool.shell(#"("$0" list --from 2014-09-01 --to 2999-12-31; echo $? >&2) | head -1"#)

        #expect(outcome.output.hasPrefix("Tuesday 2 September 2014"))
        #expect(outcome.errors == "0\n")
    }
}
