import CalDates
import CalEvents
import CalICS
import CalSupport
import Foundation
import Synchronization
import TestSupport
import Testing

@testable import CalStore

struct CancellationTests: Sendable {
    let test: TestStore

    init() throws {
        test = try TestStore()
        try test.importing(Fixtures.calendar(TestStore.event("a", "One")))
    }

    static func input(eventCount: Int) -> ICSInput {
        let events = (0..<eventCount).map { "BEGIN:VEVENT\n\(TestStore.event("e\($0)", "Event \($0)"))\nEND:VEVENT\n" }
        return ICSInput("BEGIN:VCALENDAR\nVERSION:2.0\n\(events.joined())END:VCALENDAR\n".utf8)
    }

    /// Runs `work` in a task, and gives it a way to cancel that from any thread.
    func inTask<Value: Sendable>(_ work: @escaping @Sendable (@escaping @Sendable () -> Void) async throws -> Value)
        async throws -> Value
    {
        let (handles, sink) = AsyncStream.makeStream(of: Task<Value, any Error>.self)
        let task = Task {
            let handle = await handles.first { _ in true }
            return try await work { handle?.cancel() }
        }
        sink.yield(task)
        return try await task.value
    }

    /// Lets `work` pass so many checks before it is cancelled. Returns whether it finished.
    func finishes(withinChecks limit: Int, _ work: () throws -> Void) throws -> Bool {
        let count = Atomic(0)
        do {
            try Cancellation.withCancellation({ count.add(1, ordering: .relaxed).newValue > limit }, during: work)
            return true
        } catch is CancellationError {
            return false
        }
    }

    /// Cancels `work` at each of its checks in turn, until it gets through.
    func cancelEverywhere(_ work: () throws -> Void, afterEach verify: () throws -> Void) throws {
        var limit = 0
        while try !finishes(withinChecks: limit, work) {
            try verify()
            limit += 1
        }
        #expect(limit > 3)
    }

    @Test(arguments: [true, false])
    func aCancelledImportStopsSoonAndChangesNothing(inBackground: Bool) async throws {
        let lastDone = Mutex(0)
        let inputs = [Self.input(eventCount: 5000)]

        await #expect(throws: CancellationError.self) {
            try await inTask { cancel in
                let progress: @Sendable (Int, Int) -> Void = { done, _ in
                    lastDone.withLock { $0 = done }
                    if done > 0 {
                        cancel()
                    }
                }
                guard inBackground else { return try test.store.importEvents(from: inputs, progress: progress) }
                return try await test.store.importEventsInBackground(from: inputs, progress: progress)
            }
        }
        #expect(lastDone.withLock { $0 } == 192)
        #expect(try test.titles() == ["One"])
        #expect(try test.store.history().count == 1)
    }

    @Test func aTaskThatIsCancelledAlreadyCreatesNoStore() async throws {
        let store = EventStore(at: test.folder["new.db"])
        await #expect(throws: CancellationError.self) {
            try await inTask { cancel in
                cancel()
                return try store.importEvents(from: [Self.input(eventCount: 1)])
            }
        }
        #expect(!store.exists)
    }

    @Test func otherSynchronousCallsWorkInACancelledTask() async throws {
        let titles = try await inTask { cancel in
            cancel()
            try test.edit(EventChanges(summary: "Saved"))
            try test.store.backUp(to: test.folder["backup.db"])
            return try test.titles()
        }
        #expect(titles == ["Saved"])
    }

    @Test func workThatHasChangedSomethingRunsToItsEnd() async throws {
        let titles = try await inTask { cancel in
            try await test.store.inBackground { _ in
                try test.edit(EventChanges(summary: "First"))
                cancel()
                try test.edit(EventChanges(summary: "Second"))
                return try test.titles()
            }
        }
        #expect(titles == ["Second"])
    }

    @Test func aTaskThatCancelledWorkStartsIsNotCancelled() async throws {
        let started = Mutex<Task<[String], any Error>?>(nil)
        await #expect(throws: CancellationError.self) {
            try await inTask { cancel in
                try await test.store.inBackground { _ in
                    cancel()
                    started.withLock { $0 = Task { try test.titles() } }
                    return try test.titles()
                }
            }
        }
        #expect(try await started.withLock { $0 }?.value == ["One"])
    }

    @Test func waitingForABusyStoreCanBeCancelled() throws {
        let patient = EventStore(at: test.url, patience: .seconds(1_000_000))
        let writer = try test.connect()

        try writer.transaction(writing: true) {
            let hasFinished = try finishes(withinChecks: 20) { try patient.createCalendar("Work") }
            #expect(!hasFinished)
        }
        #expect(try patient.calendars().map(\.name) == ["default"])
    }

    @Test func aLongStatementIsInterrupted() throws {
        let endless =
            "WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n FROM counter) SELECT count(*) FROM counter"
        let hasFinished = try finishes(withinChecks: 20) { _ = try test.connect().integer(endless) }
        #expect(!hasFinished)
    }

    @Test func anImportIsAllOrNothingWhereverItIsCancelled() throws {
        let before = try test.exported()
        try cancelEverywhere {
            try test.store.importEvents(from: [Self.input(eventCount: 2)])
        } afterEach: {
            let found = try test.exported()
            #expect(found == before)
        }
        #expect(try test.titles().count == 3)
    }

    @Test(arguments: ["backup.db", "export.ics"])
    func aCancelledBackupOrExportLeavesNoFile(name: String) throws {
        let folder = try ScratchFolder()
        try cancelEverywhere {
            guard name == "export.ics" else { return try test.store.backUp(to: folder[name]) }
            try test.store.write(to: folder[name])
        } afterEach: {
            let found = try FileManager.default.contentsOfDirectory(atPath: folder.url.path)
            #expect(found == [])
        }
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder.url.path) == [name])
    }

    @Test func aCancelledRepairChangesNothing() throws {
        try test.connect().execute("DELETE FROM search")
        try cancelEverywhere {
            let report = try test.store.repair()
            #expect(report.faults == [])
        } afterEach: {
            let found = try test.connect().integer("SELECT count(*) FROM search")
            #expect(found == 0)
        }
        #expect(try test.connect().integer("SELECT count(*) FROM search") == 1)
    }

    @Test func loadingStopsBetweenFiles() throws {
        for name in ["a", "b", "c", "d"] {
            try test.folder.write(Fixtures.calendar(TestStore.event(name, name)), to: "files/\(name).ics")
        }
        let hasFinished = try finishes(withinChecks: 3) { _ = try ICSInput.load(contentsOf: test.folder["files"]) }
        #expect(!hasFinished)
    }

    @Test func theBackgroundFormsGiveWhatTheOthersDo() async throws {
        let export = test.folder["export.ics"]
        try await test.store.writeInBackground(to: export)
        #expect(try await test.store.icsDataInBackground() == Data(contentsOf: export))
        #expect(try await ICSFile.loadInBackground(contentsOf: export).report.eventCount == 1)

        try await test.store.backUpInBackground(to: test.folder["backup.db"])
        let copy = EventStore(at: test.folder["backup.db"])
        let inputs = try await ICSInput.loadInBackground(contentsOf: export)
        #expect(try await copy.importEventsInBackground(from: inputs).unchanged == 1)
        #expect(try await copy.verifyInBackground() == StoreReport(eventCount: 1))
        #expect(try await copy.repairInBackground() == StoreReport(eventCount: 1))

        await #expect(throws: ICSError.self) { try await ICSInput.loadInBackground(contentsOf: test.folder["none"]) }
    }
}
