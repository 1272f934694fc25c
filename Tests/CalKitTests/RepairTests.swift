import CalKit
import Foundation
import TestSupport
import Testing

/// Faults that have one plain meaning: each is read so, warned of inside its event, and exported in a valid form.
struct RepairTests {
    private static let start: String = "DTSTART:20240304T090000Z"

    /// Expects one warning, on `line`, and an export that has `exported` and gives none.
    private func expectRepair(
        in readings: Readings, onLine line: Int, exported: String, sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        #expect(readings.file.report.warnings.map(\.line) == [line], sourceLocation: sourceLocation)
        #expect(readings.export.lines.contains(exported), "\(readings.export.text)", sourceLocation: sourceLocation)

        let check = try ICSFile.check([ICSInput(readings.export.data)], zones: Fixtures.zones)
        #expect(check.warnings == [], sourceLocation: sourceLocation)
    }

    @Test(arguments: [
        ("DTSTART:TZID=Europe/Berlin:20240304T090000", "DTSTART;TZID=Europe/Berlin:20240304T090000"),
        ("DTSTART; TZID=Europe/Berlin:20240304T090000", "DTSTART;TZID=Europe/Berlin:20240304T090000"),
        ("DTSTART;TZID=+01:00:20240304T090000", "DTSTART;TZID=\"+01:00\":20240304T090000"),
        ("DTSTART;TZID=Europe/Berlin:2024-03-04 09:00", "DTSTART;TZID=Europe/Berlin:20240304T090000"),
        ("DTSTART;TZID=Europe/Berlin:2024-03-04T08:00:00+00:00", "DTSTART:20240304T080000Z"),
        ("DTSTART:20240304T080000.5Z", "DTSTART:20240304T080000Z"),
        ("DTSTART:20240304T080000123Z", "DTSTART:20240304T080000Z"),
        ("DTSTART:20240304T090000+0100", "DTSTART:20240304T080000Z"),
        ("DTSTART:2024-03-03T23:30:00.000-08:30", "DTSTART:20240304T080000Z"),
        ("DTSTART:20240303T240000-08", "DTSTART:20240304T080000Z"),
    ])
    func aStartIsReadAsItWasMeant(written: String, exported: String) throws {
        let readings = try Readings(event: written)

        try readings.expect(\.startText, ["2024-03-04T08:00Z"])
        try expectRepair(in: readings, onLine: 5, exported: exported)
    }

    @Test(arguments: ["DTSTART:VALUE=DATE:20240304", "DTSTART:2024-03-04", "DTSTART;VALUE=DATE:2024-03-04T00:00+09"])
    func aDateStaysADate(written: String) throws {
        let readings = try Readings(event: written)

        try readings.expect(\.startText, ["2024-03-04"])
        try expectRepair(in: readings, onLine: 5, exported: "DTSTART;VALUE=DATE:20240304")
    }

    @Test func aSeriesWithAnOffsetKeepsItsWeekday() throws {
        let readings = try Readings(
            event: "DTSTART:20240304T003000+0100", "RRULE:FREQ=WEEKLY;BYDAY=MO;UNTIL=20240318T003000+0100",
            "EXDATE:2024-03-11T00:30:00+01:00")

        try readings.expect(\.startText, ["2024-03-03T23:30Z", "2024-03-17T23:30Z"])
    }

    @Test(arguments: [
        ("PT1D", "P1D", "05T09:00"), ("P2H", "PT2H0M0S", "04T11:00"), ("PT", "PT0H0M0S", "04T09:00"),
        ("P1DT", "P1D", "05T09:00"), ("P1D2H30M", "P1DT2H30M0S", "05T11:30"), ("PT1W", "P7D", "11T09:00"),
        ("P0Y0M0DT0H45M0S", "PT0H45M0S", "04T09:45"),
    ])
    func aDurationGainsItsT(written: String, exported: String, end: String) throws {
        let readings = try Readings(event: Self.start, "DURATION:\(written)")

        try readings.expect(\.endText, ["2024-03-\(end)Z"])
        try expectRepair(in: readings, onLine: 6, exported: "DURATION:\(exported)")
    }

    @Test func monthsAreNotTakenForMinutes() throws {
        try Readings(event: Self.start, "DURATION:P30M").expect(\.endText, ["2024-03-04T09:00Z"])
    }

    @Test func anAlarmIsRepaired() throws {
        let readings = try Readings(event: Self.start, component("VALARM", ["ACTION:AUDIO", "TRIGGER:-PT1D"]))

        try readings.expect(\.event.alarms.first?.trigger, [.afterStart(EventDuration(days: -1))])
        try expectRepair(in: readings, onLine: 8, exported: "TRIGGER:-P1D")
    }

    @Test(arguments: [
        #"RRULE:FREQ=WEEKLY\;COUNT=2\;BYDAY=MO\,TU"#, #"RRULE:FREQ=WEEKLY;COUNT=2;BYDAY="MO,TU""#,
        #"RRULE:"FREQ=WEEKLY;COUNT=2;BYDAY=MO,TU""#, "RRULE;FREQ=WEEKLY;COUNT=2;BYDAY=MO,TU",
    ])
    func aRuleLosesItsQuotesAndBackslashes(written: String) throws {
        let readings = try Readings(event: Self.start, written)

        try readings.expect(\.startText, ["2024-03-04T09:00Z", "2024-03-05T09:00Z"])
        try expectRepair(in: readings, onLine: 6, exported: "RRULE:FREQ=WEEKLY;COUNT=2;BYDAY=MO,TU")
    }

    @Test func anEscapedSemicolonInAParameterIsText() throws {
        let readings = try Readings(event: Self.start, #"ATTENDEE;CN=A\; B\, C;RSVP=TRUE:mailto:a@example.org"#)

        try readings.expect(\.event.attendees.first?.name, ["A; B, C"])
        try expectRepair(in: readings, onLine: 6, exported: #"ATTENDEE;CN="A; B, C";RSVP=TRUE:mailto:a@example.org"#)
    }

    @Test(arguments: [("0229", "00000301", "2024-02-29/2024-03-01"), ("1231", "00010101", "2024-12-31/2025-01-01")])
    func aYearlySeriesMayStartInYearZero(day: String, end: String, span: String) throws {
        let readings = try Readings(
            event: "DTSTART;VALUE=DATE:0000\(day)", "DTEND;VALUE=DATE:\(end)", "RRULE:FREQ=YEARLY")

        try readings.expect(\.span, [span])
        try expectRepair(in: readings, onLine: 5, exported: "DTSTART;VALUE=DATE:1604\(day)")
    }

    @Test func noOtherEventStartsInYearZero() throws {
        try Readings(event: "DTSTART;VALUE=DATE:00000304").expectWarnings([.unreadableStart])
    }

    @Test(arguments: [
        (";ENCODING=QUOTED-PRINTABLE:Caf=C3=\r\n=A9", "Café"),
        (";ENCODING=QUOTED-PRINTABLE:Caf=\r\n C3=A9", "Café"),
        (";CHARSET=latin1;ENCODING=QUOTED-PRINTABLE:Caf=E9=\r\n au lait=", "Café au lait"),
        (";ENCODING=QUOTED-PRINTABLE:Tea=0D=0A=\r\nLocation: here, now", "Tea\nLocation: here, now"),
        (";CHARSET=ISO-8859-2;ENCODING=quoted-printable:=A3=F3d=BC", "Łódź"),
        (";CHARSET=Shift_JIS;ENCODING=QUOTED-PRINTABLE:=97=5C=92=E8", "予定"),
        (";QUOTED-PRINTABLE:2 =3D 1+1, x=y", "2 = 1+1, x=y"),
        (";CHARSET=ISO-8859-1:Café", "Café"),
        (";CHARSET=ISO-8859-2:Łódź", "Łódź"),
    ])
    func encodedTextBecomesPlain(written: String, summary: String) throws {
        let readings = try Readings(event: "SUMMARY" + written, Self.start)

        try readings.expect(\.headline, ["2024-03-04T09:00Z \(summary)"])
        #expect(Set(readings.file.report.warnings.map(\.line)) == [5])
        #expect(readings.export.lines(named: "SUMMARY").map { $0.hasPrefix("SUMMARY:") } == [true])
    }

    /// An export may hold what could not be read when it was made.
    @Test func linesThatWereSetAsideAreReadAgain() throws {
        let readings = try Readings(
            event: Self.start, "SUMMARY;ENCODING=QUOTED-PRINTABLE:Caf=C3=", "X-CALKIT-UNREADABLE-LINE:=A9 au=",
            "X-CALKIT-UNREADABLE-LINE:tomatique", #"X-CALKIT-UNREADABLE-LINE:DTEND\; TZID=UTC:20240304T100000"#,
            "X-CALKIT-UNREADABLE-LINE:no property",
            component("VALARM", ["ACTION:AUDIO", "X-CALKIT-UNREADABLE-LINE:TRIGGER:-P2H"]))

        try readings.expect(\.summary, ["Café automatique"])
        try readings.expect(\.endText, ["2024-03-04T10:00Z"])
        try readings.expect(\.event.alarms.first?.trigger, [.afterStart(EventDuration(hours: -2))])
        #expect(readings.export.lines(named: "X-CALKIT-UNREADABLE-LINE") == ["X-CALKIT-UNREADABLE-LINE:no property"])
    }

    @Test(arguments: [("  ", "  "), ("\t", "\t"), (" ", " "), ("", "    "), ("  ", "    "), ("\t", "\t\t")])
    func indentationGoesBeforeUnfolding(ofMarkers: String, ofProperties: String) throws {
        let properties = ["UID:a", Self.start, "SUMMARY:Stand", " -up"].map { ofProperties + $0 }
        let event = [ofMarkers + "BEGIN:VEVENT"] + properties + [ofMarkers + "END:VEVENT"]
        let lines = ["BEGIN:VCALENDAR", ofMarkers + "VERSION:2.0"] + event + [ofMarkers + "END:VCALENDAR"]
        let readings = try Readings(lines.joined(separator: "\n"))

        try readings.expect(\.headline, ["2024-03-04T09:00Z Stand-up"])
        #expect(readings.file.report.warnings.map { (3...8).contains($0.line) } == [true])
    }

    @Test func anIndentedAlarmIsRead() throws {
        let readings = try Readings(
            event: Self.start, "SUMMARY:Tea", "  BEGIN:VALARM", "  TRIGGER:-PT5M", "  END:VALARM")

        try readings.expect(\.summary, ["Tea"])
        try readings.expect(\.event.alarms.count, [1])
    }

    @Test func aFoldBeforeTheWordBeginIsAFold() throws {
        let readings = try Readings(event: Self.start, "SUMMARY:Type ", " BEGIN:VEVENT")

        try readings.expect(\.summary, ["Type BEGIN:VEVENT"])
        readings.expectWarnings([])
    }

    @Test func exchangesFlagMakesASeriesAllDay() throws {
        let readings = try Readings(
            event: "DTSTART;TZID=Asia/Tokyo:20240304T000000", "DTEND;TZID=Asia/Tokyo:20240305T000000",
            "RRULE:FREQ=DAILY;UNTIL=20240305T150000Z", "EXDATE;TZID=Asia/Tokyo:20240305T000000",
            "X-MICROSOFT-CDO-ALLDAYEVENT:true")

        try readings.expect(\.span, ["2024-03-04/2024-03-05", "2024-03-06/2024-03-07"], in: "America/Denver")
        readings.expectWarnings([])
    }

    @Test func aFlaggedEventCanBeMadeLonger() throws {
        let lines = ["UID:a", "DTSTART:20240304T000000", "DTEND:20240305T000000", "X-MICROSOFT-CDO-ALLDAYEVENT:TRUE"]
        var file = try ICSFile(text: vcalendar(component("VEVENT", lines)))
        var event = try #require(file.series(touching: Day.supported).first?.events.first)

        event.end = .time(.allDay(Day(2024, 3, 7)))
        try file.add(event)

        let times = try Export(of: file).lines.filter { $0.hasPrefix("DTSTART") || $0.hasPrefix("DTEND") }
        #expect(times == ["DTSTART;VALUE=DATE:20240304", "DTEND;VALUE=DATE:20240307"])
    }

    @Test(arguments: [("BYMONTHDAY=4", 1), ("BYMONTHDAY=5", 11), ("BYMONTHDAY=4,5", 20)])
    func onlyTheStartsOwnDayTakesItsMonth(part: String, count: Int) throws {
        let readings = try Readings(event: Self.start, "RRULE:FREQ=YEARLY;\(part)")

        try readings.expect(count) {
            try $0.agenda(for: Day(2024, 1, 1)...Day(2024, 12, 31), in: .utc).occurrences.count
        }
        #expect(readings.export.lines(named: "RRULE") == ["RRULE:FREQ=YEARLY;\(part)"])
    }

    @Test(arguments: [
        ("europe/berlin", "07:00"), ("Europe-Berlin", "07:00"), ("America/New York", "13:00"), ("US-Eastern", "13:00"),
        ("America Port-au-Prince", "13:00"), ("UTC+5:30", "03:30"), ("GMT-0300", "12:00"), ("+01", "08:00"),
        ("(GMT -05:00)", "14:00"), ("Etc/GMT-2", "07:00"), ("(UTC+01:00) Amsterdam", "07:00"),
        ("(UTC+01:00) Bruselas, Copenhague, Madrid, París", "07:00"), ("(UTC-05:00) Bogotá, Lima", "14:00"),
        ("(GMT) Greenwich Mean Time : Dublin, Edinburgh", "08:00"),
        ("(UTC-08:00) Pacifique (É.-U. et Canada)", "16:00"),
        ("(UTC+02:00) Athen, Bukarest", "06:00"), ("(UTC+03:00) Москва, Санкт-Петербург", "06:00"),
        ("(UTC+09:00) 大阪、札幌、東京", "00:00"), ("(UTC+02:00) Europe/Berlin", "07:00"),
    ])
    func aZoneIsKnownByALooseName(name: String, time: String) throws {
        let readings = try Readings(event: "DTSTART;TZID=\"\(name)\":20240704T090000")

        try readings.expect(\.startText, ["2024-07-04T\(time)Z"], in: "Pacific/Chatham")
        readings.expectWarnings([])
        #expect(try readings.store.importEvents(from: [ICSInput(readings.export.data)]).updated == 0)
    }

    @Test(arguments: ["(UTC+05:00) Amsterdam", "(UTC+01:00) Atlantis", "UTC+25", "GMT+5.5", "Europe Atlantis"])
    func aZoneIsNotGuessed(name: String) throws {
        try Readings(event: "DTSTART;TZID=\"\(name)\":20240704T090000").expectWarnings([.unknownZone])
    }

    @Test func aDefinitionThatMovesAnEventIsAChange() throws {
        let event = vevent("UID:a", "DTSTART;TZID=europe/berlin:20240304T090000")
        let readings = try Readings(vcalendar(event), vcalendar(fixedZone("europe/berlin", offset: "+0300"), event))

        try readings.expect(\.startText, ["2024-03-04T06:00Z"])
    }
}
