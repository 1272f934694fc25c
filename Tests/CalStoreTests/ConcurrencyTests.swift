import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

@testable import CalStore

struct ConcurrencyTests {
    @Test func aWriterThatGivesUpSaysSo() throws {
        let test = try TestStore()
        try test.importing(Fixtures.calendar(TestStore.event("a", "First")))
        let hasty = EventStore(at: test.url, patience: .milliseconds(50))
        try test.connect().transaction(writing: true) {
            do {
                try hasty.undo()
                Issue.record("a change got past the lock")
            } catch let error as StoreError {
                #expect(error.kind == .busy && error.message.hasSuffix("so nothing was changed; try again"))
            }
            #expect(try test.titles() == ["First"])
        }
        try hasty.undo()

        #expect(try test.titles() == [])
    }

    @Test func aCheckpointIsMadeOnlyWhileNoOtherProgramCanCommit() throws {
        let test = try TestStore()
        try test.importing(Fixtures.calendar(TestStore.event("a", "First")))
        let other = try test.connect()
        let mainFile = try Data(contentsOf: test.url)

        // Another program starts to write between this one's commit and its checkpoint.
        try test.store.file.pool.writing { connection in
            try connection.commit {
                try connection.execute("CREATE TABLE filler AS SELECT zeroblob(10000000) AS bytes")
                try other.execute("BEGIN IMMEDIATE")
            }
        }
        #expect(try Data(contentsOf: test.url) == mainFile)

        try other.execute("ROLLBACK")
        try test.edit(EventChanges(summary: "Second"))
        #expect(try test.fileSize > 10_000_000)
    }

    @Test func manyTasksShareOneStoreAndLoseNoUpdate() async throws {
        let test = try TestStore()
        try test.importing(Fixtures.calendar(TestStore.event("counter", "0", day: 1)))
        try await withThrowingTaskGroup(of: Void.self) { group in
            for number in 0..<24 {
                group.addTask {
                    let pair = ["a", "b"].map { TestStore.event("\($0)\(number)", "Pair") }
                    try test.importing(Fixtures.calendar(pair[0], pair[1]))
                    try test.store.update("counter") { series in
                        var event = try #require(series.main)
                        event.summary = String(try #require(Int(event.summary)) + 1)
                        return [EventSeries(event, calendar: series.calendar)]
                    }
                    #expect(try test.titles().count % 2 == 1)
                }
            }
            try await group.waitForAll()
        }

        #expect(try test.titles() == ["24"] + Array(repeating: "Pair", count: 48))
    }

    @Test func manyTasksShareOneFileAndParseTheirOwn() async throws {
        let url = Fixtures.root.appendingPathComponent("samples")
        let shared = try ICSFile(contentsOf: url)
        let days = Month(2014, 9).days
        let zone = try Fixtures.zone("Europe/Berlin")

        let alone = try ICSFile(contentsOf: url)
        let starts = try alone.agenda(for: days, in: zone).occurrences.map(\.start)
        let text = try alone.icsData()
        try #require(starts.count > 10)

        try await withThrowingTaskGroup(of: Void.self) { group in
            for number in 0..<24 {
                group.addTask {
                    let file = number % 2 == 0 ? shared : try ICSFile(contentsOf: url)
                    #expect(try file.agenda(for: days, in: zone).occurrences.map(\.start) == starts)
                    #expect(try file.icsData() == text)
                }
            }
            try await group.waitForAll()
        }
    }
}
