import CalKit
import Testing

/// Which occurrences lie in a window of days.
struct WindowsTests {
    /// In New York, from 05:00 UTC on 4 March to 05:00 UTC on 6 March.
    private static let window: ClosedRange<Day> = Day(2024, 3, 4)...Day(2024, 3, 5)
    private static let viewer: String = "America/New_York"

    private func event(_ summary: String, from start: String, to end: String) -> String {
        vevent("UID:\(summary)", "SUMMARY:\(summary)", "DTSTART:\(start)", "DTEND:\(end)")
    }

    @Test func anOccurrenceIsInTheWindowWhenItOverlapsIt() throws {
        let text = vcalendar(
            event("Around", from: "20230101T000000Z", to: "20250101T000000Z"),
            event("Ends as it opens", from: "20240304T040000Z", to: "20240304T050000Z"),
            event("Runs in", from: "20240304T040000Z", to: "20240304T050001Z"),
            event("Runs out", from: "20240306T045959Z", to: "20240306T060000Z"),
            event("Starts as it closes", from: "20240306T050000Z", to: "20240306T060000Z"))

        try Readings(text).expect(\.summary, ["Around", "Runs in", "Runs out"], on: Self.window, in: Self.viewer)
    }

    @Test func anOccurrenceOfNoLengthIsInTheWindowWhenItsStartIs() throws {
        let readings = try Readings(
            event: "DTSTART:20240304T045959Z", "RDATE:20240304T050000Z,20240306T045959Z,20240306T050000Z")

        try readings.expect(
            \.startText, ["2024-03-04T05:00Z", "2024-03-06T04:59:59Z"], on: Self.window, in: Self.viewer)
    }

    @Test(arguments: ["Pacific/Kiritimati", "UTC", "Pacific/Pago_Pago"])
    func bothDaysAreIncludedForEveryViewer(viewer: String) throws {
        try Readings(event: "DTSTART;VALUE=DATE:20240301", "RRULE:FREQ=DAILY")
            .expect(\.startText, ["2024-03-04", "2024-03-05"], on: Self.window, in: viewer)
    }

    @Test func theDaysAreThoseOfTheViewersZone() throws {
        // The two zones are 25 hours apart, so this is 00:30 on 4 March for the viewer.
        let readings = try Readings(event: "DTSTART;TZID=Pacific/Pago_Pago:20240302T233000")

        try readings.expect(\.startText, ["2024-03-03T10:30Z"], on: Self.window, in: "Pacific/Kiritimati")
        try readings.expect(\.startText, [], on: Self.window, in: "UTC")
    }

    @Test func anInstanceThatBeganBeforeTheWindowIsFound() throws {
        try Readings(event: "DTSTART:20200220T090000Z", "DURATION:P20D", "RRULE:FREQ=MONTHLY")
            .expect(\.span, ["2024-02-20T09:00Z/2024-03-11T09:00Z"], on: Self.window)
    }

    @Test func anEventThatEndsAtMidnightIsNotOnTheNextDay() throws {
        let readings = try Readings(vcalendar(event("Late", from: "20240304T220000Z", to: "20240305T000000Z")))

        try readings.expect(\.days, [Day(2024, 3, 4)...Day(2024, 3, 4)])
        try readings.expect(\.summary, [], on: Day(2024, 3, 5)...Day(2024, 3, 5))
    }

    @Test(arguments: ["VTODO", "VJOURNAL", "VFREEBUSY", "X-NOTE"])
    func onlyEventsOccurAndOtherComponentsAreKept(name: String) throws {
        let other = component(name, ["UID:other", "DTSTART:20240304T090000Z", "SUMMARY:Other"])
        let readings = try Readings(vcalendar(other, event("Event", from: "20240304T090000Z", to: "20240304T100000Z")))

        try readings.expect(\.summary, ["Event"])
        #expect(readings.export.lines.contains("BEGIN:\(name)"))
        #expect(readings.export.lines.contains("SUMMARY:Other"))
    }
}
