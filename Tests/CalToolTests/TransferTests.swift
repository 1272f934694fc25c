import Foundation
import Testing

struct TransferTests {
    @Test func anExportImportsAgainAsUnchanged() throws {
        let tool = try Tool()
        #expect(try tool.run("import - --json", input: Calendars.work).object()["added"] as? Int == 2)
        #expect(try tool.run("show").output.contains("Book fair"))

        #expect(try tool.run("export --output out.ics").status == 0)
        #expect(try tool.run("export").output == tool.read("out.ics"))

        #expect(try tool.run("import out.ics").output == "Imported into \"work\": 0 added, 0 updated, 2 unchanged.\n")
    }

    @Test func aCopyUnderAnotherUIDGetsTheAdviceToReplace() throws {
        let copy = Calendars.work.replacing("UID:standup", with: "UID:copy")
        let outcome = try Tool.withWork().run("import - --json", input: copy)
        let warning = try #require((try outcome.object()["warnings"] as? [[String: Any]])?.first)

        #expect(outcome.errors.hasSuffix("import it with --replace\n"))
        #expect((warning["message"] as? String)?.hasSuffix("import it with --replace") == true)
    }

    @Test func aDryRunStoresNothing() throws {
        let tool = try Tool()
        #expect(try tool.run("import - --dry-run", input: Calendars.work).output.hasPrefix("Would import"))
        #expect(try tool.run("calendars --json").output == "[]\n")
    }

    @Test func exportChoosesByDateAndByID() throws {
        let tool = try Tool.withWork()
        for line in ["export --from 2014-09-12", "export standup@example.org"] {
            let exported = try tool.run(line).output.split(separator: "\r\n")
            let summaries = exported.filter { $0.hasPrefix("SUMMARY") }
            #expect(summaries == ["SUMMARY:Stand-up"])
        }
    }

    @Test func exportLeavesTheStoreAlone() throws {
        let tool = try Tool.withWork()
        let outcome = try tool.run("export --output ./store.db")

        #expect(outcome.status == 1)
        #expect(outcome.errors.contains("is the store itself"))
        #expect(try tool.run("calendars --json").column("name") == ["work"])
    }

    @Test func warningsAreSummedUpInTextAndListedInJSON() throws {
        let tool = try Tool()
        let unreadableEvents = (1...8).map { "UID:\($0)\nDTSTART:soon" }
        try tool.write(Calendars.file(events: unreadableEvents), to: "bad.ics")

        let text = try tool.run("import bad.ics")
        #expect(text.status == 3)
        #expect(text.errorLines.count == 6)
        #expect(text.errorLines.last?.contains("3 more warnings about unreadable starts") == true)

        let json = try tool.run("check bad.ics --json")
        let warnings = try #require(json.object()["warnings"] as? [Any])
        #expect(json.status == 3)
        #expect(warnings.count == 8)
    }

    @Test func aWarningAloneFailsOnlyCheck() throws {
        let tool = try Tool()
        let file = Calendars.file(events: ["UID:a\nDTSTART;TZID=Nowhere:20140902T090000"])

        #expect(try tool.run("import -", input: file).status == 0)
        #expect(try tool.run("check -", input: file).status == 3)
        #expect(try tool.run("check -", input: Calendars.work).output == "2 events, nothing wrong.\n")
    }

    @Test func aStrictCheckFindsWhatOnlyBreaksTheStandard() throws {
        let tool = try Tool()
        let event = "BEGIN:VEVENT\nUID:a\nDTSTART:20140902\nEND:VEVENT"
        let file = "BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:test\n\(event)\nEND:VCALENDAR\n"
        #expect(try tool.run("check -", input: file).status == 0)

        let strict = try tool.run("check --strict -", input: file)
        #expect(strict.status == 3)
        #expect(strict.output == "1 event, 1 warning.\n")
        #expect(strict.errors.contains("stdin:4: VEVENT has no DTSTAMP, which RFC 5545 requires; add one"))
        #expect(try tool.run("check --strict").status == 2)
    }

    @Test func calendarsAreRenamedColouredAndRemoved() throws {
        let tool = try Tool.withWork()

        try tool.run("calendars rename work office")
        try tool.run("calendars color office teal")
        let listed = try tool.run("calendars --json").output
        let row = ##"{"color":"#008080","eventCount":2,"name":"office","pending":0,"readOnly":false,"remote":null}"##
        #expect(listed == "[\n\(row)\n]\n")

        #expect(try tool.run("calendars remove office").output == "Removed \"office\" with 2 items.\n")
        #expect(try tool.run("list --json").output == "[]\n")
    }
}
