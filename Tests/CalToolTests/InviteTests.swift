import Foundation
import Testing

/// Ann organizes and Bo is her guest, in another zone. Each has a store, and only mails pass between them.
struct InviteTests {
    private let ann: Tool
    private let bo: Tool
    private let id: String

    init() throws {
        ann = try Tool()
        bo = try Tool()
        bo.environment["TZ"] = "Europe/London"
        try ann.run("config me ann@example.org")
        try bo.run("config me bo@example.net,bo@example.org")

        let guests = "--attendee bo@example.org --attendee cy@example.org"
        id = try ann.add("Review every tuesday 10:00 3 times --alarm 10m " + guests)
    }

    @Test func anInvitationIsAnsweredMovedAndCancelled() throws {
        #expect(try invite().hasPrefix("New: \"Review\""))
        #expect(try starts(in: bo) == ["09-02T09:00", "09-09T09:00", "09-16T09:00"])
        #expect(try (bo.run("info \(guestID) --json").object()["alarms"] as? [Any])?.isEmpty == true)

        #expect(try reply("accept").hasPrefix("Answered: \"Review\" by bo@example.org: accepted."))
        #expect(try answer(in: ann, on: "2014-09-09") == "accepted")

        let lateAnswer = try bo.run("reply \(guestID) accept --mail").output
        try ann.run("edit \(id) --scope all --shift 2h")
        try ann.run("import -", input: lateAnswer)
        #expect(try answer(in: ann, on: "2014-09-09") == "needs-action")

        #expect(try invite().hasPrefix("Moved: \"Review\""))
        #expect(try starts(in: bo) == ["09-02T11:00", "09-09T11:00", "09-16T11:00"])
        #expect(try answer(in: bo, on: "2014-09-09") == "needs-action")

        try reply("tentative")
        #expect(try answer(in: ann, on: "2014-09-09") == "tentative")

        let oldInvitation = try ann.run("invite \(id) --mail").output
        #expect(try invite("--cancel").hasPrefix("Cancelled: \"Review\""))
        try bo.run("import -", input: oldInvitation)
        #expect(try starts(in: bo).isEmpty)
    }

    @Test func oneOccurrenceIsMovedAnsweredAndCancelled() throws {
        try invite()
        try reply("accept")

        try ann.run("edit \(id) --on 2014-09-09 --scope this --shift 1d")
        #expect(try invite("--on 2014-09-10").hasPrefix("Moved: one occurrence"))
        #expect(try starts(in: bo) == ["09-02T09:00", "09-10T09:00", "09-16T09:00"])
        for tool in [ann, bo] {
            #expect(try answer(in: tool, on: "2014-09-10") == "needs-action")
            #expect(try answer(in: tool, on: "2014-09-16") == "accepted")
        }

        try reply("decline --on 2014-09-10")
        #expect(try answer(in: ann, on: "2014-09-10") == "declined")

        #expect(try invite("--cancel --on 2014-09-16").hasPrefix("Cancelled: one occurrence"))
        #expect(try starts(in: bo) == ["09-02T09:00", "09-10T09:00"])

        try invite("--cancel")
        #expect(try starts(in: bo).isEmpty)
    }

    @Test(arguments: ["delete", "edit --status cancelled"], ["", "--cancel --on 2014-09-09"])
    func anOccurrenceThatIsGoneHereGoesThereToo(removal: String, options: String) throws {
        try invite()
        let removed = try ann.run("\(removal) \(id) --on 2014-09-09 --scope this")
        #expect(removed.output.contains("9 September"))

        try invite(options)
        #expect(try starts(in: bo) == ["09-02T09:00", "09-16T09:00"])
    }

    @Test(arguments: ["--alarm 1h", "--category work", "--busy no"])
    func theOrganizersOwnBusinessVoidsNoAnswer(option: String) throws {
        try invite()
        try ann.run("edit \(id) --scope all " + option)
        try reply("accept")
        #expect(try answer(in: ann, on: "2014-09-09") == "accepted")
    }

    @Test func theAddressThatIsGivenOnceStaysTheOrganizers() throws {
        let dee = try Tool()
        let id = try dee.add("Tea friday 4pm --attendee bo@example.org")
        #expect(try dee.run("invite " + id).errors.contains("config me"))

        #expect(try dee.run("invite \(id) --as dee@example.org").output.contains("SEQUENCE:0\r\n"))
        try dee.run("edit \(id) --shift=-30m")

        let second = try dee.run("invite " + id)
        #expect(second.output.contains("SEQUENCE:1\r\n"))
        #expect(second.output.contains("ORGANIZER:mailto:dee@example.org\r\n"))
        #expect(second.errors == "")
    }

    @Test func onlyOnesOwnMeetingHasAnInvitation() throws {
        try invite()
        #expect(try bo.run("invite \(guestID)").errors.contains("organized by ann@example.org"))
        #expect(try ann.run("invite " + ann.add("Nap 3pm")).errors.contains("nobody is invited"))
    }

    @Test func aMailIsDescribedBeforeItIsImported() throws {
        try bo.add("Dentist 2014-09-09 9:30")
        let mail = try ann.run("invite \(id) --mail").output

        let new = try bo.run("info --file -", input: mail).output
        #expect(new.hasPrefix("Invitation from ann@example.org:\n"))
        #expect(new.contains("It is not in your calendar.\nIt clashes with \"Dentist\""))
        #expect(try starts(in: bo) == ["09-09T09:30"])

        try invite()
        try ann.run("edit \(id) --scope all --shift 3h")
        let moved = try bo.run("info --file -", input: ann.run("invite " + id).output).output
        #expect(moved.contains("at another time"))
        #expect(moved.hasSuffix("It clashes with nothing.\n"))

        let cancellation = try bo.run("info --file - --json", input: ann.run("invite \(id) --cancel").output)
        let events = try #require(cancellation.object()["events"] as? [[String: Any]])
        #expect(events.map { $0["message"] as? String } == ["cancellation"])
    }

    private var guestID: String {
        get throws { try #require(ann.run("info \(id) --json").object()["uid"] as? String) }
    }

    @discardableResult
    private func invite(_ options: String = "") throws -> String {
        try send("invite \(id) --mail " + options, from: ann, to: bo)
    }

    @discardableResult
    private func reply(_ answer: String) throws -> String {
        try send("reply \(guestID) --mail " + answer, from: bo, to: ann)
    }

    private func send(_ command: String, from sender: Tool, to receiver: Tool) throws -> String {
        let mail = try sender.run(command)
        try #require(mail.status == 0, "\(mail.errors)")

        let check = try receiver.run("check - --strict", input: mail.output)
        #expect(check.status == 0, "\(check.errors)")
        return try receiver.run("import -", input: mail.output).output
    }

    private func starts(in tool: Tool) throws -> [String] {
        try tool.run("list 2014-09 --json").column("start").map { String(($0 ?? "").dropFirst(5).prefix(11)) }
    }

    private func answer(in tool: Tool, on day: String) throws -> String? {
        let info = try tool.run("info \(guestID) --json --on " + day).object()
        return (info["attendees"] as? [[String: Any]])?.first?["answer"] as? String
    }
}
