import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

@testable import CalStore

struct HistoryTests {
    let test: TestStore
    let one: String = TestStore.event("a", "One")
    let two: String = TestStore.event("b", "Two", day: 3)

    init() throws {
        test = try TestStore()
    }

    @Test func eachChangeIsListedWithItsOrigin() throws {
        #expect(try test.store.latestChange() == 0)
        try test.importing(Fixtures.calendar(one, two))
        try test.delete("b")
        try test.store.undo()
        try test.syncing(Fixtures.calendar(TestStore.event("a", "New"), two))

        let items = try changedItems()

        let lines = items.map {
            "\($0.change.sequence) \($0.change.origin) \($0.item.identity.uid) \($0.item.after == nil)"
        }
        #expect(
            lines == ["1 import a false", "1 import b false", "2 edit b true", "3 undo b false", "4 remote a false"])
        #expect(try test.store.latestChange() == 4 && lastForgotten() == 0)
        #expect(try items.last?.item.identity.shortID == test.store.series(identifiedBy: "a").id)
    }

    @Test func noNumberIsUsedTwice() throws {
        try test.importing(Fixtures.calendar(one), ImportOptions(calendar: "Work"))
        try test.store.undo()
        try test.importing(Fixtures.calendar(one), ImportOptions(calendar: "Work"))

        let items = try changedItems(after: 2)

        #expect(items.map(\.change.sequence) == [3])
        #expect(items.map(\.item.identity.calendar) == [2])
    }

    @Test func theLastForgottenChangeIsNoted() throws {
        try test.importing(Fixtures.calendar(one))
        try test.store.undo()
        try test.importing(Fixtures.calendar(two))

        #expect(try lastForgotten() == 2)
    }

    @Test func aCalendarKeepsItsIdentityWhenItIsRenamedOrBroughtBack() throws {
        try test.importing(Fixtures.calendar(one), ImportOptions(calendar: "Work"))
        try test.store.renameCalendar("Work", to: "Job")
        try test.store.removeCalendar("Job")
        try test.store.undo()

        #expect(try Set(changedItems().map(\.item.identity.calendar)) == [1])
        #expect(try test.store.calendars() == [CalendarInfo(name: "Job", eventCount: 1)])
    }

    @Test(arguments: [false, true]) func newStampsAloneStoreNothing(replaces: Bool) throws {
        func export(stamp: String) -> String {
            let toDo = "BEGIN:VTODO\nUID:t\nDTSTAMP:\(stamp)\nEND:VTODO"
            return Fixtures.calendar(TestStore.event("a", "One", more: "DTSTAMP:\(stamp)"), header: toDo)
        }
        let options = ImportOptions(calendar: "Feed", replaces: replaces)
        try test.importing(export(stamp: "20140101T000000Z"), options)
        let stored = try Data(contentsOf: test.url)

        #expect(try test.importing(export(stamp: "20140202T000000Z"), options).counts == [0, 0, 2, 0, 0, 0])

        #expect(try Data(contentsOf: test.url) == stored)
        #expect(try test.store.latestChange() == 1)
    }

    @Test func stepsPastTheLimitExpireAndTheirTextIsErased() throws {
        try test.importing(Fixtures.calendar(one, two))
        try test.delete("b")
        try addEmptySteps(EventStore.undoLimit - 1)

        try test.ageTrash()
        try test.edit(EventChanges(summary: "Three"))

        #expect(try test.connect().integer("SELECT count(*) FROM revision") == 2)
        #expect(try test.connect().integer("SELECT count(*) FROM change") == EventStore.undoLimit)
        #expect(try test.store.undo() == "editing \"One\"")
        #expect(try test.titles() == ["One"])
    }

    @Test func historyIsBoundedInBytesButTheLargestStepIsFree() throws {
        try test.importing(Fixtures.calendar(one))
        for title in ["Two", "Three", "Four"] {
            try test.edit(EventChanges(summary: title))
        }
        try weigh(change: 2, as: History.maxBytes / 2)
        try weigh(change: 3, as: 10 * History.maxBytes)
        try weigh(change: 4, as: History.maxBytes / 2)

        try test.edit(EventChanges(summary: "Five"))

        for _ in 0..<3 {
            try test.store.undo()
        }
        #expect(#expect(throws: StoreError.self) { try test.store.undo() }?.kind == .nothingToUndo)
        #expect(try test.titles() == ["Two"])
    }

    @Test func aChangeWeighsWhatItRetired() throws {
        let notes = String(repeating: "x", count: 10_000)
        try test.importing(Fixtures.calendar(TestStore.event("a", "One", more: "DESCRIPTION:\(notes)")))

        try test.delete()

        let weight = try test.connect().integer("SELECT retired_bytes FROM change WHERE sequence = 2")
        #expect((10_000...11_000).contains(weight))
    }

    @Test func spaceIsGivenBack() throws {
        try test.importing(Fixtures.calendar(one))
        let small = try test.fileSize
        let notes = String(repeating: "x", count: 2_000_000)
        try test.importing(Fixtures.calendar(TestStore.event("b", "Large", more: "DESCRIPTION:\(notes)")))
        #expect(try test.fileSize > small + 2_000_000)

        try test.store.undo()
        try test.ageTrash()
        try test.edit(EventChanges(summary: "Two"))

        #expect(try test.fileSize < small + 100_000)
    }

    @Test func aLargeAttachmentIsStoredAndExportedOnce() throws {
        let attachment = "ATTACH;ENCODING=BASE64;VALUE=BINARY:" + String(repeating: "QUJD", count: 100_000)
        try test.importing(Fixtures.calendar(TestStore.event("a", "D", more: "RRULE:FREQ=DAILY\n\(attachment)")))
        let firstExport = try test.exported()
        let firstSize = try test.fileSize

        for day in 3...6 {
            try test.edit(on: Day(2014, 9, day), .this, EventChanges(summary: "Own"))
        }
        try test.edit(EventChanges(location: "Hall"))

        #expect(try test.fileSize < firstSize + 100_000)
        #expect(try test.exportedLines().count { $0.hasPrefix("ATTACH") } == 1)
        #expect(try test.store.series(identifiedBy: "a").main?.otherProperties.map(\.value.count) == [400_000])

        for _ in 0..<5 {
            try test.store.undo()
        }
        #expect(try test.exported() == firstExport)
    }

    private func changedItems(after sequence: Int = 0) throws -> [(change: ChangeRecord, item: ItemTransition)] {
        let items = try test.store.read { snapshot in
            try snapshot.tables.changes.changes(after: sequence).flatMap { change in
                try snapshot.transitions(in: change).map { (change: change, item: $0) }
            }
        }
        return items ?? []
    }

    private func lastForgotten() throws -> Int {
        try test.connect().integer("SELECT last_forgotten FROM state")
    }

    private func weigh(change: Int, as bytes: Int) throws {
        try test.connect().execute("UPDATE change SET retired_bytes = \(bytes) WHERE sequence = \(change)")
    }

    /// Making so many real ones would take long.
    private func addEmptySteps(_ count: Int) throws {
        let tables = Tables(try test.connect(), zones: Fixtures.zones)
        let revision = try tables.changes.nextRevision()
        try tables.connection.transaction(writing: true) {
            for _ in 0..<count {
                let sequence = try tables.changes.nextSequence()
                try tables.changes.insert(
                    ChangeRecord(
                        sequence: sequence, origin: .edit, label: "", time: nil, revisions: revision..<revision))
            }
        }
    }
}
