import CalKit
import Foundation
import TestSupport
import Testing

struct InvitationMailTests {
    private let zone: Zone
    private let now: Date
    private var event: Event

    init() throws {
        zone = try Fixtures.zone("America/St_Johns")
        now = zone.date(at: WallTime(Day(2014, 9, 2), hour: 8))
        event = Event("Review", start: .zoned(WallTime(Day(2014, 9, 3), hour: 9), zone), uid: "review")
        event.end = .duration(EventDuration(hours: 1))
        event.organizer = Participant(address: "ann@example.org", name: "Lee, Ann")
        event.attendees = ["ann@example.org", "bo@example.org", "urn:uuid:1"].map { Participant(address: $0) }
        event.attendees.append(Participant(address: "zoe@example.org", name: "Zoë"))
        event.alarms = [Alarm(before: EventDuration(minutes: 5))]
    }

    @Test func aMailHasItsHeadersAndBothParts() throws {
        let mail = try mail(about: event)
        let opening = """
            From: "Lee, Ann" <ann@example.org>
            To: bo@example.org, =?UTF-8?b?Wm/Dqw==?= <zoe@example.org>
            Subject: Invitation: Review
            Date: Tue, 02 Sep 2014 08:00:00 -0230
            MIME-Version: 1.0
            """
        let id = try #require(mail.text.firstMatch(of: /Message-Id: <[0-9a-f-]{36}@example\.org>\n/))
        #expect(mail.text.replacing(id.output, with: "").hasPrefix(opening))
        #expect(mail.text.contains("When: Wednesday 3 September 2014, 09:00-10:00 (America/St_Johns)"))
        #expect(mail.text.contains("Content-Type: text/calendar; charset=UTF-8; method=REQUEST\n"))
        #expect(mail.unreachable.map(\.address) == ["urn:uuid:1"])
    }

    @Test func aRequestHasItsZoneAndAsksForAnswersButHasNoAlarm() throws {
        let text = try Invitation(to: EventSeries(event), now: now, in: zone).text
        #expect(text.contains("TZID:America/St_Johns"))
        #expect(text.contains("RSVP=TRUE:mailto:bo@example.org"))
        #expect(!text.contains("VALARM"))
        #expect(try ICSFile.checkStrictly([ICSInput(text.utf8)]).warnings == [])
    }

    @Test(arguments: [
        "x\r\nBcc: eve@example.org", "x\n\n.\nFrom me", "\" <eve@example.org>, \"", "x\n--=_calkit--",
        "=?UTF-8?Q?=0ABcc:_eve@example.org?=", "x\u{2028}Bcc: eve@example.org", "Zoë=0ABcc: eve",
        String(repeating: "長い ", count: 400),
    ])
    func textAddsNoHeaderRecipientOrPart(text: String) throws {
        var event = event
        event.summary = text
        event.notes = text
        event.organizer?.name = text
        event.attendees = [Participant(address: "bo@example.org", name: text), Participant(address: "cy@x.org" + text)]

        let mail = try mail(about: event).text
        let lines = mail.components(separatedBy: "\n")
        let header = lines.prefix { !$0.isEmpty }
        let names = header.filter { $0.first?.isWhitespace == false }.map { $0.prefix { $0 != ":" } }
        #expect(names == ["From", "To", "Message-Id", "Subject", "Date", "MIME-Version", "Content-Type"])

        let addressLines = header.prefix { !$0.hasPrefix("Message-Id") }.joined().replacing("\\\"", with: "")
        let outsideQuotes = addressLines.components(separatedBy: "\"").enumerated().filter { $0.offset % 2 == 0 }
        #expect(outsideQuotes.map(\.element).joined().count { $0 == "@" } == 2)

        #expect(!addressLines.contains("=0A") && !header.joined().contains("=?UTF-8?Q?=0A"))
        #expect(lines.count { $0.hasPrefix("--=_calkit") } == 3)
        #expect(lines.allSatisfy { $0.count <= 78 && $0.allSatisfy(\.isASCII) && $0 != "." && !$0.hasPrefix("From ") })
        #expect(try ICSFile([ICSInput(mail.utf8)]).report.eventCount == 1)
    }

    @Test(arguments: ["a@x.org,b@x.org", "|run@x.org", "-oQ@x.org", "a@x.org?cc=b", "/tmp/a@x.org", "a b@x.org", "a"])
    func anAddressThatIsNotPlainGetsNoMail(address: String) {
        var event = event
        event.attendees = [Participant(address: address)]
        #expect(throws: EventError.self) { try mail(about: event) }
    }

    private func mail(about event: Event) throws -> InvitationMail {
        try InvitationMail(Invitation(to: EventSeries(event), now: now, in: zone), in: zone)
    }
}
