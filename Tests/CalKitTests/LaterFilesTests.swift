import CalKit
import Testing

/// What a later file does to the overrides and the `UID`s of an earlier one.
struct LaterFilesTests {
    private static func main(stampedOn day: String, _ more: String = "SEQUENCE:0") -> String {
        vevent(
            "UID:a", "DTSTAMP:202401\(day)T000000Z", "DTSTART:20240304T090000Z", "RRULE:FREQ=DAILY;COUNT=2",
            "SUMMARY:Daily", more)
    }

    private static func override(stampedOn day: String) -> String {
        vevent(
            "UID:a", "DTSTAMP:202401\(day)T000000Z", "RECURRENCE-ID:20240305T090000Z", "DTSTART:20240305T140000Z",
            "SUMMARY:Own")
    }

    private let old: String = vcalendar(main(stampedOn: "01"), override(stampedOn: "01"))
    private let exclusion: String = "EXDATE:20240305T090000Z"

    @Test(arguments: ["METHOD:PUBLISH", "METHOD:REQUEST"])
    func aDeletedOccurrenceStaysDeletedInEitherOrder(method: String) throws {
        let new = vcalendar(method, Self.main(stampedOn: "02", exclusion))

        try Readings(old, new).expect(\.summary, ["Daily"])
        try Readings(new, old).expect(\.summary, ["Daily"])
    }

    @Test func anOverrideThatANewerExportLacksIsGoneInEitherOrder() throws {
        let new = vcalendar(Self.main(stampedOn: "02", "LOCATION:Hall"))

        try Readings(old, new).expect(\.summary, ["Daily", "Daily"])
        try Readings(new, old).expect(\.summary, ["Daily", "Daily"])
    }

    @Test func aMessageAboutTheSeriesLeavesItsOverridesAlone() throws {
        let update = vcalendar("METHOD:REQUEST", Self.main(stampedOn: "02", "LOCATION:Hall"))

        try Readings(old, update).expect(\.summary, ["Daily", "Own"])
    }

    @Test func anOverrideThatIsNewerThanTheExportStays() throws {
        let late = vcalendar(Self.main(stampedOn: "01"), Self.override(stampedOn: "03"))
        let new = vcalendar(Self.main(stampedOn: "02", exclusion))

        try Readings(late, new).expect(\.summary, ["Daily", "Own"])
        try Readings(new, late).expect(\.summary, ["Daily", "Own"])
    }

    @Test func anOverrideFindsASeriesThatComesInAFileOfItsOwn() throws {
        let readings = try Readings(vcalendar(Self.override(stampedOn: "01")), vcalendar(Self.main(stampedOn: "02")))

        try readings.expect(\.summary, ["Daily", "Own"])
    }

    @Test func eventsThatShareAUIDAreFoundAgainInTheNextFile() throws {
        func feed(_ days: [String], title: String) -> String {
            let events = days.map { vevent("UID:a", "DTSTART:202403\($0)T090000Z", "SUMMARY:\(title)") }
            return vcalendar(events.joined(separator: "\r\n"))
        }

        let readings = try Readings(feed(["04", "05"], title: "Old"), feed(["05", "06"], title: "New"))

        try readings.expect(\.summary, ["Old", "New", "New"])
        #expect(readings.file.report.warnings.count == 4)
    }

    @Test func aSeriesKeepsASharedUIDForItsOverrides() throws {
        let single = vevent("UID:a", "DTSTAMP:20240101T000000Z", "DTSTART:20240320T090000Z", "SUMMARY:Single")

        let readings = try Readings(vcalendar(single, Self.main(stampedOn: "01"), Self.override(stampedOn: "01")))

        try readings.expect(\.summary, ["Daily", "Own", "Single"])
    }

    @Test func unrelatedEventsOfTwoFilesWithOneUIDGetAWarning() throws {
        let files = [("04", "Dentist"), ("09", "Flight")].map { day, title in
            vcalendar(vevent("UID:0@default", "DTSTART:202403\(day)T090000Z", "SUMMARY:\(title)"))
        }

        try Readings(files[0], files[1]).expectWarnings([.unreadableValue])
    }
}
