import Foundation
import Testing

/// Each step waits for what the program says of it, so the tests hold on a machine of any speed.
struct BrowseEditingTests {
    private static let clearLine: String = "\u{15}"

    private func browse(_ tool: Tool, _ arguments: [String] = []) throws -> PseudoTerminal {
        let terminal = try PseudoTerminal(tool, ["browse"] + arguments)
        try terminal.expect("? help")
        return terminal
    }

    @Test func addsEditsDeletesAndUndoes() throws {
        let tool = try Tool()
        let terminal = try browse(tool)

        try terminal.type("laLunch with Sam 12:30-13:30\r", expecting: "Added \"Lunch with Sam\"")
        #expect(try tool.run("list --json").column("start") == ["2014-09-03T12:30:00+02:00"])

        try terminal.type("e 🥪\t\(Self.clearLine)13:00\r", expecting: "Changed \"Lunch with Sam 🥪\"")
        #expect(try tool.run("list --json").column("end") == ["2014-09-03T14:00:00+02:00"])

        try terminal.type("d", expecting: "Deleted")
        #expect(try tool.titles() == [])
        try terminal.type("u", expecting: "Undid deleting")
        #expect(try tool.titles() == ["Lunch with Sam 🥪"])
        try terminal.type("U", expecting: "Redid deleting")
        #expect(try tool.titles() == [])

        terminal.type("q")
        #expect(try terminal.wait() == 0)
    }

    @Test func changesPartOfASeriesAndItsCalendar() throws {
        let tool = try Tool()
        try tool.run("add Gym --start 7:00 --repeat daily --count 3 --calendar Home")
        try tool.run("calendars create Work")
        let terminal = try browse(tool)

        try terminal.type("lm8:00\r", expecting: "Change which?")
        try terminal.type("f", expecting: "Changed this and the following")
        try terminal.type("Mj\r", expecting: "Moved \"Gym\" from")

        let listing = try tool.run("list --json")
        #expect(try listing.column("start").map { $0?.dropFirst(11).prefix(5) } == ["07:00", "08:00", "08:00"])
        #expect(try listing.column("calendar") == ["Home", "Work", "Work"])
    }

    @Test func asksBeforeAChangeThatNeedsForce() throws {
        let tool = try Tool()
        try tool.run("add Gym --start 2014-08-01T07:00 --repeat daily --count 60")
        let terminal = try browse(tool)

        try terminal.type("m2014-09-20\r", expecting: "Change which?")
        try terminal.type("a", expecting: "Change it all the same?")
        #expect(try tool.run("list 2014-08-01 --json").rows().count == 1)

        try terminal.type("y", expecting: "Changed")
        #expect(try tool.run("list 2014-08-01 --json").rows().isEmpty)
    }

    @Test func anEditWithANewCalendarIsOneStep() throws {
        let tool = try Tool()
        try tool.run("add Gym --start 2014-09-03T07:00 --calendar Home")
        let terminal = try browse(tool)

        let toCalendar = String(repeating: "\t", count: 7)
        try terminal.type("le class\(toCalendar)\(Self.clearLine)Sport\r", expecting: "Changed \"Gym class\"")
        #expect(try tool.run("list --json").column("calendar") == ["Sport"])

        try terminal.type("u", expecting: "Undid editing")
        #expect(try tool.titles() == ["Gym"])
        #expect(try tool.run("list --json").column("calendar") == ["Home"])
    }

    @Test func addsAndTicksOffAToDo() throws {
        let tool = try Tool()
        let terminal = try browse(tool)

        try terminal.type("TWater the plants\t\t\tweekly\r", expecting: "Added \"Water the plants\"")
        try terminal.type("x", expecting: "next due Tuesday 9 September")
        #expect(try tool.run("export").output.contains("DUE;VALUE=DATE:20140909"))
    }

    @Test func showsAnotherProgramsChangeWithoutAKey() throws {
        let tool = try Tool()
        let terminal = try browse(tool)

        try tool.run("add Elsewhere --start 15:00")
        try terminal.expect("Elsewhere")
        withExtendedLifetime(tool) {}
    }

    @Test func aReadOnlyCalendarKeepsWhatWasTyped() throws {
        let server = try FeedServer()
        defer { server.stop() }
        let tool = try Tool()
        try tool.run("subscribe \(server.url) --name Feed")
        let name = try #require(try tool.run("calendars --json").column("name").first ?? nil)
        try tool.run("calendars create Mine")
        let terminal = try browse(tool, ["--calendar", name])

        try terminal.type("aTea 16:00\r", expecting: "read-only")
        try terminal.type("\u{1B}[B\r", expecting: "Added \"Tea\" to \"Mine\"")
        #expect(try tool.titles().contains("Tea"))
    }

    @Test func aFileIsReadOnly() throws {
        let tool = try Tool()
        try tool.write(Calendars.work, to: "work.ics")
        let terminal = try browse(tool, ["--file", tool.path("work.ics")])

        try terminal.type("d", expecting: "With --file, browse is read-only")
        #expect(!tool.exists("store.db"))
    }
}

extension PseudoTerminal {
    fileprivate func type(_ keys: String, expecting text: String) throws {
        type(keys)
        try expect(text)
    }
}
