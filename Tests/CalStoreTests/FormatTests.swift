import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

@testable import CalStore

struct FormatTests {
    let test: TestStore
    let calendar: String = Fixtures.calendar(TestStore.event("a", "One"))

    init() throws {
        test = try TestStore()
    }

    @Test func readingNeverCreatesAStoreAndANewOneIsPrivate() throws {
        #expect(try test.titles() == [])
        #expect(!test.store.exists)

        try test.importing(calendar)
        #expect(try FileManager.default.attributesOfItem(atPath: test.url.path)[.posixPermissions] as? Int == 0o600)
    }

    @Test(arguments: [
        ("CREATE TABLE notes (text)", StoreError.Kind.notAStore),
        ("PRAGMA application_id = \(Schema.applicationID); PRAGMA user_version = 99", .newerFormat),
    ])
    func anotherDatabaseIsRefusedUntouched(script: String, kind: StoreError.Kind) throws {
        try test.folder.write("", to: "store.db")
        try test.connect().execute(script)

        try expectRefusal(kind)
    }

    @Test func aTextFileIsRefusedUntouched() throws {
        try test.folder.write(calendar, to: "store.db")

        try expectRefusal(.notAStore)
    }

    @Test func anotherReadersTablesAreMadeAnewFromTheText() throws {
        try test.importing(calendar)
        try test.edit(EventChanges(summary: "Two"))
        let export = try test.exported()

        // As if an older reader had made nothing of the event, in tables of another layout.
        try test.connect().execute("DROP TABLE search; DELETE FROM item; UPDATE state SET derived_by = 'older'")

        #expect(try test.titles() == ["Two"])
        #expect(try test.exported() == export)
        #expect(try test.store.verify().faults == [])
        #expect(try test.store.undo() == "editing \"One\"")
        #expect(try test.titles() == ["One"])
    }

    @Test func aZoneThatWasUnknownIsLookedUpAgain() throws {
        try test.importing(Fixtures.calendar("UID:a\nDTSTART;TZID=Mars/Olympus:20140902T090000"))
        try FileManager.default.createDirectory(at: test.folder["tz/Mars"], withIntermediateDirectories: true)
        try Data(contentsOf: URL(filePath: "/usr/share/zoneinfo/Asia/Tokyo")).write(to: test.folder["tz/Mars/Olympus"])
        let later = EventStore(at: test.url, zones: ZoneDatabase(environment: ["TZDIR": test.folder["tz"].path]))

        try later.repair()

        let starts = try later.occurrences(on: Day(2014, 9, 2), in: .utc).map { Zone.utc.timestamp(for: $0.start) }
        #expect(starts == ["2014-09-02T00:00:00+00:00"])
    }

    private func expectRefusal(_ kind: StoreError.Kind) throws {
        let before = try Data(contentsOf: test.url)

        #expect(#expect(throws: StoreError.self) { try test.titles() }?.kind == kind)
        #expect(#expect(throws: StoreError.self) { try test.importing(calendar) }?.kind == kind)
        #expect(#expect(throws: StoreError.self) { try test.store.repair() }?.kind == kind)
        #expect(try Data(contentsOf: test.url) == before)
    }
}
