import Foundation
import TestSupport
import Testing

/// Subtasks, filters, CSV, birthdays and completion. Today is 2 September 2014.
struct DailyUseTests {
    private let tool: Tool

    init() throws {
        tool = try Tool()
    }

    private func addToDo(_ line: String) throws -> String {
        try #require(try tool.run("todo add \(line) --json").object()["id"] as? String)
    }

    private func titles(_ arguments: String...) throws -> [String?] {
        try tool.run(arguments + ["--json"]).column("summary")
    }

    @Test func subtasksFormATreeThatIsFinishedAsOne() throws {
        let move = try addToDo("Move --due 2014-09-20 --calendar Home")
        let pack = try addToDo("Pack --due 2014-09-05 --parent \(move)")
        let water = try addToDo("Water --due 2014-09-03 --repeat weekly --parent \(pack)")
        #expect(try tool.run("todo").output.contains(/Move.*\n.*05  └ Pack.*\n.*03    └ Water/))
        #expect(try tool.run("todo Water --format {parent}/{calendar}").output == "\(pack)/Home\n")

        let cycle = try tool.run("todo edit \(move) --parent \(water)")
        #expect(cycle.status != 0 && cycle.errors.contains("one of its subtasks"))

        try tool.run("todo done \(move) \(water)")
        #expect(try tool.run("todo --format {summary}/{due}").output == "Water/2014-09-10\n")
        try tool.run("undo")
        try tool.run("todo edit \(pack) --parent none")
        try tool.run("todo done \(move)")
        #expect(try titles("todo") == ["Water", "Pack"])
    }

    @Test func aCycleFromAFileIsListedAndOtherLinksAreKept() throws {
        try tool.run(
            "import -",
            input: Fixtures.toDos(
                "UID:a\nSUMMARY:A\nRELATED-TO:b\nRELATED-TO;RELTYPE=SIBLING:x",
                "UID:b\nSUMMARY:B\nRELATED-TO;RELTYPE=parent:a"))
        #expect(try tool.run("todo").output.contains(/A\n.*└ B\n/))
        try tool.run("todo done b")
        #expect(try titles("todo") == [])
        try tool.run("todo edit a --parent none")
        #expect(
            try tool.run("export a").output.matches(of: /RELATED-TO[^\r]*/).map(\.0) == ["RELATED-TO;RELTYPE=SIBLING:x"]
        )
    }

    @Test func aShiftKeepsTheTimeOfDayAcrossAChangeOfTheClocks() throws {
        let id = try addToDo("Paint --start 2014-10-23 --due 2014-10-24T17:00")
        try tool.run("todo edit \(id) --shift 1w")
        #expect(
            try tool.run("todo --format {start}/{due}").output
                == "2014-10-30T00:00:00+01:00/2014-10-31T17:00:00+01:00\n")
        #expect(try titles("todo", "--startable") == [] && titles("todo", "--due", "2014-10-31T16:59") == [])
        #expect(try titles("todo", "--due", "2014-10-31") == ["Paint"])
    }

    @Test func aFilterTellsAnOverrideFromItsSeries() throws {
        let series = Fixtures.calendar(
            "UID:a\nSUMMARY:Stand-up\nCATEGORIES:Büro\nDTSTART:20140902T080000Z\nRRULE:FREQ=DAILY;COUNT=3",
            "UID:a\nSUMMARY:Retro\nRECURRENCE-ID:20140903T080000Z\nDTSTART:20140903T080000Z")
        try tool.run("import -", input: series)

        #expect(try titles("list", "--where", "retro") == ["Retro"])
        #expect(try titles("list", "--where=-retro", "--where", "is:repeating") == ["Stand-up", "Stand-up"])
        #expect(
            try titles("list", "--where", "category:BURO").count == 2 && titles("list", "--where", "category:bu") == [])
        #expect(try tool.run("export --where retro").output.eventCount == 2)
    }

    @Test(arguments: [
        ("colour:red", "unknown key"), ("is:late", "is:unanswered"), ("with:", "nothing to look for"),
        ("\"a b", "quote"),
    ])
    func aBadFilterIsAUsageError(filter: String, cause: String) throws {
        let outcome = try tool.run(["list", "--csv", "--where", filter])
        #expect(outcome.status == 2 && outcome.errors.contains(cause) && outcome.output.isEmpty)
    }

    @Test func csvHasTheFieldsOfTheJSONAndNoFormula() throws {
        try tool.run(["add", "Tea", "--start", "2014-09-03T10:00", "--location= =A1;\"x\""])
        _ = try addToDo("Pack")
        for command in ["list", "todo"] {
            let header = try tool.run("\(command) --csv").output.prefix { $0 != "\r\n" }
            #expect(
                try header.split(separator: ",").map(String.init).sorted()
                    == tool.run("\(command) --json").rows()[0].keys.sorted())
        }
        #expect(try tool.run("list --csv").output.contains(/,"' ?=A1;""x""",/))
    }

    @Test func birthdaysHaveAgesAndAnImpossibleOneIsNamed() throws {
        func cards(_ birthday: String) -> String {
            """
            BEGIN:VCARD\nUID:z\nN;ENCODING=QUOTED-PRINTABLE:Roe;Zo=C3=AB\nBDAY:\(birthday)\nitem1.X-ABDATE:2004-09-05
            item1.X-ABLabel:_$!<Anniversary>!$_\nEND:VCARD\nBEGIN:VCARD\nFN:Cy\nBDAY:1990-02-30\nEND:VCARD

            """
        }

        let outcome = try tool.run("import -", input: cards("1984-09-03"))
        #expect(outcome.status == 3 && outcome.errors.contains(":10: \"1990-02-30\" in BDAY"))
        try tool.run("import -", input: cards("19840904T000000Z"))
        #expect(try tool.run("list --format {date}").output == "2014-09-04\n2014-09-05\n")
        #expect(try tool.run("list").output.contains(/(?s)Zoë Roe's birthday \(30\).*anniversary \(10\)/))
    }

    @Test func aShellIsOfferedWhatTheStoreHas() throws {
        let id = try addToDo("Pack --calendar Home")
        #expect(try tool.run("completions calendars").output == "Home\n")
        #expect(try tool.run("completions ids").output == "\(id)\tPack\n")
        #expect(try tool.run("completions zones").output.contains("\nEurope/Berlin\n"))
    }
}
