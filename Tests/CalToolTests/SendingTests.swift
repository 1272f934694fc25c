import Foundation
import Testing

extension Tool {
    /// A tool for `name`@example.org, whose mails are caught in its folder.
    static func mailing(as name: String) throws -> Tool {
        let tool = try Tool()
        tool.environment["TZ"] = "UTC"
        try tool.run("config me \(name)@example.org")
        try tool.run(["config", "sendmail", #"cat >"$HOME/$(ls "$HOME" | grep -c eml).eml""#])
        return tool
    }

    var mails: [String] {
        (0...).lazy.map { try? self.read("\($0).eml") }.prefix { $0 != nil }.compactMap(\.self)
    }

    /// Each mail as "REQUEST bo cy".
    var deliveries: [String] {
        mails.map { mail in
            let header = mail.firstMatch(of: /(?s)\nTo:(.*?)\n\S/)?.1 ?? ""
            let names = header.matches(of: /(\w+)@/).map(\.1)
            return ([mail.firstMatch(of: /method=(\w+)/)?.1 ?? ""] + names).joined(separator: " ")
        }
    }
}

/// `invite --send` and `reply --send` by mail. Ann has a daily meeting with Bo and Cy from 3 September.
struct SendingTests {
    private let ann: Tool
    private let id: String

    init() throws {
        ann = try Tool.mailing(as: "ann")
        let line =
            "add Review --start 2014-09-03T10:00 --repeat daily --count 3 --attendee bo@example.org --attendee cy@example.org"
        id = try #require(try ann.run(line + " --json").object()["id"] as? String)
    }

    @Test func onlySendSendsAndAnAnswerComesBack() throws {
        try ann.run("invite \(id) --mail")
        #expect(try ann.run("invite \(id) --send --dry-run").output.contains("Would mail"))
        #expect(ann.mails == [])

        #expect(try ann.run("invite \(id) --send").output.contains("bo@example.org and cy@example.org"))
        let bo = try guest("bo")
        try bo.run("reply \(try #require(try bo.run("list --json").column("id")[0])) accept --send")
        #expect(ann.deliveries == ["REQUEST bo cy"] && bo.deliveries == ["REPLY ann"])
        #expect(try ann.run("import -", input: bo.mails[0]).output.contains("accepted"))
    }

    @Test func someoneWhoIsTakenOffGetsOneCancellation() throws {
        try ann.run("invite \(id) --send")
        try ann.run("edit \(id) --scope all --attendee bo@example.org")
        try ann.run("invite \(id) --send")
        try ann.run("invite \(id) --send")

        #expect(ann.deliveries == ["REQUEST bo cy", "CANCEL cy", "REQUEST bo", "REQUEST bo"])
        #expect(try starts(of: guest("cy")) == [] && starts(of: guest("bo")).count == 3)
    }

    @Test func aMistypedAddressThatWasNeverInvitedGetsNothing() throws {
        try ann.run("edit \(id) --scope all --attendee bo@example.org")
        try ann.run("invite \(id) --send")
        #expect(ann.deliveries == ["REQUEST bo"])
    }

    @Test func eachGuestGetsOnlyTheirOccurrences() throws {
        try ann.run(
            "edit \(id) --scope this --on 2014-09-04 --title Secret --attendee bo@example.org --attendee gus@example.org"
        )
        try ann.run("invite \(id) --send")

        #expect(try starts(of: guest("cy")) == ["03T10", "05T10"] && starts(of: guest("gus")) == ["04T10"])
        #expect(
            try ["bo", "cy", "gus"].filter { try guest($0).run("export").output.contains("Secret") } == ["bo", "gus"])
    }

    @Test(arguments: [false, true]) func theLastMessageWinsInAnyOrder(isReversed: Bool) throws {
        let steps = [
            "invite ID --send", "edit ID --scope this --on 2014-09-04 --start 14:00", "invite ID --send", "undo",
            "invite ID --cancel --on 2014-09-05 --send", "delete ID --scope all", "invite ID --cancel --send",
            "trash restore ID", "invite ID --send",
        ]
        for step in steps {
            try #require(try ann.run(step.replacing("ID", with: id)).status == 0, "\(step)")
        }
        #expect(try starts(of: guest("bo", isReversed: isReversed)) == ["03T10", "04T10", "05T10"])
    }

    @Test func aCancellationIsOwedUntilItHasGoneOut() throws {
        try ann.run("invite \(id) --send")
        try ann.run("edit \(id) --scope all --attendee bo@example.org")
        let working = try ann.run("config sendmail").output.trimmingCharacters(in: .newlines)
        try ann.run("config sendmail false")

        let outcome = try ann.run("invite \(id) --send")
        #expect(outcome.status == 1 && outcome.errors.contains("the mail was not sent"))
        try ann.run(["config", "sendmail", working])
        try ann.run("invite \(id) --send")
        #expect(ann.deliveries.dropFirst() == ["CANCEL cy", "REQUEST bo"])
    }

    @Test func noLineOfAMailIsADotThatWouldEndIt() throws {
        try ann.run(["edit", id, "--scope", "all", "--description", "one\n.\ntwo"])
        try ann.run("invite \(id) --send")
        #expect(ann.mails.map { $0.contains("\n.\n") } == [false])
    }

    @Test func someoneElsesMeetingIsNotSent() throws {
        try ann.run("invite \(id) --send")
        let bo = try guest("bo")
        #expect(try bo.run("invite \(try #require(try bo.run("list --json").column("id")[0])) --send").status == 1)
        #expect(bo.mails == [])
    }

    @Test func browseAsksBeforeItInvitesAndSendsAnAnswerAtOnce() throws {
        let terminal = try PseudoTerminal(ann, ["browse", "2014-09-03"])
        try terminal.expect("? help")
        terminal.type("iy")
        try terminal.expect("Mailed the invitation")

        let bo = try guest("bo")
        let guests = try PseudoTerminal(bo, ["browse", "2014-09-03"])
        try guests.expect("? help")
        guests.type("raaq")
        #expect(try guests.wait() == 0 && bo.deliveries == ["REPLY ann"])

        terminal.type("da")
        try terminal.expect("Tell the attendees?")
        terminal.type("yq")
        #expect(try terminal.wait() == 0 && ann.deliveries == ["REQUEST bo cy", "CANCEL bo cy"])
    }

    /// Someone who has read Ann's mails to them.
    private func guest(_ name: String, isReversed: Bool = false) throws -> Tool {
        let tool = try Tool.mailing(as: name)
        let mails = zip(ann.deliveries, ann.mails).filter { $0.0.words.contains(name) }.map(\.1)
        for mail in isReversed ? mails.reversed() : mails {
            try tool.run("import -", input: mail)
        }
        return tool
    }

    private func starts(of tool: Tool) throws -> [String] {
        try tool.run("list --json").column("start").map { String($0?.dropFirst(8).prefix(5) ?? "") }
    }
}

struct FreeWithTests {
    private let tool: Tool

    init() throws {
        tool = try Tool.mailing(as: "ann")
        try tool.run("add Interview --start 2014-09-03T10:00 --location Rival")
    }

    @Test func busyTimesGoOutWithoutTitlesAndCountForAnother() throws {
        let text = try tool.run("free 2014-09-03 --ics").output
        #expect(
            text.contains("FREEBUSY:20140903T100000Z/20140903T110000Z") && !text.contains("Interview")
                && !text.contains("Rival"))

        let bo = try Tool.mailing(as: "bo")
        try bo.write(text, to: "ann.ics")
        let outcome = try bo.run("free 2014-09-03/2014-09-04 --hours 9-17 --with ann.ics --json")
        #expect(try outcome.column("start") == ["2014-09-03T09:00:00+00:00", "2014-09-03T11:00:00+00:00"])
        #expect(outcome.errors.contains("does not say when ann@example.org is busy"))
        #expect(
            try bo.run("free 2014-09-05 --with ann.ics").status == 1
                && bo.run("free 2014-09-05 --file ann.ics").status == 1)
    }

    @Test func whatIHaveDeclinedStillKeepsAnotherBusy() throws {
        let event = "UID:a\nDTSTART:20140903T120000Z\nDURATION:PT5H\nATTENDEE;PARTSTAT=DECLINED:mailto:ann@example.org"
        try tool.write("BEGIN:VCALENDAR\nBEGIN:VEVENT\n\(event)\nEND:VEVENT\nEND:VCALENDAR\n", to: "bo.ics")
        #expect(
            try tool.run("free 2014-09-03 --hours 11-17 --with bo.ics --json").column("end") == [
                "2014-09-03T12:00:00+00:00"
            ])
    }

    @Test(arguments: ["missing.ics", "bo@example.org", "broken.ics"]) func nobodyCountsAsFreeUnasked(who: String) throws
    {
        try tool.write(
            "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:a\nDTSTART:soon\nEND:VEVENT\nEND:VCALENDAR\n", to: "broken.ics")
        let outcome = try tool.run("free --with \(who)")
        #expect(outcome.status == 1 && outcome.output.isEmpty && outcome.errors.contains(who))
    }
}
