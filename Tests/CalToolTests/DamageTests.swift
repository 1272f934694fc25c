import Foundation
import TestSupport
import Testing

struct DamageTests {
    private static let lines: [String] = ["show", "list 2014-09", "export", "search e", "add X --start 9:00", "undo"]
    /// The schema lies within so many bytes from the start of the store.
    private static let schemaSize: Int = 8192

    @Test func checkFindsWhatAnIndexHidesAndRepairBringsItBack() throws {
        let tool = try Tool.withWork()
        let events = try tool.run("list 2014-09").output
        #expect(try tool.run("check").output == "2 events in the store, nothing wrong.\n")

        try Database(tool.path("store.db")).run("UPDATE item SET last_day = 0")
        let found = try tool.run("check --json")
        #expect(found.status == 3)
        #expect(try (found.object()["warnings"] as? [Any])?.count == 2)
        #expect(try tool.run("check").output.contains("check --repair"))

        #expect(try tool.run("check --repair").output == "Rebuilt the store: 2 events, nothing wrong.\n")
        #expect(try tool.run("list 2014-09").output == events)
        #expect(try tool.run("check work.ics --repair").status == 2)
    }

    @Test func anUnreadableRecordGetsTheAdviceToRepair() throws {
        let tool = try Tool.withWork()
        try Database(tool.path("store.db")).run("UPDATE record SET bytes = x'00'")

        let outcome = try tool.run("list 2014-09")
        #expect(outcome.status == 1)
        #expect(outcome.errors.hasPrefix("cal-tool: \(tool.path("store.db")): the store is damaged ("))
        #expect(outcome.errors.hasSuffix("); try `cal-tool check --repair`, or restore a backup\n"))
    }

    @Test func aDamagedStoreGivesAResultOrAdvice() throws {
        let tool = try Tool()
        try tool.run(["import", Fixtures.root.appendingPathComponent("samples").path])
        let whole = try tool.bytes("store.db")

        var refusals = 0
        for seed in 0..<20 {
            let bytes = damaged(whole, seed: seed)
            for line in Self.lines {
                try tool.restore(bytes)

                // The limit on processor time turns a hang into a failure. Damaged text need not be UTF-8.
                let outcome = try tool.shell("ulimit -t 60; \"$0\" \(line) >/dev/null")
                guard outcome.status != 0 else { continue }

                refusals += 1
                let comment: Comment = "seed \(seed), \(line): \(outcome.errors.prefix(300))"
                #expect(outcome.status == 1, comment)
                #expect(outcome.errors.contains("restore a backup"), comment)
            }
        }

        #expect(refusals >= 20)
    }

    /// One seed in five cuts the store short. The others overwrite some of its bytes.
    private func damaged(_ store: Data, seed: Int) -> Data {
        var random = SeededGenerator(seed: seed)
        let cutsShort = seed % 5 == 0
        if cutsShort {
            return store.prefix(random.int(1...store.count - 1))
        }

        // Most of a small store is empty, and damage to the schema would hide all other damage.
        var places = store.indices.filter { store[$0] != 0 }
        let sparesSchema = seed % 5 != 1
        if sparesSchema {
            places.removeAll { $0 < Self.schemaSize }
        }

        var bytes = store
        for _ in 0..<random.int(1...40) {
            bytes[random.pick(places)] = UInt8(random.int(0...255))
        }
        return bytes
    }
}
