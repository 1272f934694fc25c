import Foundation
import TestSupport
import Testing

struct DamageTests {
    private static let lines: [String] = ["show", "list 2014-09", "export", "search e", "add X --start 9:00", "undo"]

    @Test func aDamagedStoreGivesAResultOrAdvice() throws {
        let tool = try Tool()
        try tool.run(["import", Fixtures.root.appendingPathComponent("samples").path])
        let whole = try tool.bytes("store.db")
        // Most of a small store is empty. Damage to the first page, the schema, would hide all other damage.
        let used = whole.indices.filter { whole[$0] != 0 }
        var refusals = 0
        for seed in 0..<20 {
            var (random, bytes) = (SeededGenerator(seed: seed), whole)
            if seed % 5 == 0 {
                bytes = bytes.prefix(random.int(1...bytes.count - 1))
            } else {
                let places = seed % 5 == 1 ? used : used.filter { $0 >= 8192 }
                for _ in 0..<random.int(1...40) { bytes[random.pick(places)] = UInt8(random.int(0...255)) }
            }
            for line in Self.lines {
                try tool.restore(bytes)
                // The limit on processor time turns a hang into a failure. Damaged text need not be UTF-8.
                let outcome = try tool.shell("ulimit -t 60; \"$0\" \(line) >/dev/null")
                guard outcome.status != 0 else { continue }
                refusals += 1
                #expect(
                    outcome.status == 1 && outcome.errors.contains("restore a backup"),
                    "seed \(seed), \(line): \(outcome.errors.prefix(300))")
            }
        }
        #expect(refusals >= 20)
    }
}
