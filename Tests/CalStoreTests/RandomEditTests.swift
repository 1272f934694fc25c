import CalDates
import CalEvents
import CalICS
import CalStore
import Foundation
import TestSupport
import Testing

/// Applies the same random edits to series in a store and to a plain list of occurrences.
struct RandomEditTests {
    /// `make random-edits` asks for 10,000.
    private static let editCount = ProcessInfo.processInfo.environment["CALKIT_RANDOM_EDITS"].flatMap { Int($0) } ?? 500
    private static let laneCount = 4

    /// An edit that the safety net stopped would throw.
    @Test(arguments: 0..<laneCount) func editsOfAwkwardSeriesAgreeWithAPlainList(lane: Int) throws {
        var made = 0
        for seed in stride(from: lane, to: .max, by: Self.laneCount) {
            let test = try TestStore()
            let series = try AwkwardSeries(seed: seed)
            try test.importing(series.text)
            var edits = try RandomEdits(on: test.store, seed: seed)

            for _ in 0..<8 {
                let before = try test.exported()
                let outcome = Result { try edits.makeOne() }
                let step = try #require(try? outcome.map { [$0] }.get(), "seed \(seed), \(outcome), from \(before)")[0]

                let differences = Array(try edits.listing(of: test.store).difference(from: edits.expected))
                try #require(differences == [], "seed \(seed), \(step ?? "refused"), from \(before)")
                made += step == nil ? 0 : 1
            }
            if made >= Self.editCount / Self.laneCount {
                return
            }
        }
    }

    @Test(arguments: [1, 2]) func editsAgreeWithAPlainListAndUndoRestoresEveryByte(seed: Int) throws {
        let test = try TestStore()
        try test.importing(RandomEdits.calendar)
        let firstExport = try test.store.icsData()
        var edits = try RandomEdits(on: test.store, seed: seed)

        var stepCount = 0
        for _ in 0..<150 {
            guard let step = try edits.makeOne() else { continue }
            stepCount += 1
            try #require(Array(edits.listing(of: test.store).difference(from: edits.expected)) == [], "\(step)")
        }
        #expect(stepCount > 100)
        #expect(try edits.listing(of: ICSFile([ICSInput(test.store.icsData())])) == edits.expected)
        #expect(try test.store.verify().faults == [])

        for _ in 0..<stepCount {
            try test.store.undo()
        }
        #expect(try test.store.icsData() == firstExport)
    }

    @Test(arguments: 10..<18) func aSecondStoreThatImportsEachExportStaysEqual(seed: Int) throws {
        // Half of the runs are on invitations, whose SEQUENCE the edits leave alone.
        var calendar = RandomEdits.calendar
        if seed.isMultiple(of: 2) {
            calendar.replace("SUMMARY:", with: "ORGANIZER:mailto:sam@example.org\nSUMMARY:")
        }
        let first = try TestStore()
        let second = try TestStore()
        try first.importing(calendar)
        var edits = try RandomEdits(on: first.store, seed: seed)

        var exports = [try first.exported()]
        try second.importing(exports[0])
        for _ in 0..<25 {
            guard let step = try edits.makeOne() else { continue }
            exports.append(try first.exported())
            try second.importing(exports[exports.count - 1])

            // No export can say that a whole series is gone.
            let uids = Set(try first.store.series(touching: Day.supported).map(\.uid))
            for gone in try second.store.series(touching: Day.supported) where !uids.contains(gone.uid) {
                try second.delete(gone.uid)
                exports = [exports[exports.count - 1]]
            }
            try #require(Array(edits.listing(of: second.store).difference(from: edits.expected)) == [], "\(step)")
        }

        for store in [first, second] {
            try store.importing(exports[exports.count / 2])
            try store.importing(exports[0])
            #expect(try Array(edits.listing(of: store.store).difference(from: edits.expected)) == [], "old exports")
        }
    }
}
