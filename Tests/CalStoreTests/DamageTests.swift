import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

@testable import CalStore

struct DamageTests {
    let test: TestStore

    init() throws {
        test = try TestStore()
        let zone = """
            BEGIN:VTIMEZONE\nTZID:Own\nBEGIN:STANDARD\nDTSTART:19700101T000000\nTZOFFSETFROM:+0300\nTZOFFSETTO:+0300
            END:STANDARD\nEND:VTIMEZONE
            """
        let zoned = "UID:b\nSUMMARY:Two\nDTSTART;TZID=Own:20140903T090000"
        try test.importing(Fixtures.calendar(TestStore.event("a", "First"), zoned, header: zone))
        try test.edit(EventChanges(summary: "One"))
    }

    @Test func aSoundStoreHasNoFaults() throws {
        #expect(try test.store.verify() == StoreReport(eventCount: 2))
    }

    @Test func thereMustBeAStoreToCheck() throws {
        let none = try TestStore()

        #expect(#expect(throws: StoreError.self) { try none.store.verify() }?.kind == .fileSystem)
        #expect(#expect(throws: StoreError.self) { try none.store.repair() }?.kind == .fileSystem)
        #expect(!none.store.exists)
    }

    @Test(arguments: [
        "UPDATE item SET first_day = first_day + 64", "DELETE FROM item WHERE uid = 'b'", "DELETE FROM record",
        "UPDATE record SET bytes = x'00'", "UPDATE search SET text = x'41'", "UPDATE calendar SET event_count = 7",
        "DELETE FROM calendar", "UPDATE revision SET retired_by = 1 WHERE uid = 'b'", "DROP TABLE search",
        "UPDATE item SET occurrence_filter = x'02000000'", "UPDATE search SET first_revision = 9",
        "INSERT INTO search (first_revision, text) VALUES (9, x'120241')",
    ])
    func whatCanBeDerivedIsNoticedAndRepaired(damage: String) throws {
        let export = try test.exported()
        try test.connect().execute(damage)

        try expectNoticed(in: test.store)

        #expect(try test.store.repair() == StoreReport(eventCount: 2))
        #expect(try test.exported() == export && test.titles() == ["One", "Two"])
        #expect(try test.store.undo() == "editing \"First\"")
    }

    @Test(arguments: ["item_by_span", "item_by_uid", "item_by_short_id", "revision_by_retirement"])
    func aFlippedBitInAnIndexIsNoticedAndRepaired(index: String) throws {
        // A rebuilt page has no gaps, and is filled from its end, so its last byte is in one of its entries.
        try test.store.repair()
        let page = try test.connect().integer("SELECT rootpage FROM sqlite_schema WHERE name = ?", .text(index))
        var bytes = try Data(contentsOf: test.url)
        bytes[page * Schema.pageSize - 1] ^= 0x10
        try bytes.write(to: test.folder["flipped.db"])
        let store = EventStore(at: test.folder["flipped.db"], zones: Fixtures.zones)

        try expectNoticed(in: store)

        #expect(try store.repair() == StoreReport(eventCount: 2))
        #expect(try store.icsData() == test.store.icsData())
    }

    @Test func changedTextIsRefusedUntilARepairNamesIt() throws {
        try test.connect().execute("UPDATE revision SET text = CAST(replace(text, 'Two', 'Twx') AS BLOB)")

        try expectNoticed(in: test.store)
        #expect(#expect(throws: StoreError.self) { try test.titles() }?.kind == .damaged)
        let error = try #require(#expect(throws: StoreError.self) { try test.exported() })
        #expect(error.kind == .damaged && error.damage == "the text of \"b\" has changed")
        #expect(error.message == "the store is damaged (the text of \"b\" has changed); repair it, or restore a backup")

        let faults = try test.store.repair().faults
        #expect(faults.count == 1 && faults[0].contains("(UID \"b\") is damaged"))
        #expect(try test.titles() == ["One", "Twx"])
    }

    @Test(arguments: [
        ("UPDATE revision SET layout = x'7F' WHERE uid = 'b'", "(UID \"b\") is damaged"),
        ("UPDATE zone SET record = x'7F'", "time zone"),
        ("DELETE FROM calendar_revision", "Recovered 1"),
        ("UPDATE calendar_revision SET name = 'defaulx' WHERE retired_by IS NULL", "\"defaulx\""),
        ("UPDATE revision SET text = x'41' WHERE retired_by IS NOT NULL", "2 changes can no longer be undone"),
        ("UPDATE change SET origin = 64 WHERE sequence = 1", "1 change can no longer be undone"),
    ])
    func aRepairKeepsTheEventsAndSaysWhatElseIsLost(damage: String, report: String) throws {
        try test.connect().execute(damage)
        try expectNoticed(in: test.store)

        let faults = try test.store.repair().faults

        #expect(faults.contains { $0.contains(report) }, "\(faults)")
        #expect(try test.titles() == ["One", "Two"])
        #expect(try test.store.verify() == StoreReport(eventCount: 2))
    }

    @Test func damageIsNotPassedOverWhenItemsAreReadAgain() throws {
        try test.connect().execute(
            "UPDATE revision SET text = CAST(replace(text, 'Two', 'Twx') AS BLOB); UPDATE state SET derived_by = ''")

        #expect(#expect(throws: StoreError.self) { try test.titles() }?.kind == .damaged)
    }

    @Test func aBackupIsAStoreWithTheHistory() throws {
        try test.store.backUp(to: test.folder["copy.db"])

        let copy = EventStore(at: test.folder["copy.db"], zones: Fixtures.zones)
        #expect(try copy.icsData() == test.store.icsData())
        #expect(try copy.undo() == "editing \"First\"")
    }

    private func expectNoticed(in store: EventStore) throws {
        #expect(try store.verify().faults != [])
        #expect(#expect(throws: StoreError.self) { try store.backUp(to: test.folder["copy.db"]) }?.kind == .damaged)
    }
}
