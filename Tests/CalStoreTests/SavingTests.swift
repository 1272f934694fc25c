import CalDates
import CalEvents
import CalICS
import CalStore
import Foundation
import TestSupport
import Testing

/// Events that a program changes by hand, and gives to `add` or `update`.
struct SavingTests {
    let test: TestStore
    let file: String = Fixtures.calendar(
        TestStore.event("a", "Daily", more: "RRULE:FREQ=DAILY;COUNT=3\nDTSTAMP:20140101T000000Z"),
        TestStore.event("a", "Own", day: 3, more: "RECURRENCE-ID:20140903T090000Z\nDTSTAMP:20140102T000000Z"))

    init() throws {
        test = try TestStore()
        try test.importing(file)
    }

    @Test func anOverrideThatIsAddedJoinsItsSeries() throws {
        var override = try test.occurrences()[1].event
        override.summary = "Changed"

        try test.store.add(override)
        try test.importing(file)
        #expect(try test.titles() == ["Daily", "Changed", "Daily"])

        var inMemory = try ICSFile(text: file)
        #expect(try inMemory.add(override).events.map(\.summary) == ["Daily", "Changed"])
    }

    @Test func aChangeByHandIsStampedSoThatAnOldExportCannotUndoIt() throws {
        let saved = try test.store.update("a") { series in
            var series = series
            series.main?.summary = "By hand"
            return [series]
        }

        #expect(saved[0].events.map(\.sequence) == [1, 0])
        #expect(saved[0].events.map(\.lastModified) == [TestStore.now, nil])
        try test.importing(file)
        #expect(try test.titles() == ["By hand", "Own", "By hand"])
    }

    @Test func anOverrideThatIsRemovedByHandStaysRemoved() throws {
        try test.store.update("a") { [EventSeries($0.main)] }

        try test.importing(file)

        #expect(try test.titles() == ["Daily", "Daily", "Daily"])
    }

    @Test func anUpdateChecksTheCalendarsName() throws {
        #expect(#expect(throws: StoreError.self) { try move(to: " ") }?.kind == .invalidCalendarName)

        try move(to: " Work ")
        #expect(try test.occurrences().map(\.calendar) == ["Work", "Work", "Work"])
    }

    @Test func anUpdateDoesNotOverwriteTheSameUIDElsewhere() throws {
        try test.importing(Fixtures.calendar(TestStore.event("a", "Other", day: 9)), ImportOptions(calendar: "Work"))
        let before = try test.store.latestChange()

        #expect(#expect(throws: EventError.self) { try move(to: "Work") }?.kind == .unsuitableCalendar)

        #expect(try test.store.latestChange() == before)
    }

    @Test func aNewEventIsStampedByTheClock() throws {
        let event = Event("New", start: .allDay(Day(2014, 9, 9)))
        var inMemory = try ICSFile([]) { TestStore.now }

        #expect(try test.store.add(event).main?.stamp == TestStore.now)
        #expect(try inMemory.add(event).main?.stamp == TestStore.now)
    }

    private func move(to calendar: String) throws {
        try test.store.update(test.occurrences()[0].seriesID) { series in
            var series = series
            series.calendar = calendar
            return [series]
        }
    }
}
