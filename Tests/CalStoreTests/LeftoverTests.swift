import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

@testable import CalStore

/// A good store or backup is moved to where a killed program has left its log or its journal.
struct LeftoverTests {
    enum Replacement: CaseIterable {
        case store, backup
    }

    private static let spill = "CREATE TABLE filler AS SELECT zeroblob(6000000) AS bytes"

    private let good: TestStore
    private let killed: TestStore

    init() throws {
        good = try TestStore()
        killed = try TestStore()
        try good.importing(Fixtures.calendar(TestStore.event("a", "One"), TestStore.event("b", "Two", day: 3)))
    }

    @Test(arguments: Replacement.allCases, [true, false])
    func aKillDuringAChangeDoesNoHarm(replacement: Replacement, isFirstChange: Bool) throws {
        if !isFirstChange {
            try killed.store.createCalendar("Earlier")
        }

        try killed.store.change(.import) { change in
            try change.connection.execute(Self.spill)
            try #require(killed.logSize > 0)
            try expectWhole(replacement)
        }
    }

    @Test(arguments: Replacement.allCases)
    func aKillAfterAChangeOrARepairDoesNoHarm(replacement: Replacement) throws {
        try killed.store.createCalendar("First")
        try expectWhole(replacement)

        try killed.store.add(Event("Later", start: .allDay(Day(2014, 9, 4))))
        try expectWhole(replacement)

        try killed.store.repair()
        try expectWhole(replacement)
    }

    @Test(arguments: Replacement.allCases)
    func aKillAfterAnUpgradeDoesNoHarm(replacement: Replacement) throws {
        try TestStore.fixture("format-1.db").write(to: killed.url)
        try #require(killed.titles().contains("Ferry"))

        try expectWhole(replacement)
    }

    @Test func aCommitThatOnlyTheLogHasIsKeptForItsStoreAndNotGivenToABackup() throws {
        try killed.store.createCalendar("First")
        let reader = try killed.connect()

        try reader.transaction(writing: false) {
            _ = try reader.integer("SELECT count(*) FROM calendar")
            try killed.store.createCalendar("Second")
            try #require(killed.logSize > 0)

            let itself = try placeBesideLeftovers(Data(contentsOf: killed.url))
            #expect(try itself.store.calendars().map(\.name) == ["First", "Second"])
            try expectWhole(.backup)
        }
    }

    @Test(arguments: [true, false]) func theSwitchToTheLogWritesNoJournal(isBackup: Bool) throws {
        if isBackup {
            try good.store.backUp(to: killed.url)
        }
        // SQLite follows no link, and so cannot create a journal here.
        try FileManager.default.createSymbolicLink(atPath: killed.url.path + "-journal", withDestinationPath: "no/file")

        try killed.store.add(Event("New", start: .allDay(Day(2014, 9, 4))))

        #expect(try killed.titles() == (isBackup ? ["One", "Two", "New"] : ["New"]))
    }

    @Test(arguments: Replacement.allCases)
    func anOlderVersionsJournalDoesNoHarm(replacement: Replacement) throws {
        try duringFirstChangeUnderAJournal { try expectWhole(replacement) }
    }

    /// A commit writes the first page first, so a kill can also leave a file that has a header.
    @Test(arguments: [true, false]) func anOlderVersionsHalfWrittenFileReadsAsEmpty(hasHeader: Bool) throws {
        try duringFirstChangeUnderAJournal {
            let half = try hasHeader ? bytes(of: .backup).dropLast(Schema.pageSize) : Data(contentsOf: killed.url)
            let place = try placeBesideLeftovers(half)

            #expect(try place.store.calendars().isEmpty)
            #expect(try place.fileSize == 0)
        }
    }

    private func duringFirstChangeUnderAJournal(_ body: () throws -> Void) throws {
        try killed.folder.write("", to: "store.db")
        let connection = try killed.connect()

        try connection.transaction(writing: true) {
            try connection.execute(Self.spill)
            try #require(killed.fileSize > 0)
            try body()
        }
    }

    private func expectWhole(_ replacement: Replacement) throws {
        let bytes = try bytes(of: replacement)
        let place = try placeBesideLeftovers(bytes)

        #expect(try place.titles() == ["One", "Two"])
        // A backup's header changes when it gains a log.
        let headerSize = replacement == .backup ? 100 : 0
        #expect(try Data(contentsOf: place.url).dropFirst(headerSize) == bytes.dropFirst(headerSize))

        try place.store.add(Event("Three", start: .allDay(Day(2014, 9, 4))))
        #expect(try place.titles() == ["One", "Two", "Three"])
        #expect(try place.store.verify() == StoreReport(eventCount: 3))
    }

    private func bytes(of replacement: Replacement) throws -> Data {
        guard replacement == .backup else { return try Data(contentsOf: good.url) }
        try good.store.backUp(to: good.folder["backup.db"])
        return try Data(contentsOf: good.folder["backup.db"])
    }

    /// A store of these bytes, beside copies of the files that a kill at this moment would leave.
    private func placeBesideLeftovers(_ bytes: Data) throws -> TestStore {
        let place = try TestStore()
        let names = try FileManager.default.contentsOfDirectory(atPath: killed.folder.url.path)
        try #require(names.count > 1)

        for name in names where name != "store.db" {
            try FileManager.default.copyItem(at: killed.folder[name], to: place.folder[name])
        }
        try bytes.write(to: place.url)
        return place
    }
}
