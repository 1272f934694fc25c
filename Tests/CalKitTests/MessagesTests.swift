import CalKit
import Testing

/// What each `METHOD` does, to events and to to-dos.
struct MessagesTests {
    private static let series: String = message(
        "REQUEST", "DTSTART:20240304T090000Z", "RRULE:FREQ=DAILY;COUNT=2", "SUMMARY:Daily", "ATTENDEE:mailto:ann@x.org")
    private static let toDo: String = vcalendar(
        component("VTODO", ["UID:a", "DTSTAMP:20240101T000000Z", "SUMMARY:Task", "ATTENDEE:mailto:ann@x.org"]))

    private static func message(_ method: String, kind: String = "VEVENT", _ lines: String...) -> String {
        vcalendar("METHOD:\(method)", component(kind, ["UID:a", "DTSTAMP:20240101T000000Z"] + lines))
    }

    @Test func addGivesTheSeriesAnotherInstanceInEitherOrder() throws {
        let addition = Self.message("ADD", "SEQUENCE:1", "DTSTART:20240320T100000Z", "SUMMARY:Extra")

        for readings in [try Readings(Self.series, addition), try Readings(addition, Self.series)] {
            try readings.expect(
                \.headline, ["2024-03-04T09:00Z Daily", "2024-03-05T09:00Z Daily", "2024-03-20T10:00Z Extra"])
            #expect(readings.export.lines(named: "RDATE") == ["RDATE:20240320T100000Z"])
        }
    }

    @Test func anAddedInstanceCanBeCancelledOrLeftOutOfANewerSeries() throws {
        let addition = Self.message("ADD", "SEQUENCE:1", "DTSTART:20240320T100000Z")
        let cancellation = Self.message("CANCEL", "SEQUENCE:2", "RECURRENCE-ID:20240320T100000Z")
        let newer = Self.series.replacing("UID:a", with: "UID:a\r\nSEQUENCE:2")

        for last in [cancellation, newer] {
            try Readings(Self.series, addition, last).expect(\.startText, ["2024-03-04T09:00Z", "2024-03-05T09:00Z"])
        }
    }

    @Test(arguments: [
        ("COUNTER", "ann@x.org proposes 2024-03-11 15:00 (UTC) for \"Other\""),
        ("DECLINECOUNTER", "the organizer declines"), ("REFRESH", "ann@x.org asks for the latest version"),
    ])
    func aProposalChangesNothingAndSaysWhatWasAsked(method: String, words: String) throws {
        let lines = "SEQUENCE:1\r\nDTSTART:20240311T150000Z\r\nSUMMARY:Other\r\nATTENDEE:mailto:ann@x.org"

        let readings = try Readings(Self.series, Self.message(method, lines))
        #expect(try readings.export.text == Readings(Self.series).export.text)
        #expect(readings.file.report.warnings.map { $0.message.contains(words) } == [true])

        #expect(
            try Readings(Self.toDo, Self.message(method, kind: "VTODO", lines)).export.lines.contains("SUMMARY:Task"))
        #expect(try Readings(Self.message(method, lines)).store.calendars() == [])
    }

    @Test func aDelegationKeepsItsParametersAndAddsTheDelegateInEveryOrder() throws {
        let delegation = Self.message(
            "REPLY", "ATTENDEE;PARTSTAT=DELEGATED;DELEGATED-TO=\"mailto:bob@x.org\":mailto:ann@x.org")
        let acceptance = Self.message(
            "REPLY", "ATTENDEE;PARTSTAT=ACCEPTED;DELEGATED-FROM=\"mailto:ann@x.org\":mailto:bob@x.org")

        for readings in [
            try Readings(Self.series, delegation, acceptance), try Readings(acceptance, delegation, Self.series),
        ] {
            #expect(
                readings.export.lines(named: "ATTENDEE") == [
                    "ATTENDEE;PARTSTAT=DELEGATED;DELEGATED-TO=\"mailto:bob@x.org\":mailto:ann@x.org",
                    "ATTENDEE;PARTSTAT=ACCEPTED;DELEGATED-FROM=\"mailto:ann@x.org\":mailto:bob@x.org",
                ])
        }
    }

    @Test func aReplyChangesOnlyTheAnswerOfAToDo() throws {
        let reply = Self.message("REPLY", kind: "VTODO", "ATTENDEE;PARTSTAT=COMPLETED:mailto:ann@x.org")

        for readings in [try Readings(Self.toDo, reply), try Readings(reply, Self.toDo)] {
            #expect(readings.export.lines(named: "SUMMARY") == ["SUMMARY:Task"])
            #expect(readings.export.lines(named: "ATTENDEE") == ["ATTENDEE;PARTSTAT=COMPLETED:mailto:ann@x.org"])
        }
    }

    @Test func aCancelledToDoIsKeptWhole() throws {
        let cancellation = Self.message("CANCEL", kind: "VTODO", "SEQUENCE:1")

        for readings in [try Readings(Self.toDo, cancellation), try Readings(cancellation, Self.toDo)] {
            #expect(readings.export.lines(named: "SUMMARY") == ["SUMMARY:Task"])
            #expect(readings.export.lines(named: "STATUS") == ["STATUS:CANCELLED"])
        }
    }
}
