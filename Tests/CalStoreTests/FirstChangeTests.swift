import CalICS
import Foundation
import TestSupport
import Testing

@testable import CalStore

/// The change that creates a store.
struct FirstChangeTests {
    private let test: TestStore

    init() throws {
        test = try TestStore()
    }

    @Test func itLeavesAStoreThatHasALogAndCanShrink() throws {
        try test.importing(Fixtures.calendar(TestStore.event("a", "First")))

        let connection = try test.connect()
        #expect(try connection.row("PRAGMA journal_mode") { $0.text(0) } == "wal")
        #expect(try connection.integer("PRAGMA page_size") == Schema.pageSize)
        #expect(try connection.integer("PRAGMA auto_vacuum") == 2)
        #expect(!FileManager.default.fileExists(atPath: test.url.path + "-journal"))
    }

    @Test func aReaderDoesNotWaitForIt() throws {
        let reader = EventStore(at: test.url, patience: .zero)
        try duringFirstChange {
            let calendars = try reader.calendars()
            #expect(calendars.isEmpty)
        }
        #expect(try reader.calendars().map(\.name) == ["First"])
    }

    @Test func anotherWriterTakesItsTurn() throws {
        let writer = EventStore(at: test.url, patience: .milliseconds(20))
        try duringFirstChange {
            let finished = DispatchSemaphore(value: 0)
            Thread.detachNewThread {
                _ = try? writer.importEvents(from: [ICSInput(Fixtures.calendar(TestStore.event("a", "Early")).utf8)])
                finished.signal()
            }
            finished.wait()
        }

        try writer.importEvents(from: [ICSInput(Fixtures.calendar(TestStore.event("b", "Late")).utf8)])
        #expect(try test.titles() == ["Late"])
    }

    @Test func whatAKilledOneLeftReadsAsNoStore() throws {
        let killed = try TestStore()
        try duringFirstChange {
            // The copies are what a kill at this point would leave.
            for ending in ["", "-wal", "-shm"] {
                try FileManager.default.copyItem(atPath: test.url.path + ending, toPath: killed.url.path + ending)
            }
        }
        try #require(killed.logSize > 0)

        #expect(try killed.store.calendars().isEmpty)

        try killed.importing(Fixtures.calendar(TestStore.event("a", "Again")))
        #expect(try killed.titles() == ["Again"])
    }

    @Test func aFailedOneGivesItsSpaceBack() throws {
        #expect(throws: CancellationError.self) {
            try duringFirstChange { throw CancellationError() }
        }
        #expect(try test.fileSize == Schema.pageSize && test.logSize == 0)

        try test.importing(Fixtures.calendar(TestStore.event("a", "Again")))
        #expect(try test.titles() == ["Again"])
        #expect(try test.connect().integer("PRAGMA auto_vacuum") == 2)
    }

    @Test func aStoreWhoseFirstPageIsLostDoesNotPassForEmpty() throws {
        try test.importing(Fixtures.calendar(TestStore.event("a", "First")))
        var bytes = try Data(contentsOf: test.url)
        bytes.resetBytes(in: 0..<Schema.pageSize)

        let damaged = try TestStore()
        try bytes.write(to: damaged.url)
        #expect(throws: StoreError.self) { try damaged.titles() }
    }

    /// Calls `body` once the change has outgrown its cache, and so has written to the log.
    private func duringFirstChange(_ body: () throws -> Void) throws {
        try test.store.change(.import) { change in
            _ = try change.createCalendar("First")
            try change.connection.execute("INSERT INTO attachment (key, bytes) VALUES (1, zeroblob(12000000))")
            try body()
            try change.connection.execute("DELETE FROM attachment")
        }
    }
}
