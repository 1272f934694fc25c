import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

@testable import CalICS
@testable import CalStore

/// Stores that each format wrote, which every later version must open whole. The files are never made again.
///
/// Each holds the samples, a to-do, a zone of its own, a cancelled occurrence and an edit.
struct OldFormatTests {
    private static let stores: [String] = ["format-1.db", "format-2.db", "format-2-layout-3.db"]

    @Test(arguments: stores) func itExportsTheSameBytes(name: String) throws {
        let test = try TestStore(fixture: name)

        #expect(try test.store.icsData() == TestStore.fixture("format-1.ics"))
        #expect(try test.store.verify() == StoreReport(eventCount: 17))
    }

    @Test(arguments: stores) func itHasTheSameOccurrences(name: String) throws {
        let lines = try TestStore(fixture: name).occurrences().map { occurrence in
            let start = Zone.utc.timestamp(for: occurrence.start).prefix(occurrence.isAllDay ? 10 : 16)
            return "\(occurrence.seriesID) \(start) \(occurrence.summary)\n"
        }

        #expect(try lines.joined() == String(decoding: TestStore.fixture("format-1.txt"), as: UTF8.self))
    }

    @Test(arguments: stores) func itCanBeSearched(name: String) throws {
        let test = try TestStore(fixture: name)

        let found = try test.store.series(matching: SearchQuery("zurich"))

        #expect(found.map(\.uid).sorted() == ["budget-2015@example.org", "night-train@example.org"])
    }

    @Test(arguments: stores) func itsHistoryCanBeUndone(name: String) throws {
        let test = try TestStore(fixture: name)
        let ferries = { try test.titles().count { $0 == "Ferry" } }

        #expect(try test.store.undo() == "editing \"Budget 2015\"")
        #expect(try test.store.series(identifiedBy: "budget-2015@example.org").summary == "Budget 2015")
        #expect(try ferries() == 2)
        #expect(try test.store.undo() == "the import of cancel.ics" && ferries() == 3)
        #expect(try test.store.undo() == "the import of extra.ics" && ferries() == 0)
        #expect(try test.store.undo() == "the import of 3 files" && test.store.calendars().isEmpty)
    }

    @Test(arguments: stores) func itKnowsWhatWasReceivedOfAnEditedEvent(name: String) throws {
        let test = try TestStore(fixture: name)

        let held = try test.store.dryRun(.edit) { try $0.item(uid: "budget-2015@example.org", in: "Work") }

        #expect(held??.item.received?.map(\.event?.summary) == ["Budget 2015"])
    }

    @Test func aMigratedStoreHasThePresentFormatAndCanShrink() throws {
        let test = try TestStore(fixture: "format-1.db")
        let incrementalVacuum = 2

        _ = try test.titles()

        #expect(try test.connect().integer("PRAGMA user_version") == Schema.version)
        #expect(try test.connect().integer("PRAGMA auto_vacuum") == incrementalVacuum)
    }

    @Test func aMigrationThatFailsChangesNothing() throws {
        let test = try TestStore(fixture: "format-1.db")
        try test.connect().execute("UPDATE body SET record = x'01' WHERE row = (SELECT max(row) FROM body)")

        #expect(#expect(throws: StoreError.self) { try test.titles() }?.kind == .damaged)

        #expect(try test.connect().integer("PRAGMA user_version") == 1)
        #expect(try test.connect().integer("SELECT count(*) FROM step") == 4)
    }

    @Test func aRepairReadsAnEventWithADamagedRecordFromItsText() throws {
        let test = try TestStore(fixture: "format-1.db")
        try test.connect().execute("UPDATE body SET record = x'01' WHERE row = (SELECT max(row) FROM body)")

        let report = try test.store.repair()

        #expect(report.faults.map { $0.contains("budget-2015@example.org") } == [true])
        #expect(try test.store.icsData() == TestStore.fixture("format-1.ics"))
    }

    @Test func itIsReadWhileAnotherProgramKeepsItBusy() throws {
        let test = try TestStore(fixture: "format-1.db")
        let hasty = EventStore(at: test.url, zones: Fixtures.zones, patience: .milliseconds(20))

        let export = try test.connect().transaction(writing: true) { try hasty.icsData() }

        #expect(try export == TestStore.fixture("format-1.ics"))
        #expect(try test.connect().integer("PRAGMA user_version") == 1)
    }

    @Test func tasksThatOpenItAtOnceMigrateItOnceAndLoseNoChange() async throws {
        let test = try TestStore(fixture: "format-1.db")

        try await withThrowingTaskGroup(of: Void.self) { group in
            for number in 0..<6 {
                group.addTask {
                    let store = EventStore(at: test.url, zones: Fixtures.zones)
                    try store.add(Event("New \(number)", start: .allDay(Day(2015, 1, 1))))
                }
            }
            try await group.waitForAll()
        }

        #expect(try test.store.verify() == StoreReport(eventCount: 23))
    }
}

/// A store that version 0.2 wrote, with all that is not an event's text: history, sync state and reminders.
///
/// Two of its calendars came from files in Windows-1252 and GB18030, and one event has a large attachment.
struct ReleasedStoreTests {
    private let test: TestStore

    init() throws {
        test = try TestStore(fixture: "format-2-layout-4.db")
    }

    @Test func itExportsTheSameBytes() throws {
        #expect(try test.store.icsData() == TestStore.fixture("format-2-layout-4.ics"))
        #expect(try test.store.verify() == StoreReport(eventCount: 8))
        #expect(try test.connect().row("SELECT derived_by FROM state") { $0.text(0) } == DerivedTables.version)
    }

    @Test func itShowsTheSame() throws {
        let occurrences = try test.occurrences()

        #expect(
            occurrences.map { "\($0.seriesID) \($0.summary) [\($0.calendar)]" } == [
                "3f0wex New floor plan [Home]", "rt9fqy Dentist [Home]", "8y7hfp Vet [Home]",
                "8c8anf Déjeuner à Zürich – 5 € [Café]", "zjrngg 高等数学 第一教学楼 [课程表]", "0cnj8b Review [default]",
                "t125mh Lunch there [calkit-vdir]", "zp29cf Long walk [calkit-vdir]",
            ])
        #expect(occurrences.filter(\.event.isDeclined).map(\.summary) == ["Review"])
        #expect(try test.store.toDos().map(\.summary) == ["Buy milk"])
        #expect(try test.store.series(matching: SearchQuery("dejeuner")).map(\.uid) == ["western"])
        #expect(try test.store.series(matching: SearchQuery("图书馆")).map(\.uid) == ["chinese"])
    }

    @Test func anUpgradeKeepsEveryRowThatIsNotDerived() throws {
        let names =
            Schema.plainTables.filter { !["trash", "invitation"].contains($0) } + [
                "revision", "calendar_revision", "attachment", "attachment_use",
            ]
        let tables = try names.map { table in
            let columns = try test.connect().rows("SELECT name FROM pragma_table_info('\(table)')") { $0.text(0) }
            return "SELECT \(columns.joined(separator: ", ")) FROM \(table)"
        }
        func rows(of query: String) throws -> [String] {
            try test.connect().rows(query) { "\($0.values)" }
        }
        let before = try tables.map(rows)
        try #require(!before.contains([]))

        _ = try test.titles()

        #expect(try tables.map(rows) == before)
    }

    @Test func itKnowsWhatWaitsToBeSent() throws {
        let uids = try test.store.readSyncState { state in
            let calendar = try #require(state.calendar(named: "calkit-vdir"))
            return try [
                state.syncRecords(in: calendar).candidates().map(\.uid), state.conflicts(in: calendar).all().map(\.uid),
            ]
        }

        #expect(uids == [["walk"], ["lunch"]])
    }

    @Test func onlyTheSnoozedReminderIsStillToCome() throws {
        let now = Zone.utc.date(at: WallTime(Day(2014, 9, 3), hour: 9, minute: 11))

        #expect(try test.store.claimReminders(at: now, in: .utc).map(\.summary) == ["Dentist"])
    }

    @Test func itsHistoryCanBeRedoneAndUndone() throws {
        #expect(try test.store.history().count == 8)

        #expect(try test.store.redo() == "deleting \"Vet\"" && !test.titles().contains("Vet"))
        try test.store.undo()
        #expect(try test.store.undo() == "editing \"Floor plan\"")

        let plan = try #require(try test.store.series(identifiedBy: "plan").main)
        #expect(plan.summary == "Floor plan" && plan.otherProperties.map(\.value.count) == [66_000])
    }
}

/// A store of format 4, which knows whom its owner has invited: Cy was, and has since been taken off the list.
struct Format4Tests {
    @Test func itExportsTheSameBytesAndStillOwesACancellation() throws {
        let test = try TestStore(fixture: "format-4.db")
        #expect(try test.store.icsData() == TestStore.fixture("format-4.ics"))

        let id = try #require(try test.occurrences().first?.seriesID)
        let messages = try test.store.invitations(.request(Change.Target(id)), test.options)
        #expect(messages.filter(\.isCancellation).flatMap(\.recipients).map(\.email) == ["cy@example.org"])
    }
}

/// A store of format 3, which has a trash: one event was deleted, and then a series was split.
struct Format3Tests {
    @Test func itExportsTheSameBytesAndKeepsItsTrashAndHistory() throws {
        let test = try TestStore(fixture: "format-3.db")
        #expect(try test.store.icsData() == TestStore.fixture("format-3.ics"))
        #expect(try test.store.verify() == StoreReport(eventCount: 2))

        let deleted = try #require(try test.store.trash().first)
        try test.store.undo()
        try test.store.perform(.restore(deleted.id), test.options)

        #expect(try test.titles() == ["Choir", "Dentist", "Choir", "Choir"])
    }
}
