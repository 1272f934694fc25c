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
        ("", .notAStore),
    ])
    func whatIsNoStoreOfOursIsRefusedUntouched(script: String, kind: StoreError.Kind) throws {
        try test.folder.write(script.isEmpty ? calendar : "", to: "store.db")
        if !script.isEmpty { try test.connect().execute(script) }
        let before = try Data(contentsOf: test.url)
        #expect(#expect(throws: StoreError.self) { try test.titles() }?.kind == kind)
        #expect(#expect(throws: StoreError.self) { try test.importing(calendar) }?.kind == kind)
        #expect(try Data(contentsOf: test.url) == before)
    }

    @Test func migrationIsAllOrNothing() throws {
        try test.importing(calendar)
        let connection = try test.connect()
        let addTable: Schema.Migration = { try $0.execute("CREATE TABLE later (x)") }
        let fail: Schema.Migration = { try $0.execute("NONSENSE") }
        #expect(throws: StoreError.self) {
            try Schema.migrate(connection, through: Schema.migrations + [addTable, fail])
        }
        #expect(try test.titles() == ["One"])
        try Schema.migrate(connection, through: Schema.migrations + [addTable])
        #expect(try connection.integer("PRAGMA user_version") == Schema.currentVersion + 1)
        #expect(try connection.integer("SELECT count(*) FROM item") == 1)
    }
}
