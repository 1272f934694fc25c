import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

struct ExportTests {
    @Test func everythingComesOutAgain() throws {
        let text = #"""
            BEGIN:VCALENDAR
            VERSION:2.0
            PRODID:-//Example//EN
            X-WR-CALNAME:Work
            X-OWN;X-P=1:calendar
            BEGIN:VEVENT
            UID:a
            DTSTAMP:20240101T000000Z
            DTSTART;X-NOTE="a;b:c":20240304T090000Z
            SUMMARY;LANGUAGE=de:Odd \: escape
            ATTENDEE;MEMBER="mailto:a@example.org","mailto:b@example.org";CN=A^'B:mailto:c@example.org
            GEO:48.100000;11.50
            X-EMPTY:
            BEGIN:X-INNER
            X-A:1
            END:X-INNER
            END:VEVENT
            BEGIN:VTODO
            UID:b
            DTSTAMP:20240101T000000Z
            DUE:20240305
            END:VTODO
            BEGIN:X-THING
            UID:c
            END:X-THING
            END:VCALENDAR
            """#
        let file = try read(text)

        #expect(try file.lines() == text.split(separator: "\n").map(String.init))
        #expect(try file.readAgain().exported() == file.exported())
        #expect(try file.starts() == ["03-04T09:00"])
    }

    @Test func clashingDefinitionsAreKeptApart() throws {
        let texts = ["+0100", "+0500"].map {
            Fixtures.calendar("UID:\($0)\nDTSTART;TZID=Own:20240304T090000", header: fixedZone("Own", $0))
        }
        let file = try read(texts)

        #expect(try file.lines().filter { $0.hasPrefix("TZID:") } == ["TZID:Own", "TZID:Own (2)"])
        #expect(try file.readAgain().starts() == ["03-04T04:00", "03-04T08:00"])
        #expect(try read(texts.reversed()).exported() == file.exported())
    }

    @Test func anUnknownZoneDoesNotTakeAnotherFilesDefinition() throws {
        let start = "DTSTART;TZID=Own:20240304T090000"
        let file = try read(
            Fixtures.calendar("UID:a\n\(start)"),
            Fixtures.calendar("UID:b\n\(start)", header: fixedZone("Own", "+0500")))

        #expect(try file.readAgain().starts() == ["03-04T04:00", "03-04T09:00"])
    }

    @Test(arguments: [false, true])
    func floatingTimesKeepTheirOwnFilesZone(isReversed: Bool) throws {
        let texts = ["X-WR-TIMEZONE:Asia/Tokyo", "X-WR-TIMEZONE:Europe/Berlin", ""].enumerated().map {
            Fixtures.calendar("UID:\($0)\nDTSTART:20240304T090000", header: $1)
        }
        let copy = try read(isReversed ? texts.reversed() : texts).readAgain()
        let starts = try copy.starts(viewer: Fixtures.zone("America/New_York"))

        #expect(starts == ["03-04T00:00", "03-04T08:00", "03-04T14:00"])
    }

    @Test func aFloatingOverrideKeepsItsZoneWhenMerged() throws {
        let tokyo = Fixtures.calendar(
            "UID:a\nDTSTART:20240304T090000\nRRULE:FREQ=DAILY;COUNT=3\nEXDATE:20240306T090000",
            "UID:a\nRECURRENCE-ID:20240305T090000\nDTSTART:20240305T100000", header: "X-WR-TIMEZONE:Asia/Tokyo")
        let file = try read(tokyo, Fixtures.calendar("UID:b\nDTSTART:20240308T090000"))

        #expect(try file.readAgain().starts() == ["03-04T00:00", "03-05T01:00", "03-08T09:00"])
    }

    @Test func copiesInTwoCalendarsAreWrittenOnce() throws {
        let file = try read(
            Fixtures.calendar("\(basics)\nSEQUENCE:2\nSUMMARY:New", header: "X-WR-CALNAME:Home"),
            Fixtures.calendar("\(basics)\nSUMMARY:Old", header: "X-WR-CALNAME:Work"))

        #expect(try file.export(ExportOptions()) { _ in }.differingUIDs == ["a"])
        #expect(try file.readAgain().events.map(\.summary) == ["New"])
        #expect(try file.readAgain().calendars().map(\.name) == ["default"])

        let work = try read(file.exported(ExportOptions(calendars: ["Work"])))

        #expect(work.allSeries.map { [$0.calendar, $0.summary] } == [["Work", "Old"]])
    }

    @Test func vdirNamesAreSafeAndDistinct() throws {
        let uids = [
            "plain@example.org", "Plain@example.org", "../up", ".", "a/b", "日本", String(repeating: "x", count: 300),
        ]
        let file = try read(uids.map { Fixtures.calendar("UID:\($0)\nDTSTAMP:20240101T000000Z\nDTSTART:20240304") })
        let folder = try ScratchFolder()
        try file.writeVdir(to: folder["vdir"])
        let names = try FileManager.default.contentsOfDirectory(atPath: folder["vdir"].path)

        #expect(Set(names.map { $0.lowercased() }).count == uids.count)
        #expect(names.contains("plain@example.org.ics"))
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder.url.path) == ["vdir"])
        #expect(try ICSFile(contentsOf: folder["vdir"]).events == file.events)
    }
}
