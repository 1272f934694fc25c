import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

@testable import CalStore

struct ObservationTests {
    let test: TestStore
    /// The same file, opened as another program would. Only the file can tell of its changes.
    let other: EventStore

    init() throws {
        test = try TestStore()
        other = EventStore(at: test.url, zones: Fixtures.zones) { TestStore.now }
        try test.importing(Fixtures.calendar(TestStore.event("a", "One", day: 10)))
    }

    static func event(_ title: String, day: Int) -> Event {
        Event(title, start: .utc(WallTime(Day(2014, 9, day), hour: 9)), uid: title)
    }

    @Test func tellsWhatChangedAfterTheCall() async throws {
        let changes = test.store.changes()
        let added = try test.store.add(Self.event("Two", day: 20), to: "default")

        let change = try #require(try await changes.first { _ in true })
        #expect(change.ids == [added.id])
        #expect(change.calendars == ["default"])
        #expect(change.origins == [.edit])
        #expect(change.days == [Day(2014, 9, 18)...Day(2014, 9, 22)])
        #expect(!change.affectsEverything && !change.affectsCalendarList && !change.affectsToDos)
    }

    @Test func aMovedEventAffectsItsOldAndItsNewDays() async throws {
        var changes = test.store.changes().makeAsyncIterator()
        try test.importing(Fixtures.calendar(TestStore.event("a", "One", day: 25, more: "SEQUENCE:1")))

        let change = try #require(try await changes.next())
        #expect(change.origins == [.import])
        #expect(change.days == [Day(2014, 9, 8)...Day(2014, 9, 12), Day(2014, 9, 23)...Day(2014, 9, 27)])
        #expect(!change.affects(Day(2014, 9, 13)...Day(2014, 9, 22)))
    }

    @Test func followsSyncUndoAndRedo() async throws {
        let id = try test.store.series(named: "a")[0].id
        var changes = test.store.changes().makeAsyncIterator()
        let steps: [(StoreChange.Origin, () throws -> Void)] = [
            (.sync, { try test.syncing(Fixtures.calendar(TestStore.event("a", "Theirs", day: 10))) }),
            (.edit, { try test.delete() }), (.undo, { try other.undo() }), (.edit, { try other.redo() }),
        ]

        for (origin, step) in steps {
            try step()
            let change = try #require(try await changes.next())
            #expect(change.origins == [origin])
            #expect(change.ids == [id])
        }
    }

    @Test func wakesForEachChangeOfAnotherProgram() async throws {
        var changes = test.store.changes().makeAsyncIterator()
        for day in 1...10 {
            async let added = other.inBackground { try $0.add(Self.event("Day \(day)", day: day)) }
            let change = try await changes.next()
            #expect(try await change?.ids == [added.id])
        }
    }

    @Test func aSlowLoopGetsSeveralChangesAsOne() async throws {
        var changes = test.store.changes().makeAsyncIterator()
        try test.store.add(Self.event("Two", day: 2))
        try test.importing(Fixtures.calendar(TestStore.event("c", "Three", day: 7)))
        try test.store.renameCalendar("default", to: "Home")

        let change = try #require(try await changes.next())
        #expect(change.origins == [.edit, .import])
        #expect(change.ids.count == 2)
        #expect(change.days == [Day(2014, 8, 31)...Day(2014, 9, 9)])
        #expect(change.calendars == ["default", "Home"])
        #expect(change.affects(Month(2020, 1).days))
    }

    @Test func aLargeImportIsNotDescribed() async throws {
        var changes = test.store.changes().makeAsyncIterator()
        try test.store.importEvents(from: [CancellationTests.input(eventCount: StoreChange.maxVersions + 1)])

        let change = try #require(try await changes.next())
        #expect(change.affectsEverything && change.affectsToDos && change.affects(Month(2020, 1).days))
        #expect(change.origins == [.import])
        #expect(change.ids == [])
    }

    @Test func forgottenHistoryAffectsEverything() async throws {
        var changes = test.store.changes().makeAsyncIterator()
        try test.store.undo()
        try test.store.add(Self.event("Two", day: 20))
        #expect(try await changes.next()?.affectsEverything == true)
    }

    @Test func aRepairAffectsEverything() async throws {
        var changes = test.store.changes().makeAsyncIterator()
        try other.repair()
        try other.add(Self.event("Two", day: 20))
        #expect(try await changes.next()?.affectsEverything == true)
    }

    @Test func followsAStoreThatDoesNotExistYet() async throws {
        let url = test.folder["new/folder/store.db"]
        let store = EventStore(at: url)
        var changes = store.changes().makeAsyncIterator()
        #expect(!store.exists)

        async let first = EventStore(at: url).inBackground { try $0.add(Self.event("First", day: 1)) }
        #expect(try await changes.next()?.affectsEverything == true)
        _ = try await first

        let second = try EventStore(at: url).add(Self.event("Second", day: 2))
        #expect(try await changes.next()?.ids == [second.id])
    }

    @Test func followsARestoredBackupWithAsManyChanges() async throws {
        let backup = test.folder["backup.db"]
        try test.store.backUp(to: backup)
        try EventStore(at: backup).add(Self.event("In the backup", day: 20))
        try test.store.add(Self.event("Lost", day: 20))
        var changes = test.store.changes().makeAsyncIterator()

        for ending in ["", "-wal", "-shm"] {
            try FileManager.default.moveItem(atPath: test.url.path + ending, toPath: test.url.path + ".old" + ending)
        }
        try FileManager.default.moveItem(at: backup, to: test.url)
        #expect(try await changes.next()?.affectsEverything == true)
        #expect(try test.titles() == ["One", "In the backup"])

        let added = try other.add(Self.event("Later", day: 21))
        #expect(try await changes.next()?.ids == [added.id])
        #expect(try test.store.verify().faults == [])
    }

    @Test func theCallDoesNotUpgradeAnOldStore() async throws {
        let old = try TestStore(fixture: "format-1.db")
        var changes = old.store.changes().makeAsyncIterator()
        #expect(try old.connect().integer("PRAGMA user_version") == 1)
        #expect(try await changes.next()?.affectsEverything == true)
    }

    @Test func aFileThatIsNoStoreEndsTheLoopWithAnError() async throws {
        let store = EventStore(at: try test.folder.write(String(repeating: "text ", count: 200), to: "notes.txt"))
        var changes = store.changes().makeAsyncIterator()

        let error = await #expect(throws: StoreError.self) { try await changes.next() }
        #expect(error?.kind == .notAStore)
        #expect(try await changes.next() == nil)
    }

    @Test func cancellationEndsTheLoopAndTheWatching() async throws {
        let (values, sink) = AsyncStream.makeStream(of: Agenda.self)
        let loop = Task { [store = test.store] in
            for try await agenda in store.liveAgenda(for: Month(2014, 9).days, in: .utc) {
                sink.yield(agenda)
            }
        }
        _ = await values.first { _ in true }
        #expect(test.store.file.monitor.isWatching)

        loop.cancel()
        try await loop.value
        #expect(!test.store.file.monitor.isWatching)
    }

    @Test func manyObserversShareAWatcherUntilTheLastIsDropped() async throws {
        var observers = (0..<300).map { _ in test.store.changes().makeAsyncIterator() }
        let added = try other.add(Self.event("Two", day: 20))
        for index in observers.indices {
            #expect(try await observers[index].next()?.ids == [added.id])
        }

        observers.removeLast(299)
        #expect(test.store.file.monitor.isWatching)
        observers.removeAll()
        #expect(!test.store.file.monitor.isWatching)
    }

    @Test func theWatchersThreadEndsWithItsObserver() async throws {
        weak var monitor: StoreMonitor?
        do {
            let store = EventStore(at: test.url)
            monitor = store.file.monitor
            #expect(try await store.liveToDos().first { _ in true } == [])
        }

        // The thread holds the monitor for as long as it runs.
        while monitor != nil {
            try await Task.sleep(for: .milliseconds(5))
        }
    }
}
