import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

/// What the repairs leave in the text, and what they say.
struct RepairTests {
    @Test(arguments: [
        ("dtstart;;x-a=1;:20240304", "DTSTART;X-A=1:20240304"),
        ("DTSTART;TZID=(UTC+09:00) Seoul:20240304T100000", "DTSTART;TZID=\"(UTC+09:00) Seoul\":20240304T100000"),
        ("DTSTART;TZID=(UTC+09:00) Seoul;;X=1:20240304", "DTSTART;TZID=\"(UTC+09:00) Seoul\";X=1:20240304"),
        ("DTSTART;TZID=Asia/Tokyo:2024-03-04T10:00:00", "DTSTART;TZID=Asia/Tokyo:20240304T100000"),
    ])
    func aLineIsRepairedWithAWarning(written: String, exported: String) throws {
        let file = try read(Fixtures.calendar("UID:a\n\(written)"))
        #expect(Set(file.faults) == ["unreadableValue 5"])
        #expect(try file.lines().contains(exported))
    }

    @Test(arguments: [
        ("DTSTART:20240304T", "2024-03-04"),
        ("DTSTART;TZID=\"Asia/Tokyo;VALUE=DATE-TIME\":20240304T100000", "2024-03-04T01:00:00+00:00"),
    ])
    func aMangledStartIsUnderstood(written: String, meant: String) throws {
        let file = try read(Fixtures.calendar("UID:a\n\(written)"))
        let start = try #require(file.events.first?.start)

        #expect((start.isAllDay ? "\(start.wallTime.day)" : Zone.utc.timestamp(for: start.date(for: .utc))) == meant)
        #expect(try file.readAgain().events.first?.start == start)
    }

    @Test(arguments: ["GMT", "EST", "CET"])
    func anAbbreviationThatTheFileDefinesOtherwiseIsTheFilesZone(name: String) throws {
        let zone = """
            BEGIN:VTIMEZONE\nTZID:\(name)
            BEGIN:STANDARD\nDTSTART:19701025T020000\nRRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=-1SU
            TZOFFSETFROM:+1100\nTZOFFSETTO:+1000\nEND:STANDARD
            BEGIN:DAYLIGHT\nDTSTART:19700329T010000\nRRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=-1SU
            TZOFFSETFROM:+1000\nTZOFFSETTO:+1100\nEND:DAYLIGHT\nEND:VTIMEZONE
            """
        let file = try read(Fixtures.calendar("UID:a\nDTSTART;TZID=\(name):20240704T120000", header: zone))

        for reading in [file, try file.readAgain()] {
            #expect(
                reading.events.first?.start.date(for: .utc) == Zone.utc.date(at: WallTime(Day(2024, 7, 4), hour: 1)))
        }
    }

    @Test func aToDoWithNothingButAStampIsPassedOver() throws {
        let file = try read(Fixtures.calendar(basics, header: "BEGIN:VTODO\nDTSTAMP:20240101T000000Z\nEND:VTODO"))

        #expect(file.faults == ["strayLine 3"])
        #expect(file.toDos() == [])
    }

    @Test func aToDoThatKDEHasMovedOnIsDueAtItsNextInstance() throws {
        let toDo = """
            BEGIN:VTODO\nUID:t\nSUMMARY:Bins\nDTSTART:20240304T090000Z\nDUE:20240304T090000Z\nRRULE:FREQ=WEEKLY
            X-KDE-LIBKCAL-DTRECURRENCE:20240318T090000Z\nEND:VTODO
            """
        #expect(try read(Fixtures.calendar(header: toDo)).toDos().map { $0.due?.wallTime.day } == [Day(2024, 3, 18)])
    }

    @Test func unreadableValuesInAlarmsAndToDosAreExportedAsText() throws {
        let text = Fixtures.calendar(
            "UID:a\nDTSTART:20140902\nBEGIN:VALARM\nTRIGGER;RELATED=END:soon\nEND:VALARM",
            header: "BEGIN:VTODO\nUID:b\nDUE:20140230\nDTSTART:20140201\nEND:VTODO")
        let file = try ICSFile(text: text)
        let lines = try file.lines()

        #expect(file.report.warnings.map(\.kind) == [.unreadableValue, .unreadableAlarm])
        #expect(
            lines.filter { $0.hasPrefix("X-CALKIT") } == [
                "X-CALKIT-UNREADABLE-LINE:TRIGGER\\;RELATED=END:soon", "X-CALKIT-UNREADABLE-LINE:DUE:20140230",
            ])
        #expect(lines.contains("DTSTART:20140201"))
    }

    @Test(arguments: ["END:VALARM", "BEGIN:no name"])
    func anUnmatchedMarkerIsKeptAsText(line: String) throws {
        let file = try read(Fixtures.calendar("\(basics)\n\(line)"))
        #expect(file.faults == ["strayLine 6"])
        #expect(try file.lines().contains("X-CALKIT-UNREADABLE-LINE:\(line)"))
    }

    @Test func aStrayLineBetweenEventsIsPassedOver() throws {
        let file = try read(Fixtures.calendar(basics, header: "no property"))
        #expect(file.faults == ["strayLine 3"])
        #expect(try !file.exported().contains("no property"))
    }

    @Test func aSecondAlarmClosesTheFirst() throws {
        let alarms = "BEGIN:VALARM\nTRIGGER:-PT5M\nBEGIN:VALARM\nTRIGGER:-PT9M\nEND:VALARM"
        let file = try read(Fixtures.calendar("\(basics)\n\(alarms)"))
        #expect(file.faults == ["missingEnd 6"])
        #expect(file.events.first?.alarms.count == 2)
    }

    @Test func anUnknownComponentHoldsEventsOnlyIfItIsClosed() throws {
        let closed = try read(
            "BEGIN:VCALENDAR\nBEGIN:X-BOX\nBEGIN:VEVENT\n\(basics)\nEND:VEVENT\nEND:X-BOX\nEND:VCALENDAR")
        #expect(closed.faults == [])
        #expect(closed.events == [])

        let unclosed = try read(Fixtures.calendar(basics, header: "BEGIN:X-BOX"))
        #expect(unclosed.faults == ["missingEnd 3"])
        #expect(unclosed.events.map(\.uid) == ["a"])
    }

    @Test func theLinesOfAnEventWithNoBeginningAreNotTheCalendars() throws {
        let file = try read(Fixtures.calendar(basics, header: "X-WR-CALNAME:Work\nDTSTART:20240305\nEND:VEVENT"))
        #expect(file.faults == ["missingBegin 5"])
        #expect(file.report.skipped == 1)
        #expect(file.calendars().map(\.name) == ["Work"])
        #expect(try !file.lines().contains("DTSTART:20240305"))
    }

    @Test func norAreThoseOfAnEventWithNeitherBeginningNorEnd() throws {
        let file = try read(Fixtures.calendar(basics, header: "X-WR-CALNAME:Work\nUID:b\nDTSTART:20240305"))
        #expect(file.faults == ["missingBegin 5"])
        #expect(file.report.skipped == 1)
        #expect(file.calendars().map(\.name) == ["Work"])
        #expect(try !file.lines().contains("UID:b"))
    }

    @Test func aSpareEndCostsNothing() throws {
        let file = try read(Fixtures.calendar(basics, header: "END:VEVENT"))
        #expect(file.faults == ["missingBegin 3"])
        #expect(file.report.skipped == 0)
    }

    @Test func aCalendarWithNoEndMayBeCutOff() throws {
        let file = try read("BEGIN:VCALENDAR\nBEGIN:VEVENT\n\(basics)\nEND:VEVENT")
        #expect(file.faults == ["cutOff 5"])
        #expect(file.events.count == 1)
    }

    @Test(arguments: ["", "\n\u{FEFF}"])
    func joinedFilesAreAllRead(joint: String) throws {
        let first = Fixtures.calendar(basics).dropLast()
        let file = try read(first + joint + Fixtures.calendar("UID:b\nDTSTART:20240305"))
        #expect(file.faults == [])
        #expect(file.events.map(\.uid) == ["a", "b"])
    }

    @Test(arguments: [("LAST-MODIFIED:20240102T030405Z", "20240102T030405Z"), ("", "20330518T033320Z")])
    func aMissingStampIsTheLastChangeOrElseTheClock(line: String, stamp: String) throws {
        let input = ICSInput(Fixtures.calendar("\(basics)\n\(line)").utf8)
        let file = try ICSFile([input]) { Date(timeIntervalSince1970: 2e9) }

        #expect(try file.lines().contains("DTSTAMP:\(stamp)"))
    }

    @Test(arguments: [
        ("RECURRENCE-ID;RANGE=THISANDFUTURE;VALUE=DATE:20240305", "DTSTART;VALUE=DATE:20240305", []),
        ("", "DTSTART:20240101T000000Z", []),
        ("DTSTART:never", "DTSTART:20240101T000000Z", ["unreadableValue 7"]),
    ])
    func aCancellationGainsAStartAndAStatus(line: String, start: String, faults: [String]) throws {
        let file = try read(Fixtures.calendar("UID:a\nDTSTAMP:20240101T000000Z\n\(line)", header: "METHOD:CANCEL"))
        #expect(file.faults == faults)
        #expect(try file.lines().contains(start))
        #expect(try file.lines().contains("STATUS:CANCELLED"))
    }

    @Test func anOverrideWithAnUnreadableIDLeavesItsSeries() throws {
        let file = try read(Fixtures.calendar(basics, "UID:a\nRECURRENCE-ID:then\nDTSTART:20240305T090000Z"))
        #expect(file.faults == ["unreadableValue 9"])
        #expect(try file.starts() == ["03-04T09:00", "03-05T09:00"])
    }
}
