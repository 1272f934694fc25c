import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

@testable import CalStore

/// Undo takes back the owner's last step, and keeps what others have brought since.
struct UndoTests {
    let test: TestStore
    let one: String = TestStore.event("a", "One")

    init() throws {
        test = try TestStore()
    }

    @Test func aSyncIsNoStep() throws {
        try test.syncing(Fixtures.calendar(one))

        #expect(#expect(throws: StoreError.self) { try test.store.undo() }?.kind == .nothingToUndo)
    }

    @Test func aLaterChangeToAnotherPropertyStays() throws {
        try test.syncing(Fixtures.calendar(one))
        try test.edit(EventChanges(summary: "Mine"))
        try test.syncing(Fixtures.calendar(TestStore.event("a", "Mine", more: "LOCATION:Hall\nSEQUENCE:2")))

        try test.store.undo()

        let event = try #require(test.store.series(identifiedBy: "a").main)
        #expect(event.summary == "One" && event.location == "Hall" && event.sequence == 2)
    }

    @Test func aLaterChangeToTheSamePropertyStays() throws {
        try test.syncing(Fixtures.calendar(one))
        try test.edit(EventChanges(summary: "Mine"))
        try test.syncing(Fixtures.calendar(TestStore.event("a", "Theirs")))

        try test.store.undo()

        #expect(try test.titles() == ["Theirs"])
    }

    @Test func anAddedEventStaysIfSomeoneHasEditedIt() throws {
        try test.importing(Fixtures.calendar(one, TestStore.event("b", "Two")))
        try test.syncing(Fixtures.calendar(TestStore.event("a", "Edited"), TestStore.event("b", "Two")))

        try test.store.undo()

        #expect(try test.titles() == ["Edited"])
        #expect(try test.store.calendars() == [CalendarInfo(name: "default", eventCount: 1)])
    }

    @Test func aCalendarComesBackBesideOneThatTookItsName() throws {
        try test.importing(Fixtures.calendar(one), ImportOptions(calendar: "Work"))
        let id = try test.store.series(identifiedBy: "a").id
        try test.store.removeCalendar("Work")
        try test.syncing(Fixtures.calendar(TestStore.event("b", "Two")), into: "Work")

        try test.store.undo()

        #expect(try test.store.calendars().map(\.name) == ["Work", "Work (2)"])
        #expect(try test.store.series(identifiedBy: id).calendar == "Work (2)")
    }

    @Test func aRenameIsTakenBackAndALaterColourStays() throws {
        try test.syncing(Fixtures.calendar(one), into: "Work")
        try test.store.renameCalendar("Work", to: "Job")
        try test.syncing(Fixtures.calendar(one, header: "COLOR:red"), into: "Job")

        try test.store.undo()

        #expect(try test.store.calendars() == [CalendarInfo(name: "Work", color: CalendarColor("red"), eventCount: 1)])
    }
}
