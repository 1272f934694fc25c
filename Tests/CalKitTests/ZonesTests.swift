import CalKit
import Foundation
import TestSupport
import Testing

/// Which rules a `TZID` gets, and what floating and ambiguous times mean.
struct ZonesTests {
    /// An event at 09:00 on 15 January and 15 July.
    private func winterAndSummer(in zone: String) -> String {
        vevent("UID:a", "DTSTART;TZID=\(zone):20240115T090000", "RRULE:FREQ=MONTHLY;INTERVAL=6;COUNT=2")
    }

    private func observance(_ kind: String, from: String, to: String, _ onsets: String...) -> String {
        component(kind, onsets + ["TZOFFSETFROM:\(from)", "TZOFFSETTO:\(to)"])
    }

    // MARK: IANA names

    @Test(arguments: ["America/New_York", "/mozilla.org/20050126_1/America/New_York"])
    func anIANANameBeatsTheFilesDefinition(name: String) throws {
        let readings = try Readings(vcalendar(fixedZone(name, offset: "+0300"), winterAndSummer(in: name)))

        try readings.expect(\.startText, ["2024-01-15T14:00Z", "2024-07-15T13:00Z"])
    }

    @Test func ianaRulesComeFromTheFolderThatTZDIRNames() throws {
        let folder = try ScratchFolder()
        try FileManager.default.createDirectory(at: folder["Europe"], withIntermediateDirectories: true)
        try Data(tzifFiveHoursEast()).write(to: folder["Europe/Berlin"])

        let zones = ZoneDatabase(environment: ["TZDIR": folder.url.path])
        let readings = try Readings(vcalendar(winterAndSummer(in: "Europe/Berlin")), zones: zones)

        try readings.expect(\.startText, ["2024-01-15T04:00Z", "2024-07-15T04:00Z"])
        withExtendedLifetime(folder) {}
    }

    @Test func foundationHasTheZonesThatTheMachineLacks() throws {
        let emptyFolder = try ScratchFolder()
        let zones = ZoneDatabase(environment: ["TZDIR": emptyFolder.url.path])
        let readings = try Readings(vcalendar(winterAndSummer(in: "Europe/Berlin")), zones: zones)

        try readings.expect(\.startText, ["2024-01-15T08:00Z", "2024-07-15T07:00Z"])
    }

    /// A zone file (RFC 8536, version 2) with no transitions.
    private func tzifFiveHoursEast() -> [UInt8] {
        let magic = Array("TZif2".utf8) + [UInt8](repeating: 0, count: 15)
        let fourEmptyTables = [UInt8](repeating: 0, count: 16)
        let typeAndNameCounts: [UInt8] = [0, 0, 0, 1, 0, 0, 0, 4]
        let typeOf18000Seconds: [UInt8] = [0, 0, 0x46, 0x50, 0, 0]

        let block = magic + fourEmptyTables + typeAndNameCounts + typeOf18000Seconds + Array("FIV\0".utf8)
        return block + block + Array("\nFIV-5\n".utf8)
    }

    // MARK: The file's own zones

    @Test(arguments: ["Head Office", "Pacific Standard Time"])
    func anyOtherNameTakesTheFilesDefinitionWhereverItStands(name: String) throws {
        let zone = fixedZone(name, offset: "+0330")
        let event = winterAndSummer(in: name)
        let expected = ["2024-01-15T05:30Z", "2024-07-15T05:30Z"]

        try Readings(vcalendar(zone, event)).expect(\.startText, expected)
        try Readings(vcalendar(event, zone)).expect(\.startText, expected)
    }

    @Test func aForeignZoneChangesItsClocksByItsOwnRules() throws {
        // No real zone changes on these days: in 2024, Saturday 13 April and Wednesday 25 September.
        let summer = observance(
            "DAYLIGHT", from: "+0300", to: "+0430", "DTSTART:16010414T020000", "RRULE:FREQ=YEARLY;BYMONTH=4;BYDAY=2SA")
        let winter = observance(
            "STANDARD", from: "+0430", to: "+0300", "DTSTART:16010926T030000", "RRULE:FREQ=YEARLY;BYMONTH=9;BYDAY=-1WE")
        let readings = try Readings(
            vcalendar(
                component("VTIMEZONE", ["TZID:Island", summer, winter]),
                vevent(
                    "UID:a", "DTSTART;TZID=Island:20240412T090000",
                    "RRULE:FREQ=YEARLY;BYMONTH=4;BYMONTHDAY=12,13", "RRULE:FREQ=YEARLY;BYMONTH=9;BYMONTHDAY=24,25"),
                vevent("UID:gap", "DTSTART;TZID=Island:20240413T023000"),
                vevent("UID:twice", "DTSTART;TZID=Island:20240925T020000")))

        try readings.expect(
            \.startText,
            [
                "2024-04-12T06:00Z", "2024-04-12T23:30Z", "2024-04-13T04:30Z",
                "2024-09-24T04:30Z", "2024-09-24T21:30Z", "2024-09-25T06:00Z",
            ])
        // In 2050 the days are 9 April and 28 September.
        try readings.expect(
            \.startText, ["2050-04-12T04:30Z", "2050-04-13T04:30Z", "2050-09-24T04:30Z", "2050-09-25T04:30Z"],
            on: Day(2050, 1, 1)...Day(2050, 12, 31))
    }

    @Test func aForeignZoneMayHaveItsSummerAtNewYear() throws {
        let summer = observance(
            "DAYLIGHT", from: "+1000", to: "+1100", "DTSTART:20081005T020000", "RRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=1SU")
        let winter = observance(
            "STANDARD", from: "+1100", to: "+1000", "DTSTART:20080406T030000", "RRULE:FREQ=YEARLY;BYMONTH=4;BYDAY=1SU")
        let zone = component("VTIMEZONE", ["TZID:South", winter, summer])

        try Readings(vcalendar(zone, winterAndSummer(in: "South")))
            .expect(\.startText, ["2024-01-14T22:00Z", "2024-07-14T23:00Z"])
    }

    @Test func aForeignZonesSummersMayEndOrBeListed() throws {
        let summersTo2021 = observance(
            "DAYLIGHT", from: "+0100", to: "+0200", "DTSTART:20000401T020000",
            "RRULE:FREQ=YEARLY;UNTIL=20210401T010000Z")
        let laterSummers = observance(
            "DAYLIGHT", from: "+0100", to: "+0200", "DTSTART:20230401T020000", "RDATE:20250401T020000")
        let winters = observance("STANDARD", from: "+0200", to: "+0100", "DTSTART:20001001T030000", "RRULE:FREQ=YEARLY")
        let readings = try Readings(
            vcalendar(
                component("VTIMEZONE", ["TZID:Fickle", summersTo2021, laterSummers, winters]),
                vevent("UID:a", "DTSTART;TZID=Fickle:20210715T090000", "RRULE:FREQ=YEARLY;COUNT=6")))

        try readings.expect(
            \.startText,
            [
                "2021-07-15T07:00Z", "2022-07-15T08:00Z", "2023-07-15T07:00Z",
                "2024-07-15T08:00Z", "2025-07-15T07:00Z", "2026-07-15T08:00Z",
            ],
            on: Day.supported)
    }

    // MARK: Names with no definition

    @Test(arguments: [
        "Eastern Standard Time", "Eastern Standard Time 1",
        #""(UTC-05:00) Eastern Time (US & Canada)""#, #""(GMT-05:00) Eastern Time (US & Canada)""#,
        #""(UTC-05:00) Eastern Time (US and Canada)""#, "(GMT-05:00) Eastern Time (US and Canada)",
    ])
    func aWindowsNameOrLabelMapsToItsIANAZone(name: String) throws {
        try Readings(vcalendar(winterAndSummer(in: name)))
            .expect(\.startText, ["2024-01-15T14:00Z", "2024-07-15T13:00Z"])
    }

    @Test func anUnknownZoneFloatsWithAWarningThatNamesIt() throws {
        let readings = try Readings(event: "DTSTART;TZID=Atlantis:20240304T090000")

        try readings.expect(\.startText, ["2024-03-04T00:00Z"], in: "Asia/Tokyo")
        try readings.expect(\.startText, ["2024-03-04T14:00Z"], in: "America/New_York")
        readings.expectWarnings([.unknownZone])
        #expect(readings.file.report.warnings.first?.message.contains("Atlantis") == true)
    }

    // MARK: Floating times

    @Test func aFloatingTimeIsInTheViewersZone() throws {
        let readings = try Readings(event: "DTSTART:20240304T090000", "DTEND:20240304T100000")

        try readings.expect(\.span, ["2024-03-04T00:00Z/2024-03-04T01:00Z"], in: "Asia/Tokyo")
        try readings.expect(\.span, ["2024-03-04T14:00Z/2024-03-04T15:00Z"], in: "America/New_York")
    }

    @Test func aCalendarsZoneHoldsOnlyItsOwnFloatingTimes() throws {
        let withZone = vcalendar(
            "X-WR-TIMEZONE:Asia/Tokyo",
            vevent("UID:a", "DTSTART:20240304T090000", "SUMMARY:Tokyo"),
            vevent("UID:b", "DTSTART:20240304T090000Z", "SUMMARY:UTC"))
        let withoutZone = vcalendar(vevent("UID:c", "DTSTART:20240304T090000", "SUMMARY:Viewer"))

        try Readings(withZone + withoutZone).expect(
            \.headline, ["2024-03-04T00:00Z Tokyo", "2024-03-04T09:00Z UTC", "2024-03-04T14:00Z Viewer"],
            in: "America/New_York")
    }

    @Test func aUTCSeriesStaysInUTCWhenTheCalendarsClocksChange() throws {
        let event = vevent("UID:a", "DTSTART:20240330T090000Z", "RRULE:FREQ=DAILY;COUNT=2")

        try Readings(vcalendar("X-WR-TIMEZONE:Europe/Berlin", event))
            .expect(\.startText, ["2024-03-30T09:00Z", "2024-03-31T09:00Z"], in: "Europe/Berlin")
    }

    @Test func floatingTimesBesideAZonedStartAreInItsZone() throws {
        let series = vevent(
            "UID:a", "DTSTART;TZID=Europe/Berlin:20240304T090000", "DTEND:20240304T100000",
            "RRULE:FREQ=DAILY;COUNT=3", "EXDATE:20240305T090000", "RDATE:20240308T150000")
        let override = vevent("UID:a", "RECURRENCE-ID:20240306T090000", "DTSTART:20240306T120000Z", "DURATION:PT5M")

        try Readings(vcalendar("X-WR-TIMEZONE:Asia/Tokyo", series, override)).expect(
            \.span,
            [
                "2024-03-04T08:00Z/2024-03-04T09:00Z", "2024-03-06T12:00Z/2024-03-06T12:05Z",
                "2024-03-08T14:00Z/2024-03-08T15:00Z",
            ],
            in: "America/New_York")
    }

    // MARK: When the clocks change

    @Test func aTimeInAGapTakesTheOffsetFromBeforeIt() throws {
        try Readings(event: "DTSTART;TZID=Europe/Berlin:20240331T023000").expect(\.startText, ["2024-03-31T01:30Z"])
        try Readings(event: "DTSTART:20240331T023000").expect(\.startText, ["2024-03-31T01:30Z"], in: "Europe/Berlin")
    }

    @Test func aTimeThatHappensTwiceIsTheFirst() throws {
        try Readings(event: "DTSTART;TZID=Europe/Berlin:20241027T023000").expect(\.startText, ["2024-10-27T00:30Z"])
        try Readings(event: "DTSTART:20241027T023000").expect(\.startText, ["2024-10-27T00:30Z"], in: "Europe/Berlin")
    }

    @Test func anInstanceInAGapTakesTheOffsetFromBeforeIt() throws {
        try Readings(event: "DTSTART;TZID=America/New_York:20240309T023000", "RRULE:FREQ=DAILY;COUNT=3")
            .expect(\.startText, ["2024-03-09T07:30Z", "2024-03-10T07:30Z", "2024-03-11T06:30Z"])
    }

    @Test func anInstanceThatHappensTwiceIsTheFirst() throws {
        try Readings(event: "DTSTART;TZID=America/New_York:20241102T013000", "RRULE:FREQ=DAILY;COUNT=3")
            .expect(\.startText, ["2024-11-02T05:30Z", "2024-11-03T05:30Z", "2024-11-04T06:30Z"])
    }
}
