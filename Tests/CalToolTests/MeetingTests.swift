import Foundation
import Testing

/// What messages may change, and what ours say. The owner is me@example.org, and meetings are on 3 September 2014.
struct MeetingTests {
    private static let me: String = "ATTENDEE:mailto:me@example.org"
    private static let gus: String = "ATTENDEE:mailto:gus@example.org"

    private let tool: Tool

    init() throws {
        tool = try Tool()
        tool.environment["TZ"] = "UTC"
        try tool.run("config me me@example.org")
    }

    @Test(arguments: ["REQUEST", "CANCEL", "ADD"], ["boss", nil])
    func aStrangerCannotChangeAnEvent(method: String, organizer: String?) throws {
        try receive(Self.message(organizer == nil ? "PUBLISH" : "REQUEST", by: organizer, Self.me))

        let outcome = try receive(Self.message(method, by: "eve", hour: 15, sequence: 7, Self.me))

        #expect(outcome.status == 3 && outcome.errors.contains("eve@example.org"))
        #expect(try hours() == ["10"])
    }

    @Test func aNewOrganizerCanBeAccepted() throws {
        try receive(Self.message("REQUEST", sequence: 5, Self.me))

        try receive(Self.message("REQUEST", by: "eve", hour: 15, Self.me), "--force")

        #expect(try hours() == ["15"])
    }

    @Test(arguments: [true, false]) func aStrangersEarlyCancellationHidesNothing(isOneFile: Bool) throws {
        let messages = [Self.message("CANCEL", by: "eve", sequence: 99, Self.me), Self.message("REQUEST", Self.me)]
        for text in isOneFile ? [messages.joined()] : messages {
            try receive(text)
        }
        #expect(try hours() == ["10"])
    }

    @Test func anAnswerCountsOnlyForTheOwnersMeeting() throws {
        try receive(Self.message("REQUEST", Self.me))

        let outcome = try receive(Self.message("REPLY", "ATTENDEE;PARTSTAT=DECLINED:mailto:me@example.org"))

        #expect(outcome.status == 3)
        #expect(try tool.run("list --json").column("answer") == ["needs-action"])
    }

    @Test func someoneWhoAnswersUninvitedIsAddedWithTheirComment() throws {
        try receive(Self.message("PUBLISH", by: "me", Self.gus))
        let answer = "ATTENDEE;PARTSTAT=ACCEPTED:mailto:ida@example.org"

        let outcome = try receive(Self.message("REPLY", by: "me", answer, "COMMENT:Late\\, \"sorry\""))

        for text in [outcome.output, try tool.run("info board").output] {
            #expect(text.contains("ida@example.org") && text.contains("Late, \"sorry\""))
        }
        #expect(try !tool.run("invite board").output.contains("sorry"))
    }

    @Test(arguments: ["gus@example.org": ["10"], "Me <ME@example.org>": []])
    func aCancellationOfAnotherGuestLeavesTheMeetingUnlessItWasMailedToTheOwner(recipient: String, left: [String])
        throws
    {
        try receive(Self.message("REQUEST", Self.me, Self.gus))
        try tool.run("reply board accept")

        let headers = "From: boss@example.org\nTo: \(recipient)\nSubject: Off\nContent-Type: text/calendar\n\n"
        try receive(headers + Self.message("CANCEL", sequence: 2, Self.gus))

        #expect(try hours() == left)
        if !left.isEmpty {
            #expect(try !tool.run("info board").output.contains("gus@"))
            #expect(try tool.run("list --json").column("answer") == ["accepted"])
        }
    }

    @Test func anUpdateFindsTheMeetingWhereItWasFiled() throws {
        try receive(Self.message("REQUEST", Self.me), "--calendar", "Work")

        try receive(Self.message("REQUEST", hour: 12, sequence: 2, Self.me), "--calendar", "Home")

        #expect(try hours() == ["12"])
        #expect(try tool.run("calendars --json").column("name") == ["Work"])
    }

    @Test(arguments: ["ATTENDEE:mailto:staff@example.org", "ATTENDEE;EMAIL=Me@example.org:urn:uuid:1"])
    func aGuestWhoIsNotNamedByTheirAddressCanAnswer(attendee: String) throws {
        try receive(Self.message("REQUEST", attendee))

        let reply = try tool.run("reply board accept").output.replacing("\r\n ", with: "")

        let named = reply.split(whereSeparator: \.isNewline).filter { $0.hasPrefix("ATTENDEE") }
        #expect(named.map { $0.lowercased().contains("me@example.org") && $0.contains("ACCEPTED") } == [true])
        #expect(try tool.run("list --json").column("answer") == ["accepted"])
    }

    @Test(arguments: [#"Choir \"High Notes\""#, #""Choir \"High Notes\"""#])
    func aNameWithEscapedQuotesIsShownWithQuotes(name: String) throws {
        try receive(Self.message("REQUEST", "ATTENDEE;CN=\(name):mailto:choir@example.org"))
        #expect(try tool.run("info board").output.contains(#"Choir "High Notes" <choir"#))
    }

    @Test func aReplyHasTheOrganizersTimeAndTitleAndNothingOfTheServers() throws {
        try receive(Self.message("REQUEST", Self.me).replacing("ORGANIZER", with: "ORGANIZER;SCHEDULE-STATUS=1.2"))
        try tool.run("edit board --start 9:00 --title Boring")

        let reply = try tool.run("reply board accept --comment Gladly").output

        #expect(reply.contains("DTSTART:20140903T100000Z") && reply.contains("COMMENT:Gladly"))
        #expect(!reply.contains("Boring") && !reply.contains("SCHEDULE-STATUS"))
    }

    @Test func undoAndRedoRaiseTheSequenceOfTheOwnersMeeting() throws {
        try receive(Self.message("PUBLISH", by: "me", Self.gus))

        var sequences: [Int?] = []
        for line in ["edit board --start 14:00", "edit board --start 16:00", "undo", "undo", "redo"] {
            try tool.run(line)
            sequences.append(try tool.run("info board --json").object()["sequence"] as? Int)
        }

        #expect(sequences == [2, 3, 4, 5, 6])
        #expect(try hours() == ["14"])
    }

    @Test func anInvitationIsListedWithItsClashUntilItIsAnswered() throws {
        try tool.run("add Dentist --start 2014-09-03T09:30")
        try receive(Self.message("REQUEST", Self.me, "DURATION:PT1H", "RRULE:FREQ=WEEKLY"))

        #expect(try tool.run("invitations --json").column("uid") == ["board"])
        #expect(try tool.run("invitations").output.contains("clashes with Dentist"))
        #expect(try tool.run("list").output.contains("(unanswered) Board"))

        try tool.run("reply board tentative")
        #expect(try tool.run("invitations --json").rows().isEmpty)
        #expect(try tool.run("list").output.contains("(tentative) Board"))
    }

    @Test func acceptingAddsTheUsualAlarmOnce() throws {
        try tool.run("config alarm 20m")
        try receive(Self.message("REQUEST", Self.me))

        try tool.run("reply board accept")
        try tool.run("reply board accept")

        #expect(try tool.run("alarms --json").column("at") == ["2014-09-03T09:40:00+00:00"])
    }

    private static func message(
        _ method: String, by organizer: String? = "boss", hour: Int = 10, sequence: Int = 1, _ more: String...
    ) -> String {
        var lines = ["UID:board", "SUMMARY:Board", "DTSTAMP:20140801T000000Z", "DTSTART:20140903T\(hour)0000Z"]
        lines +=
            ["SEQUENCE:\(sequence)"] + more
            + [organizer.map { "ORGANIZER:mailto:\($0)@example.org" }].compactMap(\.self)
        return
            "BEGIN:VCALENDAR\nMETHOD:\(method)\nBEGIN:VEVENT\n\(lines.joined(separator: "\n"))\nEND:VEVENT\nEND:VCALENDAR\n"
    }

    @discardableResult
    private func receive(_ text: String, _ options: String...) throws -> Tool.Outcome {
        try tool.run(["import", "-"] + options, input: text)
    }

    private func hours() throws -> [String] {
        try tool.run("list --json").column("start").compactMap { $0.map { String($0.dropFirst(11).prefix(2)) } }
    }
}
