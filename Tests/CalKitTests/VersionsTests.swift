import CalKit
import Testing

/// Which version of an event counts, and what overrides and messages do to a series.
struct VersionsTests {
    private static let start: String = "DTSTART:20240304T090000Z"
    private static let january: String = "20240101T000000Z"
    private static let february: String = "20240201T000000Z"

    /// A series at 09:00 on 4, 5 and 6 March.
    private func series(_ lines: String...) -> String {
        component("VEVENT", ["UID:a", Self.start, "RRULE:FREQ=DAILY;COUNT=3", "SUMMARY:Daily"] + lines)
    }

    /// An override of that series' instance on 5 March.
    private func override(_ lines: String...) -> String {
        component("VEVENT", ["UID:a", "RECURRENCE-ID:20240305T090000Z"] + lines)
    }

    /// A version of a single event.
    private func version(_ summary: String, _ lines: [String]) -> String {
        component("VEVENT", ["UID:a", Self.start, "SUMMARY:\(summary)"] + lines)
    }

    // MARK: Ranking

    @Test(arguments: [
        (["SEQUENCE:10", "DTSTAMP:\(january)"], ["SEQUENCE:9", "DTSTAMP:\(february)"]),
        (["SEQUENCE:1", "LAST-MODIFIED:\(january)"], ["LAST-MODIFIED:\(february)"]),
        (["LAST-MODIFIED:\(february)", "DTSTAMP:\(january)"], ["LAST-MODIFIED:\(january)", "DTSTAMP:\(february)"]),
        (["DTSTAMP:\(february)"], ["LAST-MODIFIED:\(january)", "DTSTAMP:20240301T000000Z"]),
        (["DTSTAMP:\(february)"], ["DTSTAMP:\(january)"]),
    ])
    func theHigherSequenceWinsAndThenTheLaterChange(winning: [String], losing: [String]) throws {
        let winner = version("Winner", winning)
        let loser = version("Loser", losing)

        try Readings(vcalendar(winner, loser)).expect(\.summary, ["Winner"])
        try Readings(vcalendar(loser, winner)).expect(\.summary, ["Winner"])
        try Readings(vcalendar(winner), vcalendar(loser)).expect(\.summary, ["Winner"])
        try Readings(vcalendar(loser), vcalendar(winner)).expect(\.summary, ["Winner"])
    }

    @Test func ofEqualVersionsTheOneReadLastWins() throws {
        let one = version("One", ["DTSTAMP:\(Self.january)"])
        let other = version("Other", ["DTSTAMP:\(Self.january)"])

        try Readings(vcalendar(one, other)).expect(\.summary, ["Other"])
        try Readings(vcalendar(other), vcalendar(one)).expect(\.summary, ["One"])
    }

    @Test func aRecurrenceIDIsKnownByItsInstantInAnyZone() throws {
        let newer = vevent(
            "UID:a", "RECURRENCE-ID;TZID=Asia/Tokyo:20240305T180000", "DTSTART:20240305T150000Z", "SEQUENCE:1")

        try Readings(vcalendar(series(), newer), vcalendar(override("DTSTART:20240305T120000Z")))
            .expect(\.startText, ["2024-03-04T09:00Z", "2024-03-05T15:00Z", "2024-03-06T09:00Z"])
    }

    // MARK: Overrides

    @Test func anOverrideReplacesItsInstanceInEitherOrder() throws {
        let moved = override("DTSTART:20240305T120000Z", "SUMMARY:Moved")
        let expected = ["2024-03-04T09:00Z Daily", "2024-03-05T12:00Z Moved", "2024-03-06T09:00Z Daily"]

        try Readings(vcalendar(moved, series())).expect(\.headline, expected)
        try Readings(vcalendar(series()), vcalendar(moved)).expect(\.headline, expected)
        try Readings(vcalendar(moved), vcalendar(series())).expect(\.headline, expected)
    }

    @Test(arguments: [Day(2019, 1, 1), Day(2031, 12, 1)])
    func anOverrideMovesItsInstanceFromOneWindowToAnother(day: Day) throws {
        let date = day.description.filter(\.isNumber)
        let readings = try Readings(vcalendar(series(), override("DTSTART:\(date)T090000Z", "SUMMARY:Moved")))

        try readings.expect(\.summary, [], on: Day(2024, 3, 5)...Day(2024, 3, 5))
        try readings.expect(\.summary, ["Moved"], on: day...day)
    }

    @Test(arguments: ["RRULE:FREQ=DAILY;COUNT=5", "RDATE:20240320T120000Z"])
    func anOverrideDoesNotRepeat(line: String) throws {
        try Readings(vcalendar(series(), override("DTSTART:20240305T120000Z", line)))
            .expect(\.startText, ["2024-03-04T09:00Z", "2024-03-05T12:00Z", "2024-03-06T09:00Z"])
    }

    @Test func anOverrideWithNoSeriesIsShown() throws {
        try Readings(vcalendar(override("DTSTART:20240305T120000Z"))).expect(\.startText, ["2024-03-05T12:00Z"])
    }

    @Test(arguments: ["20240305T090000Z", "20240320T090000Z"])
    func anOverrideOfNoInstanceIsShownUnlessTheSeriesHasAHigherSequence(excludedOrUnknown: String) throws {
        let exclusion = "EXDATE:20240305T090000Z"
        let stray = vevent(
            "UID:a", "RECURRENCE-ID:\(excludedOrUnknown)", "DTSTART:20240321T090000Z", "SUMMARY:Stray", "SEQUENCE:1")

        try Readings(vcalendar(series(exclusion, "SEQUENCE:1"), stray)).expect(\.summary, ["Daily", "Daily", "Stray"])
        try Readings(vcalendar(series(exclusion, "SEQUENCE:2"), stray)).expect(\.summary, ["Daily", "Daily"])
    }

    @Test func anOverrideOfAnInstanceOutlivesAHigherSequenceBesideIt() throws {
        try Readings(vcalendar(series("SEQUENCE:2"), override("DTSTART:20240305T120000Z", "SUMMARY:Moved")))
            .expect(\.summary, ["Daily", "Moved", "Daily"])
    }

    // MARK: This and future

    @Test func aRangeCarriesItsShiftLengthAndTextUpToTheNextRange() throws {
        let readings = try Readings(
            vcalendar(
                vevent("UID:a", Self.start, "DURATION:PT1H", "RRULE:FREQ=DAILY;COUNT=7", "SUMMARY:First"),
                vevent(
                    "UID:a", "RECURRENCE-ID;RANGE=THISANDFUTURE:20240305T090000Z", "DTSTART:20240305T110000Z",
                    "DURATION:PT30M", "SUMMARY:Second"),
                vevent("UID:a", "RECURRENCE-ID:20240307T090000Z", "DTSTART:20240307T200000Z", "SUMMARY:Own"),
                vevent(
                    "UID:a", "RECURRENCE-ID;RANGE=THISANDFUTURE:20240309T090000Z", "DTSTART:20240309T080000Z",
                    "DURATION:PT2H", "SUMMARY:Third")))

        try readings.expect(\.summary, ["First", "Second", "Second", "Own", "Second", "Third", "Third"])
        try readings.expect(
            \.span,
            [
                "2024-03-04T09:00Z/2024-03-04T10:00Z", "2024-03-05T11:00Z/2024-03-05T11:30Z",
                "2024-03-06T11:00Z/2024-03-06T11:30Z", "2024-03-07T20:00Z/2024-03-07T20:00Z",
                "2024-03-08T11:00Z/2024-03-08T11:30Z", "2024-03-09T08:00Z/2024-03-09T10:00Z",
                "2024-03-10T08:00Z/2024-03-10T10:00Z",
            ])
    }

    @Test func aRangesShiftIsInWallClockTime() throws {
        // Saturdays become Mondays, and the clocks change during the second weekend.
        let saturdays = vevent("UID:a", "DTSTART;TZID=Europe/Berlin:20240323T090000", "RRULE:FREQ=WEEKLY;COUNT=3")
        let mondays = vevent(
            "UID:a", "RECURRENCE-ID;RANGE=THISANDFUTURE;TZID=Europe/Berlin:20240323T090000",
            "DTSTART;TZID=Europe/Berlin:20240325T090000")
        let readings = try Readings(vcalendar(saturdays, mondays))

        try readings.expect(\.startText, ["2024-03-25T08:00Z", "2024-04-01T07:00Z", "2024-04-08T07:00Z"])
        try readings.expect(\.startText, ["2024-04-08T07:00Z"], on: Day(2024, 4, 8)...Day(2024, 4, 8))
    }

    // MARK: Cancellations

    @Test func aCancelledOverrideHidesItsInstanceAndIsExported() throws {
        let readings = try Readings(vcalendar(series(), override("DTSTART:20240305T090000Z", "STATUS:CANCELLED")))

        try readings.expect(\.startText, ["2024-03-04T09:00Z", "2024-03-06T09:00Z"])
        #expect(readings.export.lines(named: "STATUS") == ["STATUS:CANCELLED"])
    }

    @Test func aCancelledSeriesHidesItsOverridesAndIsExported() throws {
        let readings = try Readings(
            vcalendar(series("STATUS:CANCELLED"), override("DTSTART:20240305T120000Z", "SUMMARY:Moved")))

        try readings.expect(\.summary, [])
        #expect(readings.export.lines(named: "SUMMARY") == ["SUMMARY:Daily", "SUMMARY:Moved"])
    }

    @Test func aMessageWithNoStartCancelsASeriesInEitherOrder() throws {
        let invitation = vcalendar(series(), override("DTSTART:20240305T120000Z"))
        let cancellation = vcalendar("METHOD:CANCEL", vevent("UID:a", "SEQUENCE:1"))

        try Readings(invitation, cancellation).expect(\.summary, [], on: Day.supported)
        try Readings(cancellation, invitation).expect(\.summary, [], on: Day.supported)
    }

    @Test func aMessageWithNoStartCancelsAnInstanceInEitherOrder() throws {
        let cancellation = vcalendar("METHOD:CANCEL", override("SEQUENCE:1"))
        let expected = ["2024-03-04T09:00Z", "2024-03-06T09:00Z"]

        try Readings(vcalendar(series()), cancellation).expect(\.startText, expected)
        try Readings(cancellation, vcalendar(series())).expect(\.startText, expected)
    }

    @Test func aCancellationLosesToAHigherSequenceInEitherOrder() throws {
        let revival = vcalendar(version("On again", ["SEQUENCE:2"]))
        let cancellation = vcalendar("METHOD:CANCEL", vevent("UID:a", "SEQUENCE:1"))

        try Readings(revival, cancellation).expect(\.summary, ["On again"])
        try Readings(cancellation, revival).expect(\.summary, ["On again"])
    }

    // MARK: Replies

    @Test func aReplyChangesOnlyTheAnsweringAttendeesAnswer() throws {
        let meeting = version(
            "Meeting",
            ["ATTENDEE;CN=Ada:mailto:ada@example.org", "ATTENDEE;CN=Bo;PARTSTAT=TENTATIVE:mailto:bo@example.org"])
        let reply = vevent(
            "UID:a", "DTSTART:20240320T100000Z", "SUMMARY:Accepted: Meeting", "DTSTAMP:\(Self.february)",
            "ATTENDEE;CN=Someone;PARTSTAT=ACCEPTED:mailto:ada@example.org")
        let readings = try Readings(vcalendar(meeting), vcalendar("METHOD:REPLY", reply))

        let ada = Participant(address: "mailto:ada@example.org", name: "Ada", answer: .accepted)
        let bo = Participant(address: "mailto:bo@example.org", name: "Bo", answer: .tentative)
        try readings.expect(\.headline, ["2024-03-04T09:00Z Meeting"])
        try readings.expect(\.event.attendees, [[ada, bo]])
    }

    @Test func aReplyForOneInstanceLeavesTheOthers() throws {
        let reply = override("DTSTAMP:\(Self.february)", "ATTENDEE;PARTSTAT=TENTATIVE:mailto:ada@example.org")
        let readings = try Readings(
            vcalendar(series("ATTENDEE;PARTSTAT=ACCEPTED:mailto:ada@example.org")), vcalendar("METHOD:REPLY", reply))

        try readings.expect(\.summary, ["Daily", "Daily", "Daily"])
        try readings.expect(\.event.attendees.first?.answer, [.accepted, .tentative, .accepted])
    }

    @Test func aReplyToAnUnknownEventIsAnOrdinaryEvent() throws {
        let reply = version("Meeting", ["ATTENDEE;PARTSTAT=ACCEPTED:mailto:ada@example.org"])

        try Readings(vcalendar("METHOD:REPLY", reply)).expect(\.headline, ["2024-03-04T09:00Z Meeting"])
    }
}
