import Foundation
import Testing

struct ReplyTests {
    private func invited(organizer: String = "ORGANIZER:mailto:ann@example.org\n", title: String = "Review") throws
        -> Tool
    {
        let event = """
            UID:review
            SUMMARY:\(title)
            DTSTAMP:20140901T000000Z
            DTSTART;TZID=Europe/Berlin:20140902T090000
            RRULE:FREQ=WEEKLY;COUNT=3
            \(organizer)ATTENDEE:mailto:bo@example.org
            """

        let tool = try Tool()
        try tool.run("import -", input: Calendars.file(events: [event]))
        return tool
    }

    private func answer(on day: String, in tool: Tool) throws -> String? {
        let info = try tool.run("info review --json --on " + day).object()
        let attendees = try #require(info["attendees"] as? [[String: Any]])
        return attendees.first?["answer"] as? String
    }

    @Test(arguments: [("", "declined"), ("--on 2014-09-09", "needs-action")])
    func theOrganizerLearnsTheAnswer(option: String, otherDays: String) throws {
        let guest = try invited()
        let organizer = try invited()

        let reply = try guest.run("reply review decline --as bo@example.org " + option)
        #expect(reply.output.hasPrefix("BEGIN:VCALENDAR\r\n"))
        #expect(reply.output.hasSuffix("END:VCALENDAR\r\n"))
        #expect(reply.errors == "")

        #expect(try organizer.run("import - --calendar home", input: reply.output).status == 0)
        for tool in [guest, organizer] {
            #expect(try answer(on: "2014-09-09", in: tool) == "declined")
            #expect(try answer(on: "2014-09-16", in: tool) == otherDays)
        }
    }

    @Test func theSettingSaysWhoseRefusalCounts() throws {
        let tool = try invited(organizer: "ATTENDEE;PARTSTAT=DECLINED:mailto:cy@example.org\n")
        #expect(try !tool.run("list 2014-09").output.contains("declined"))

        try FileManager.default.createDirectory(
            atPath: tool.path(".config/cal-tool"), withIntermediateDirectories: true)
        try tool.write("# Mine\nme = cy@example.net, CY@example.org\nnonsense\n", to: ".config/cal-tool/config")

        let listing = try tool.run("list 2014-09")
        #expect(listing.output.contains("(declined) Review"))
        #expect(listing.errors.contains("config:3: "))
        #expect(try tool.run("list 2014-09 --json").rows().first?["declined"] as? Bool == true)
    }

    @Test func anImportOfAMessageSaysWhatHasMoved() throws {
        let tool = try invited()
        let move = """
            BEGIN:VCALENDAR\nMETHOD:REQUEST\nBEGIN:VEVENT\nUID:review\nSEQUENCE:1\nSUMMARY:Review
            RECURRENCE-ID:20140909T070000Z\nDTSTART:20140910T120000Z\nEND:VEVENT\nEND:VCALENDAR
            """

        let firstLine = try tool.run("import -", input: move).output.prefix { $0 != "\n" }

        #expect(
            firstLine == "Moved: one occurrence of \"Review\" from Tuesday 9 September 2014, 09:00 "
                + "to Wednesday 10 September 2014, 14:00.")
    }

    @Test func warnsOfAMissingOrganizer() throws {
        let reply = try invited(organizer: "").run("reply review accept --as bo@example.org")
        #expect(reply.status == 0)
        #expect(reply.errors.contains("no organizer"))
    }

    @Test func controlCharactersDoNotReachATerminal() throws {
        let tool = try invited(title: "a\u{9B}2Jb")
        defer { withExtendedLifetime(tool) {} }

        let terminal = try PseudoTerminal(tool, ["reply", "review", "accept", "--as", "bo@example.org"])
        try terminal.expect("SUMMARY:a\u{FFFD}2Jb")
        #expect(try terminal.wait() == 0)
    }
}
