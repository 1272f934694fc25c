import CalKit
import Foundation
import TestSupport
import Testing

/// How bytes become events, and what a fault in them costs.
struct ReadingTests {
    private static let start: String = "DTSTART:20240304T090000Z"
    private static let lunch: String = vevent("UID:lunch", "DTSTART:20240304T120000Z", "SUMMARY:Lunch")
    private static let tea: String = vevent("UID:tea", "DTSTART:20240304T160000Z", "SUMMARY:Tea")

    /// A file whose one event has these bytes as its summary.
    private func file(withSummary bytes: [UInt8]) -> [UInt8] {
        let head = "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nUID:a\r\n\(Self.start)\r\nSUMMARY:"
        let tail = "\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"
        return Array(head.utf8) + bytes + Array(tail.utf8)
    }

    // MARK: Encoding and lines

    @Test func aByteOrderMarkIsDropped() throws {
        let readings = try Readings("\u{FEFF}" + vcalendar("X-WR-CALNAME:Meals", Self.lunch))

        try readings.expect(\.summary, ["Lunch"])
        try readings.expect(\.calendar, ["Meals"])
        readings.expectWarnings([])
    }

    @Test(arguments: [" ", "\t"])
    func aFoldInsideACharacterIsUndoneBeforeDecoding(indent: String) throws {
        let foldedEuroSign: [UInt8] = [0xE2, 0x82] + Array("\r\n\(indent)".utf8) + [0xAC]

        try Readings(bytes: file(withSummary: foldedEuroSign)).expect(\.summary, ["€"])
    }

    @Test(arguments: [String.Encoding.utf16LittleEndian, .utf16BigEndian])
    func utf16IsRecognisedByItsMark(encoding: String.Encoding) throws {
        let text = "\u{FEFF}" + vcalendar(vevent("UID:a", Self.start, "SUMMARY:Größe 🎉"))
        let bytes = try #require(text.data(using: encoding))

        try Readings(bytes: bytes).expect(\.summary, ["Größe 🎉"])
    }

    @Test(arguments: [["\r\n"], ["\n"], ["\r"], ["\n", "\r\n", "\r"], ["\r\n\r\n", "\n\n\n"]])
    func anyLineEndsAndBlankLinesAreRead(lineEnds: [String]) throws {
        let calendar = vcalendar(vevent("UID:a", Self.start, "SUMMARY:Stand", " -up"))
        var text = ""
        for (index, line) in calendar.split(separator: "\r\n").enumerated() {
            text += line + lineEnds[index % lineEnds.count]
        }

        try Readings(text).expect(\.headline, ["2024-03-04T09:00Z Stand-up"])
    }

    @Test func namesAndEnumeratedValuesAreReadInAnyCase() throws {
        let readings = try Readings(
            """
            begin:vcalendar
            Begin:VEvent
            uid:a
            dtstart;tzid=Europe/Berlin:20240304T090000
            rrule:freq=weekly;byday=mo,tu;count=2
            Summary:Mixed Case
            status:tentative
            transp:Transparent
            attendee;partstat=accepted:mailto:ada@example.org
            end:vevent
            begin:vevent
            uid:b
            dtstart;value=date:20240306
            status:cancelled
            end:vevent
            end:vcalendar

            """)

        try readings.expect(\.headline, ["2024-03-04T08:00Z Mixed Case", "2024-03-05T08:00Z Mixed Case"])
        try readings.expect(\.event.status, [.tentative, .tentative])
        try readings.expect(\.event.transparency, [.transparent, .transparent])
        try readings.expect(\.event.attendees.first?.answer, [.accepted, .accepted])
    }

    // MARK: What surrounds the events

    @Test(arguments: ["Our timetable\r\n", "From: ada@example.org\r\nContent-Type: text/calendar\r\n\r\n"])
    func textAroundTheCalendarIsPassedOver(heading: String) throws {
        try Readings(heading + vcalendar(Self.lunch) + "Sent from my desk\r\n").expect(\.summary, ["Lunch"])
    }

    @Test func everyCalendarInAFileIsRead() throws {
        try Readings(vcalendar(Self.lunch) + vcalendar(Self.tea)).expect(\.summary, ["Lunch", "Tea"])
    }

    @Test(arguments: [
        ("<!DOCTYPE html>\n<html><body>Sign in</body></html>\n", "<!DOCTYPE html>"),
        ("Subject,Start Date,Start Time\nLunch,03/04/2024,12:00\n", "Subject,Start Date,Start Time"),
        ("Lunch on Monday\n", "Lunch on Monday"),
    ])
    func anotherKindOfFileIsAnErrorThatQuotesIt(text: String, firstLine: String) throws {
        let folder = try ScratchFolder()
        let store = EventStore(at: folder["store.db"])
        let isExplained = { (error: any Error) in
            guard let error = error as? ICSError else { return false }
            return error.kind == .notACalendar
                && error.message.contains("not iCalendar: it starts with \"\(firstLine)\"")
        }

        #expect(performing: { try ICSFile(text: text) }, throws: isExplained)
        #expect(performing: { try store.importEvents(from: [ICSInput(text.utf8)]) }, throws: isExplained)
    }

    // MARK: Damage

    @Test func aLineThatIsNoPropertyCostsOnlyItself() throws {
        let readings = try Readings(event: Self.start, "bring your own lunch", "SUMMARY:Picnic")

        try readings.expect(\.headline, ["2024-03-04T09:00Z Picnic"])
        readings.expectWarnings([.strayLine])
        #expect(readings.file.report.warnings.map(\.line) == [6])
    }

    @Test func anEventWithABrokenAlarmIsRead() throws {
        let alarm = component("VALARM", ["ACTION:DISPLAY", "TRIGGER:soon"])
        let readings = try Readings(event: Self.start, alarm, "SUMMARY:Picnic")

        try readings.expect(\.headline, ["2024-03-04T09:00Z Picnic"])
        readings.expectWarnings([.unreadableAlarm])
    }

    @Test func eventsWithNoCalendarAroundThemAreRead() throws {
        let readings = try Readings(Self.lunch + "\r\n")

        try readings.expect(\.summary, ["Lunch"])
        readings.expectWarnings([.missingBegin])
    }

    @Test func theNextEventClosesAnUnclosedOne() throws {
        let readings = try Readings(vcalendar("BEGIN:VEVENT", "UID:a", Self.start, "SUMMARY:Open", Self.lunch))

        try readings.expect(\.headline, ["2024-03-04T09:00Z Open", "2024-03-04T12:00Z Lunch"])
        readings.expectWarnings([.missingEnd])
    }

    @Test func theEndOfTheCalendarClosesAnUnclosedEvent() throws {
        let readings = try Readings(vcalendar("BEGIN:VEVENT", "UID:a", Self.start, "SUMMARY:Open"))

        try readings.expect(\.summary, ["Open"])
        readings.expectWarnings([.missingEnd])
    }

    @Test func aCutOffFileLosesOnlyItsUnfinishedEvent() throws {
        let unfinished = "BEGIN:VEVENT\r\nUID:a\r\n\(Self.start)\r\nSUMMARY:Unfini"
        let readings = try Readings("BEGIN:VCALENDAR\r\n\(Self.lunch)\r\n\(Self.tea)\r\n\(unfinished)")

        try readings.expect(\.summary, ["Lunch", "Tea"])
        readings.expectWarnings([.cutOff])
    }

    @Test(arguments: [
        "DTSTART:20240230T090000Z", "DTSTART;VALUE=DATE:20240431", "DTSTART:20231301T090000Z",
        "DTSTART:20240304T250000Z", "DTSTART:20240304T096000Z", "DTSTART:soon", "LOCATION:No start",
    ])
    func anEventWithNoReadableStartIsSkipped(line: String) throws {
        let readings = try Readings(vcalendar(vevent("UID:a", line, "SUMMARY:Broken"), Self.lunch))

        try readings.expect(\.summary, ["Lunch"], on: Day.supported)
        readings.expectWarnings([.unreadableStart])
        #expect(readings.file.report.skipped == 1)
    }

    @Test(arguments: [
        "DTEND:20240332T100000Z", "DURATION:an hour", "RDATE:20240230T090000Z", "EXDATE:20240233T090000Z",
    ])
    func anUnreadableValueCountsAsAbsent(line: String) throws {
        let readings = try Readings(event: Self.start, line)

        try readings.expect(\.span, ["2024-03-04T09:00Z/2024-03-04T09:00Z"])
        readings.expectWarnings([.unreadableValue])
    }

    @Test func anUnreadableEndLeavesTheDurationToCount() throws {
        let readings = try Readings(event: Self.start, "DTEND:later", "DURATION:PT2H")

        try readings.expect(\.span, ["2024-03-04T09:00Z/2024-03-04T11:00Z"])
    }

    @Test func anUnreadableDateInAListCostsOnlyItself() throws {
        let readings = try Readings(event: Self.start, "RDATE:20240305T090000Z,20240230T090000Z,20240307T090000Z")

        try readings.expect(\.startText, ["2024-03-04T09:00Z", "2024-03-05T09:00Z", "2024-03-07T09:00Z"])
        readings.expectWarnings([.unreadableValue])
    }

    @Test func ofTwoStartsTheFirstCounts() throws {
        try Readings(event: Self.start, "DTSTART:20240305T100000Z").expect(\.startText, ["2024-03-04T09:00Z"])
    }

    @Test func eachWarningLiesInsideItsEvent() throws {
        // The events are on lines 3–7, 8–11, 12–17 and 18–21.
        let readings = try Readings(
            vcalendar(
                vevent("UID:a", Self.start, "DTEND:later"),
                vevent("UID:b", "SUMMARY:No start"),
                vevent("UID:c", Self.start, "RRULE:FREQ=", " SOMETIMES"),
                vevent("UID:d", "DTSTART;TZID=Atlantis:20240304T090000")))
        let eventLines = [3...7, 8...11, 12...17, 18...21]

        readings.expectWarnings([.unreadableValue, .unreadableStart, .unreadableRule, .unknownZone])
        for (warning, lines) in zip(readings.file.report.warnings, eventLines) {
            #expect(lines.contains(warning.line), "\(warning)")
        }
    }

    // MARK: Rules

    @Test(arguments: [
        "FREQ=SOMETIMES", "COUNT=3", "FREQ=DAILY;BYMOON=1", "FREQ=YEARLY;BYMONTH=13", "FREQ=MONTHLY;BYMONTHDAY=32",
        "FREQ=DAILY;BYHOUR=24", "FREQ=WEEKLY;BYDAY=XX", "FREQ=DAILY;COUNT=0", "FREQ=DAILY;INTERVAL=0",
        "FREQ=DAILY;INTERVAL=-1", "RSCALE=MARTIAN;FREQ=DAILY",
    ])
    func anUnreadableRuleOccursOnceAndIsKeptForExport(rule: String) throws {
        let readings = try Readings(event: Self.start, "RRULE:\(rule)")

        try readings.expect(\.startText, ["2024-03-04T09:00Z"], on: Day(2024, 1, 1)...Day(2026, 12, 31))
        readings.expectWarnings([.unreadableRule])
        #expect(readings.export.lines(named: "RRULE") == ["RRULE:\(rule)"])
    }

    @Test func anEmptyRuleIsNoRule() throws {
        let readings = try Readings(event: Self.start, "RRULE:")

        try readings.expect(\.isRecurring, [false])
        readings.expectWarnings([])
    }

    @Test(arguments: [
        "FREQ=DAILY;COUNT=2;", ";FREQ=DAILY;;COUNT=2", "FREQ=DAILY; COUNT=2", "FREQ=WEEKLY;BYDAY=MO, TU;COUNT=2",
        "FREQ=DAILY;BYMONTH=;COUNT=2", "FREQ=DAILY;X-COLOUR=red;COUNT=2", "FREQ=DAILY;COUNT=0;UNTIL=20240305T090000Z",
        "FREQ=DAILY;COUNT=-1;UNTIL=20240305T090000Z",
    ])
    func anUntidyRuleIsTolerated(rule: String) throws {
        let readings = try Readings(event: Self.start, "RRULE:\(rule)")

        try readings.expect(\.startText, ["2024-03-04T09:00Z", "2024-03-05T09:00Z"])
    }

    // MARK: Values

    @Test func theTimeFollowsTheLastColonOfAnUnquotedZoneName() throws {
        let label = "(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna"

        try Readings(event: "DTSTART;TZID=\(label):20240304T090000").expect(\.startText, ["2024-03-04T08:00Z"])
    }

    @Test func hour24IsTheNextMidnight() throws {
        let readings = try Readings(event: "DTSTART:20240228T240000Z", "DTEND:20240229T240000Z")

        try readings.expect(\.span, ["2024-02-29T00:00Z/2024-03-01T00:00Z"])
    }

    @Test func aLeapSecondIsSecond59() throws {
        try Readings(event: "DTSTART:20240630T235960Z").expect(\.startText, ["2024-06-30T23:59:59Z"])
    }

    @Test(arguments: ["UID:", "CLASS:PUBLIC"])
    func eventsWithNoUIDStandAloneAndAreNotImportedTwice(line: String) throws {
        let text = vcalendar(vevent(line, Self.start, "SUMMARY:One"), vevent(line, Self.start, "SUMMARY:Two"))

        try Readings(text).expect(\.summary, ["One", "Two"])
        try Readings(text, text).expect(\.summary, ["One", "Two"])
    }

    @Test(arguments: [
        (#"a\, b\; c"#, "a, b; c"), (#"one\ntwo\Nthree"#, "one\ntwo\nthree"), (#"C:\\new"#, #"C:\new"#),
        (#"Note\: \"this\""#, #"Note: "this""#), ("  spaced  ", "  spaced  "), ("a, b; c: d", "a, b; c: d"),
    ])
    func textIsUnescapedAndNeverTrimmed(written: String, meant: String) throws {
        let readings = try Readings(
            event: Self.start, "SUMMARY:\(written)", "LOCATION:\(written)", "DESCRIPTION:\(written)")

        try readings.expect(\.summary, [meant])
        try readings.expect(\.location, [meant])
        try readings.expect(\.event.notes, [meant])
    }

    @Test func aMissingSummaryIsEmpty() throws {
        try Readings(event: Self.start).expect(\.summary, [""])
    }
}
