import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

@testable import CalStore

struct EditingTests {
    let test: TestStore

    init() throws {
        test = try TestStore()
    }

    @Test func editKeepsEveryOtherLine() throws {
        let kept = [
            "x-odd;P=\"a:b\":c\\:d", "ATTENDEE;X-Y=1:mailto:a@example.org", "BEGIN:VALARM", "TRIGGER:-PT5M",
            "END:VALARM",
        ]
        try test.importing(
            Fixtures.calendar(
                "UID:a\nSUMMARY;LANGUAGE=de:Alt\nDTSTAMP:20140101T000000Z\nDTSTART:20140902T090000Z\n"
                    + kept.joined(separator: "\n")))
        let before = try test.exportedLines()
        try test.edit(EventChanges(summary: "Neu"))
        let added = try test.exportedLines().filter { !before.contains($0) }

        #expect(
            added == [
                "SUMMARY;LANGUAGE=de:Neu", "DTSTAMP:20140906T104000Z", "SEQUENCE:1", "LAST-MODIFIED:20140906T104000Z",
            ])
        #expect(try kept.allSatisfy(test.exportedLines().contains))
    }

    @Test(arguments: [
        ("BYDAY=2TU;COUNT=4", 9, 10, ["2014-09-10", "2014-11-12", "2014-12-10"]),
        ("BYDAY=2TU;UNTIL=20141209T090000Z", 9, 12, ["2014-09-12", "2014-11-14", "2014-12-12"]),
        ("BYDAY=-1TU;COUNT=4", 30, 25, ["2014-09-25", "2014-11-27", "2014-12-25"]),
        ("BYMONTHDAY=9;COUNT=4", 9, 20, ["2014-09-20", "2014-11-20", "2014-12-20"]),
    ])
    func monthlySeriesKeepsItsPatternAndItsExclusion(rule: String, first: Int, target: Int, expected: [String]) throws {
        try test.importing(Fixtures.calendar(TestStore.event("a", "M", day: first, more: "RRULE:FREQ=MONTHLY;" + rule)))
        let october = try #require(test.store.agenda(for: Month(2014, 10).days, in: .utc).occurrences.first)
        try test.delete(on: october.days.lowerBound, .this)
        try test.edit(EventChanges(start: .utc(WallTime(Day(2014, 9, target), hour: 9))))

        #expect(try starts().map { String($0.prefix(10)) } == expected)
    }

    @Test func overrideWithNoSeriesKeepsItsRecurrenceIDWhenItMoves() throws {
        try test.importing(Fixtures.calendar(TestStore.event("a", "One", more: "RECURRENCE-ID:20140901T090000Z")))
        try test.edit(EventChanges(start: .utc(WallTime(Day(2014, 9, 5), hour: 11))))

        #expect(try starts() == ["2014-09-05T11:00:00"])
        #expect(try test.exportedLines().contains("RECURRENCE-ID:20140901T090000Z"))
    }

    @Test func countInTheBillionsIsSharedOutWithoutListingIt() throws {
        try test.importing(Fixtures.calendar("UID:a\nDTSTART:19900101T000000Z\nRRULE:FREQ=SECONDLY;COUNT=4000000000"))
        let series = try test.store.series(identifiedBy: "a")
        let day = Day(2014, 9, 2)
        let occurrence = try #require(test.store.agenda(for: day...day, in: .utc, limit: 1).occurrences.first)
        let halves = try test.editor.edit(series, at: occurrence, scope: .following, EventChanges(summary: "Later"))
        let earlier = (day - Day(1990, 1, 1)) * 86_400

        #expect(halves.map { $0.main?.rules.first?.count } == [earlier, 4_000_000_000 - earlier])
    }

    @Test(arguments: [
        (28, ["01-28 M", "03-28 M", "04-28 Own", "06-28 M"]), (31, ["01-31 M", "03-31 M", "04-30 Own", "06-30 M"]),
    ])
    func exceptionsStayInTheirMonthsWhenOnlyOneRuleSkipsShortOnes(day: Int, expected: [String]) throws {
        try test.importing(
            Fixtures.calendar(
                "UID:a\nSUMMARY:M\nDTSTART:20140130\nRRULE:FREQ=MONTHLY;UNTIL=20140630\nEXDATE:20140530",
                "UID:a\nSUMMARY:Own\nDTSTART:20140430\nRECURRENCE-ID:20140430"))
        try test.edit(EventChanges(start: .allDay(Day(2014, 1, day))))
        let shown = try test.store.agenda(for: Day.supported, in: .utc).occurrences

        #expect(shown.map { "\($0.days.lowerBound.description.suffix(5)) \($0.summary)" } == expected)
    }

    @Test func followingSharesOutTheCount() throws {
        try test.importing(
            Fixtures.calendar(
                TestStore.event("a", "D", more: "RRULE:FREQ=DAILY;COUNT=10\nEXDATE:20140903T090000Z,20140908T090000Z")))
        let halves = try test.edit(on: Day(2014, 9, 6), .following, EventChanges(location: "Away"))

        #expect(halves.map { $0.main?.rules.first?.count } == [4, 6])
        #expect(halves.map { $0.main?.excludedDates.map(\.wallTime.day) } == [[Day(2014, 9, 3)], [Day(2014, 9, 8)]])
        #expect(halves.map(\.main?.location) == [nil, "Away"])
    }

    @Test func seriesBecomesAllDayWithItsExceptions() throws {
        try test.importing(
            Fixtures.calendar(
                TestStore.event("a", "D", more: "RRULE:FREQ=DAILY;UNTIL=20140905T090000Z\nEXDATE:20140903T090000Z")))
        try test.edit(on: Day(2014, 9, 4), .this, EventChanges(summary: "Own"))
        try test.edit(EventChanges(start: .allDay(Day(2014, 9, 12))))

        #expect(try starts() == ["2014-09-12T00:00:00", "2014-09-14T00:00:00", "2014-09-15T00:00:00"])
        #expect(try test.titles() == ["D", "Own", "D"])
    }

    @Test func deletedOverrideStaysDeletedWhenItsFileComesAgain() throws {
        let file = Fixtures.calendar(
            TestStore.event("a", "D", more: "RRULE:FREQ=DAILY;COUNT=2"),
            TestStore.event("a", "Own", day: 5, more: "RECURRENCE-ID:20140903T090000Z\nSEQUENCE:4"))
        try test.importing(file)
        try test.delete(on: Day(2014, 9, 5), .this)
        try test.importing(file)

        #expect(try test.titles() == ["D"])
    }

    @Test func impossibleEditChangesNothing() throws {
        try test.importing(Fixtures.calendar(TestStore.event("a", "One")))
        let before = try test.store.icsData()
        let tooEarly = EventChanges(summary: "Two", end: .time(.utc(WallTime(Day(2014, 9, 1)))))

        #expect(#expect(throws: EventError.self) { try test.edit(tooEarly) }?.kind == .endBeforeStart)
        #expect(
            #expect(throws: EventError.self) { try test.edit(on: Day(2014, 9, 9), .this, tooEarly) }?.kind
                == .noSuchOccurrence)

        let hourly = EventChanges(start: .allDay(Day(2014, 9, 2)), rules: [RecurrenceRule(.hourly)])

        #expect(#expect(throws: EventError.self) { try test.edit(hourly) }?.kind == .invalidEdit)
        #expect(try test.store.icsData() == before)
        #expect(try test.store.undo() == "the import of calendar")
    }

    @Test func lastOccurrenceOfALongSeriesIsFound() throws {
        try test.importing(
            Fixtures.calendar(TestStore.event("a", "D", more: "RRULE:FREQ=DAILY;UNTIL=20200101T090000Z")))
        let last = try test.store.series(identifiedBy: "a").nextOrLastOccurrence(
            at: Date(timeIntervalSince1970: 2e9), in: .utc)

        #expect(last?.days.lowerBound == Day(2020, 1, 1))
    }

    @Test func aDryRunGivesTheOutcomeAndChangesNothing() throws {
        try test.importing(Fixtures.calendar(TestStore.event("a", "D", more: "RRULE:FREQ=DAILY;COUNT=4")))
        let before = try test.exported()
        let changes = TypedChanges(details: EventChanges(summary: "Later"))
        let edit = Change.edit(Change.Target("a", on: Day(2014, 9, 4), scope: .following), changes)

        let tried = try test.store.perform(edit, ChangeOptions(zone: test.options.zone, isDryRun: true))

        #expect(try test.exported() == before)

        let done = try test.store.perform(edit, test.options)

        #expect(tried == done)
        #expect(try test.titles() == ["D", "D", "Later", "Later"])
    }

    @Test func anEditOfASeriesAsksForWhatItLacks() throws {
        try test.importing(Fixtures.calendar(TestStore.event("a", "D", more: "RRULE:FREQ=DAILY")))

        let unscoped = #expect(throws: EventError.self) { try test.store.perform(.delete(.init("a")), test.options) }
        #expect(unscoped?.kind == .needsScope)
        #expect(#expect(throws: EventError.self) { try test.delete(on: nil, .this) }?.kind == .needsOccurrence)
    }

    @Test func anEditLooksOnlyInTheGivenCalendars() throws {
        for name in ["Home", "Work"] {
            try test.importing(Fixtures.calendar(TestStore.event("a", name)), ImportOptions(calendar: name))
        }
        #expect(#expect(throws: EventError.self) { try test.delete() }?.kind == .ambiguousEvent)

        var options = test.options
        options.calendars = ["Work"]
        try test.store.perform(.delete(Change.Target("a")), options)

        #expect(try test.titles() == ["Home"])
    }

    @Test func anEditCreatesNoStore() throws {
        #expect(#expect(throws: EventError.self) { try test.delete() }?.kind == .noSuchEvent)
        #expect(!test.store.exists)
    }

    @Test func aReadOnlyCalendarIsChangedOnlyByItsRemote() throws {
        try test.syncing(Fixtures.calendar(TestStore.event("a", "One")), into: "Feed")
        try test.connect().execute(
            "INSERT INTO link (calendar, remote, href, is_read_only) SELECT id, 1, '', 1 FROM calendar")

        #expect(#expect(throws: StoreError.self) { try test.edit(EventChanges(summary: "Mine")) }?.kind == .readOnly)
        #expect(#expect(throws: StoreError.self) { try test.delete() }?.kind == .readOnly)

        try test.syncing(Fixtures.calendar(TestStore.event("a", "Two")), into: "Feed")

        #expect(try test.titles() == ["Two"])
    }

    private func starts() throws -> [String] {
        try test.store.agenda(for: Day.supported, in: .utc).occurrences.map {
            Zone.utc.wallTime(at: $0.start).description
        }
    }
}
