import CalDates
import CalEvents
import CalICS
import TestSupport
import Testing

/// Text that was stored before a repair existed gets that repair's meaning.
struct StoredTextTests {
    private func source(_ lines: String, usage: ZoneUsage = ZoneUsage()) -> SourceText {
        SourceText(Array("BEGIN:VEVENT\n\(lines)\nEND:VEVENT\n".utf8), usage: usage)
    }

    private func event(in text: ItemText) throws -> Event {
        try #require(ItemReader(zones: Fixtures.zones).item(uid: "a", from: text).events.first)
    }

    @Test(arguments: [
        ("SUMMARY;CHARSET=ISO-8859-2:£ód¼", "Łódź"),
        ("SUMMARY;ENCODING=QUOTED-PRINTABLE:Caf=C3=\nX-CALKIT-UNREADABLE-LINE:=A9", "Café"),
    ])
    func encodedTextIsReadAndItsBytesStay(lines: String, summary: String) throws {
        let stored = source("\(basics)\n\(lines)")
        let event = try event(in: ItemText(shown: [stored]))

        #expect(event.summary == summary)
        #expect(event.source.bytes == stored.bytes)
    }

    @Test(arguments: [("europe/berlin", "06:00"), ("Europe/Berlin", "08:00")])
    func onlyANameInAnotherCaseGetsItsOwnZoneBack(name: String, time: String) throws {
        var usage = ZoneUsage()
        usage.named = [ZoneReference(name: name, zone: try Fixtures.zone("Europe/Berlin"))]
        var text = ItemText(shown: [source("UID:a\nDTSTART;TZID=\(name):20240304T090000", usage: usage)])
        var header = CalendarHeader(name: "Work")
        header.text = Array("BEGIN:VCALENDAR\n\(fixedZone(name, "+0300"))\nEND:VCALENDAR".utf8)

        text.restoreOwnZones(from: header)

        #expect(try Zone.utc.wallTime(at: event(in: text).start.date(for: .utc)).hourAndMinute == time)
    }
}
