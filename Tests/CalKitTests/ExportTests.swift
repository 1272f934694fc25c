import CalKit
import Foundation
import TestSupport
import Testing

/// What an export keeps, and the form that it has.
struct ExportTests {
    private static let start: String = "DTSTART:20240304T090000Z"
    private static let stamp: String = "DTSTAMP:20240101T000000Z"

    private let editor: SeriesEditor = SeriesEditor(now: Zone.utc.date(at: WallTime(Day(2024, 2, 1))), zone: .utc)

    // MARK: Nothing is lost

    @Test func everyComponentPropertyAndParameterComesOutUnchanged() throws {
        let alarm = component(
            "VALARM", ["ACTION:X-BUZZ", "TRIGGER;RELATED=END:-PT300S", "ACKNOWLEDGED:20240304T085500Z"])
        let event = vevent(
            "UID:a", Self.stamp, Self.start, "DURATION:PT90M", "RRULE:INTERVAL=1;FREQ=WEEKLY;X-NOTE=kept",
            "SUMMARY;LANGUAGE=de;X-TONE=dry:Besprechung", #"DESCRIPTION:one\Ntwo\, three"#, "LOCATION:",
            "GEO:52.5200000;13.40", #"CATEGORIES:a\,b,c"#, "CONFERENCE;VALUE=URI;FEATURE=AUDIO,VIDEO:tel:+1-555,,7",
            #"ATTENDEE;CN="Raman; Priya";MEMBER="mailto:a@example.org","mailto:b@example.org":mailto:p@example.org"#,
            "ATTACH;ENCODING=BASE64;VALUE=BINARY:AAECAw==", "X-CARET;X-TEXT=a^nb^'c:x;y,z", "X-TWICE:1", "X-TWICE:1",
            "UNHEARD-OF;UNKNOWN=1:value", alarm, component("VLOCATION", ["UID:place", "NAME:Hall"]))
        let others = [
            component("VTODO", ["UID:b", Self.stamp, "DUE;VALUE=DATE:20240305", "PERCENT-COMPLETE:40"]),
            component("VJOURNAL", ["UID:c", Self.stamp, "DESCRIPTION:One", "DESCRIPTION:Two"]),
            component("X-OUTER", ["UID:d", Self.stamp, component("X-INNER", ["X-DEPTH:2"])]),
        ]

        try Readings(vcalendar(event, others.joined(separator: "\r\n"))).expect([String]()) { source in
            let unfolded = try Export(of: source).lines.joined(separator: "\r\n")
            let lost = ([event] + others).filter { !unfolded.contains($0) }
            return lost
        }
    }

    @Test func aMissingUIDAndStampAreAdded() throws {
        let export = try Readings(vcalendar(vevent(Self.start))).export

        #expect(export.lines(named: "UID").count == 1)
        #expect(export.lines(named: "UID") != ["UID:"])
        #expect(export.lines(named: "DTSTAMP").count == 1)
    }

    // MARK: Form

    @Test(arguments: ["a", "é", "€", "🎉"], 0..<4)
    func longLinesAreFoldedBetweenCharacters(character: String, padding: Int) throws {
        let summary = String(repeating: "x", count: padding) + String(repeating: character, count: 200)
        let readings = try Readings(event: Self.start, "SUMMARY:\(summary)")

        readings.export.expectWellFormed()
        try readings.expect(\.summary, [summary])
    }

    @Test func anyInputComesOutAsOneCalendarInUTF8WithCRLF() throws {
        let text = Fixtures.calendar("UID:a\n\(Self.start)\nSUMMARY:Café") + Fixtures.calendar("UID:b\n\(Self.start)")
        let input = ICSInput(try #require(text.data(using: .isoLatin1)), encoding: "ISO-8859-1")
        let export = try Readings(inputs: [input]).export

        export.expectWellFormed()
        #expect(export.lines(named: "UID").sorted() == ["UID:a", "UID:b"])
        #expect(export.lines(named: "SUMMARY") == ["SUMMARY:Café"])
    }

    // MARK: Zones

    @Test func eachZoneThatIsUsedAndCanBeResolvedIsDefinedOnce() throws {
        let text = vcalendar(
            fixedZone("Own", offset: "+0300"),
            vevent("UID:a", "DTSTART;TZID=Europe/Berlin:20240304T090000", "DTEND;TZID=Own:20240304T190000"),
            vevent("UID:b", "DTSTART;TZID=Europe/Berlin:20240304T090000", "RDATE;TZID=Asia/Tokyo:20240305T090000"),
            vevent("UID:c", "DTSTART;TZID=Eastern Standard Time:20240304T090000"),
            vevent("UID:d", "DTSTART;TZID=Atlantis:20240304T090000"),
            component("VTODO", ["UID:e", "DUE;TZID=Europe/London:20240304T090000"]))
        let names = ["Asia/Tokyo", "Eastern Standard Time", "Europe/Berlin", "Europe/London", "Own"]

        try Readings(text).expect(names.map { "TZID:\($0)" }) { try Export(of: $0).lines(named: "TZID").sorted() }
    }

    @Test func mergedFilesThatDefineOneNameDifferentlyKeepTheirMeanings() throws {
        let start = "DTSTART;TZID=Office:20240304T090000"
        let readings = try Readings(
            vcalendar(fixedZone("Office", offset: "+0300"), vevent("UID:a", start, "SUMMARY:East")),
            vcalendar(fixedZone("Office", offset: "-0300"), vevent("UID:b", start, "SUMMARY:West")))

        try readings.expect(\.headline, ["2024-03-04T06:00Z East", "2024-03-04T12:00Z West"])
    }

    @Test func mergedFilesWithDifferentCalendarZonesKeepTheirMeanings() throws {
        let start = "DTSTART:20240304T090000"
        let readings = try Readings(
            vcalendar("X-WR-TIMEZONE:Asia/Tokyo", vevent("UID:a", start, "SUMMARY:Tokyo")),
            vcalendar("X-WR-TIMEZONE:Europe/Berlin", vevent("UID:b", start, "SUMMARY:Berlin")))

        try readings.expect(\.headline, ["2024-03-04T00:00Z Tokyo", "2024-03-04T08:00Z Berlin"])
    }

    // MARK: What CalKit creates

    @Test(arguments: [
        ("America/New_York", ["2006-10-30T14:00Z", "2012-10-30T13:00Z", "2018-10-30T13:00Z"]),
        ("Europe/Moscow", ["2006-10-30T06:00Z", "2012-10-30T05:00Z", "2018-10-30T06:00Z"]),
        ("Australia/Lord_Howe", ["2006-10-29T22:00Z", "2012-10-29T22:00Z", "2018-10-29T22:00Z"]),
    ])
    func theDefinitionOfANewEventsZoneIsRightForItsDates(name: String, starts: [String]) throws {
        let start = EventTime.zoned(WallTime(Day(2006, 10, 30), hour: 9), try Fixtures.zone(name))
        let everySixYears = EventChanges(rules: [RecurrenceRule(.yearly, interval: 6, count: 3)])
        var file = ICSFile()
        try file.add(editor.makeEvent("Reunion", start: start, everySixYears))

        // Under a name that no database has, only the definition can give the times.
        let disguised = try Export(of: file).text.replacingOccurrences(of: name, with: "Disguised")

        try Readings(disguised).expect(\.startText, starts, on: Day.supported)
    }

    @Test(arguments: [(2, false), (9, true)])
    func anOldDefinitionStaysOnlyIfItIsRightForAllOfANewSeries(count: Int, reachesWinter: Bool) throws {
        let name = "America/Mexico_City"
        let imported = vevent("UID:a", "DTSTART;TZID=\(name):20190701T090000")
        let readings = try Readings(vcalendar(fixedZone(name, offset: "-0500"), imported))

        let start = EventTime.zoned(WallTime(Day(2020, 7, 1), hour: 9), try Fixtures.zone(name))
        let monthly = EventChanges(rules: [RecurrenceRule(.monthly, count: count)])
        try readings.store.add(editor.makeEvent("Call", start: start, monthly))

        let offsets = try Export(of: readings.store).lines(named: "TZOFFSETTO")
        #expect(offsets.contains("TZOFFSETTO:-0600") == reachesWinter)
    }

    @Test func anEditedSeriesHasOneFormOfTimeThroughout() throws {
        let readings = try Readings(event: "DTSTART;TZID=Europe/Berlin:20240304T090000", "RRULE:FREQ=DAILY;COUNT=3")

        try readings.store.update("a") { series in
            let second = try series.occurrence(on: Day(2024, 3, 5), in: .utc)
            return try editor.edit(series, at: second, scope: .this, EventChanges(summary: "Changed"))
        }
        try readings.store.update("a") { series in
            let third = try series.occurrence(on: Day(2024, 3, 6), in: .utc)
            let remainder = try editor.delete(third, from: series, scope: .this)
            return [try #require(remainder)]
        }

        let export = try Export(of: readings.store)
        export.expectWellFormed()
        #expect(export.lines(named: "RECURRENCE-ID") == ["RECURRENCE-ID;TZID=Europe/Berlin:20240305T090000"])
        #expect(export.lines(named: "EXDATE") == ["EXDATE;TZID=Europe/Berlin:20240306T090000"])
        #expect(export.lines.contains("DTSTART;TZID=Europe/Berlin:20240305T090000"))
    }
}
