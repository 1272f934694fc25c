import CalICS
import Foundation
import TestSupport
import Testing

struct StrictCheckTests {
    /// A valid event, on the lines 6 to 8 of a calendar with a `METHOD`, and 5 to 7 of one without.
    private let valid: String = "UID:a\nDTSTAMP:20240101T000000Z\nDTSTART:20240304T090000Z"
    private let invited: String = "SUMMARY:\nORGANIZER:mailto:jo@example.org\nATTENDEE:mailto:ann@example.org"

    /// Each warning as its line and message.
    private func findings(_ event: String, method: String? = nil) throws -> [String] {
        var header = "PRODID:test"
        if let method {
            header += "\nMETHOD:\(method)"
        }
        return try findings(inFile: Fixtures.calendar(event, header: header))
    }

    private func findings(inFile text: String) throws -> [String] {
        let report = try ICSFile.checkStrictly([ICSInput(text.utf8)], zones: Fixtures.zones)
        return report.warnings.map { "\($0.line): \($0.message)" }
    }

    @Test func whatIsValidPasses() throws {
        #expect(try findings(valid) == [])
        #expect(try findings("\(valid)\n\(invited)", method: "REQUEST") == [])
    }

    @Test func whatARepairWouldAddIsMissed() throws {
        #expect(
            try findings("UID:\nDTSTART:20240304") == [
                "4: VEVENT has no UID, which RFC 5545 requires; add one",
                "4: VEVENT has no DTSTAMP, which RFC 5545 requires; add one",
            ])
    }

    @Test func eachMethodHasItsOwnRequirements() throws {
        #expect(
            try findings("\(valid)\n\(invited)", method: "cancel") == [
                "5: VEVENT has no SEQUENCE, which METHOD:CANCEL requires; add one"
            ])
        #expect(
            try findings("\(valid)\n\(invited)\nATTENDEE:mailto:bob@example.org", method: "REPLY") == [
                "12: VEVENT has ATTENDEE 2 times, but METHOD:REPLY allows one; keep one"
            ])
    }

    @Test func whatBothStandardsRequireIsSaidOnce() throws {
        let found = try findings("UID:a\nDTSTART:20240304\n\(invited)", method: "REQUEST")
        #expect(found == ["5: VEVENT has no DTSTAMP, which RFC 5545 requires; add one"])
    }

    @Test func aWrongStatusIsSaidOnce() throws {
        let found = try findings("\(valid)\n\(invited)\nSTATUS:CANCELLED", method: "REQUEST")
        #expect(found.count == 1)
        #expect(found.first?.hasPrefix("12: STATUS is not as METHOD:REQUEST wants it: value must be") == true)
    }

    @Test(arguments: [
        ("PERCENT-COMPLETE:5", "8: VEVENT has PERCENT-COMPLETE, which RFC 5545 does not allow there; remove it"),
        ("DTEND:20240305", "8: one of DTSTART and DTEND is a date and the other a time; give both in the same form"),
        (
            "RRULE:FREQ=DAILY;COUNT=2;UNTIL=20240309T000000Z",
            "8: RRULE has both COUNT and UNTIL, which RFC 5545 does not allow; keep one"
        ),
        (
            "EXDATE;TZID=Asia/Tokyo:20240305T090000",
            "8: the calendar has no VTIMEZONE for \"Asia/Tokyo\", which RFC 5545 requires; add one"
        ),
        (
            "BEGIN:VALARM\nACTION:DISPLAY\nTRIGGER:-PT5M\nEND:VALARM",
            "8: VALARM has no DESCRIPTION, which RFC 5545 requires; add one"
        ),
        (
            "BEGIN:VALARM\nACTION:AUDIO\nTRIGGER:-PT5M\nREPEAT:2\nEND:VALARM",
            "8: VALARM has no DURATION, which RFC 5545 requires; add one"
        ),
    ])
    func whatCanBeReadMayStillBeWrong(lines: String, finding: String) throws {
        #expect(try findings("\(valid)\n\(lines)") == [finding])
    }

    @Test func whatTheOrdinaryCheckSaysIsNotRepeated() throws {
        #expect(try findings("\(valid)\nDTSTART:20240305") == ["8: a second DTSTART; the first counts"])
        #expect(try findings("UID:a\nDTSTAMP:20240101T000000Z") == ["4: there is no DTSTART; the event was skipped"])
        #expect(try findings(inFile: "Dear Ann").count == 1)
    }

    @Test func aWrongCalendarDoesNotHideItsComponents() throws {
        let toDo = "BEGIN:VTODO\nUID:t\nDTSTAMP:20240101T000000Z\nDUE:20240305\nDUE:20240306\nEND:VTODO"
        #expect(
            try findings(inFile: Fixtures.calendar(header: toDo)) == [
                "1: VCALENDAR has no PRODID, which RFC 5545 requires; add one",
                "7: VTODO has DUE 2 times, but RFC 5545 allows one; keep one",
            ])
    }

    @Test func warningsAreInOrderOfFileAndLine() throws {
        let text = Fixtures.calendar("\(basics)\nstray", header: "PRODID:test")
        let report = try ICSFile.checkStrictly([ICSInput(text.utf8, name: "b"), ICSInput(text.utf8, name: "a")])
        #expect(report.warnings.map { "\($0.file) \($0.line)" } == ["b 4", "b 7", "a 4", "a 7"])
    }
}
