import Foundation
import Testing

struct ToDoCommandTests {
    private let tool: Tool

    init() throws {
        tool = try Tool()
        let components = [
            "BEGIN:VTODO\nUID:tax\nSUMMARY:Tax return\nDUE;VALUE=DATE:20140731\nPRIORITY:1\nEND:VTODO",
            "BEGIN:VTODO\nUID:call\nSUMMARY:Call the bank\nDUE:20140903T070000Z\nCATEGORIES:Money\nEND:VTODO",
            "BEGIN:VTODO\nUID:read\nSUMMARY:Read\nEND:VTODO",
            "BEGIN:VTODO\nUID:old\nSUMMARY:Open an account\nDUE;VALUE=DATE:20140902\nSTATUS:COMPLETED\nEND:VTODO",
            "BEGIN:VEVENT\nUID:visit\nSUMMARY:Visit the bank\nDTSTART:20140804T080000Z\nRRULE:FREQ=MONTHLY\n"
                + "CATEGORIES:Money\nEND:VEVENT",
        ]
        try tool.write("BEGIN:VCALENDAR\n\(components.joined(separator: "\n"))\nEND:VCALENDAR\n", to: "tasks.ics")
        try tool.run("import tasks.ics")
    }

    @Test func theListIsTheSameFromAFileAndFromTheStore() throws {
        let expected = """
            [ ] 2014-07-31        Tax return (high) (overdue)
            [x] 2014-09-02        Open an account
            [ ] 2014-09-03 09:00  Call the bank
            [ ]                   Read
            """
        let output = try tool.run("todo --all").output

        #expect(output.split(separator: "\n").map { $0.dropFirst(8) }.joined(separator: "\n") == expected)
        #expect(try tool.run("todo list --all --file tasks.ics").output == output)
        #expect(try tool.run("todo --json").column("uid") == ["tax", "call", "read"])
        #expect(try tool.run("todo money BANK --json").column("due") == ["2014-09-03T09:00:00+02:00"])
    }

    @Test func aRepeatingOneIsAddedFinishedChangedAndDeleted() throws {
        let added = try tool.run("todo add Water plants --due friday --repeat weekly --count 2 --priority low --json")
        let toDo = try added.object()
        let id = try #require(toDo["id"] as? String)

        #expect(
            toDo.keys.sorted() == [
                "calendar", "categories", "description", "done", "due", "id", "location", "parent", "percent",
                "priority", "recurring", "start", "summary", "uid",
            ])
        #expect(toDo["due"] as? String == "2014-09-05" && toDo["priority"] as? Int == 9)
        #expect(
            try tool.run("todo done \(id)").output
                == "Finished \"Water plants\"; it is next due Friday 12 September 2014.\n")
        #expect(
            try tool.run("todo edit \(id) --due 18:00 --alarm 1h --json").object()["due"] as? String
                == "2014-09-12T18:00:00+02:00")
        #expect(try tool.run("info \(id)").output.contains("1h before the due date"))
        #expect(try tool.run("todo done \(id) --json").object()["done"] as? Bool == true)
        #expect(try tool.run("todo reopen \(id) --json").object()["done"] as? Bool == false)

        try tool.write(tool.run("export \(id)").output, to: "one.ics")
        #expect(try tool.run("todo --file one.ics --json").column("summary") == ["Water plants"])
        #expect(try tool.run("check --strict one.ics").status == 0)
        #expect(try tool.run("todo delete \(id) --json").object()["deleted"] as? Int == 1)
        #expect(try tool.run("undo").output.contains("deleting \"Water plants\""))
    }

    @Test func todayHasTheOverdueOnes() throws {
        func due(_ day: String) throws -> [String?] {
            let toDos = try tool.run("day \(day) --json").object()["todos"] as? [[String: Any]]
            return try #require(toDos).map { $0["uid"] as? String }
        }

        #expect(try due("today") == ["tax"] && due("tomorrow") == ["call"] && due("friday") == [])
        #expect(try tool.run("day").output.contains("Tax return (high) (overdue)"))
        #expect(try tool.run("show").output.contains("Call the bank"))
        #expect(try !tool.run("show 2014-10").output.contains("To-dos"))
        #expect(try !tool.run("show --no-agenda").output.contains("To-dos"))
    }

    @Test(arguments: [
        ("search money visit", ["2014-09-04T10:00:00+02:00"]), ("search bank call", []),
        ("search bank --from 2014-10", ["2014-10-04T10:00:00+02:00"]), ("search bank --to 2014-08-03", []),
        ("search bank --from 2014-09-04T11:00 --to 2014-10-03", []), ("search bank --limit 0", []),
    ])
    func searchWantsEveryWord(line: String, starts: [String]) throws {
        #expect(try tool.run(line + " --json").column("start") == starts)
    }

    @Test func searchShowsToDosInItsText() throws {
        #expect(try tool.run("search bank").output.contains("Call the bank"))
        #expect(try !tool.run("search bank --from 2014-10").output.contains("Call the bank"))
        #expect(try tool.run(["search", "bank visit"]).output == "No events match \"bank visit\".\n")
    }

    @Test func aMoveKeepsTheID() throws {
        for uid in ["tax", "visit"] {
            let id = try #require(try tool.run("info \(uid) --json").object()["id"] as? String)
            let moved = try tool.run("move \(id) Money --json").object()

            #expect(moved["id"] as? String == id && moved["calendar"] as? String == "Money")
        }
        #expect(try tool.run("calendars remove Money").output == "Removed \"Money\" with 2 items.\n")
        #expect(try tool.run("import tasks.ics").output.contains("4 to-dos"))
    }

    @Test(arguments: [
        ("edit tax --title X", 1, "`cal-tool todo edit"),
        ("todo done visit", 1, "is an event"), ("todo done nothing", 1, "no to-do"), ("todo done", 2, "an ID"),
        ("todo add", 2, "a title"), ("todo edit tax", 2, "something to change"),
        ("todo --priority high", 2, "`todo add`"),
        ("todo add X --priority 10", 2, "--priority"), ("todo add X --due 9:00-10:00", 2, "range"),
        ("todo add X --alarm 5m", 2, "needs a due date"), ("todo done tax --file tasks.ics", 2, "only for reading"),
        ("move nothing Work", 1, "no event"),
    ])
    func aMistakeNamesItsRemedy(line: String, status: Int32, words: String) throws {
        let outcome = try tool.run(line)

        #expect(outcome.status == status && outcome.errors.contains(words), "\(outcome.errors)")
    }
}
