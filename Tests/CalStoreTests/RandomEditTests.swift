import CalDates
import CalEvents
import CalICS
import CalStore
import Foundation
import TestSupport
import Testing

/// Applies the same random edits to series in a store and to a plain list of occurrences.
struct RandomEditTests {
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
        #expect(stepCount > 120)
        #expect(try edits.listing(of: ICSFile([ICSInput(test.store.icsData())])) == edits.expected)
        #expect(try test.store.verify().faults == [])

        for _ in 0..<stepCount {
            try test.store.undo()
        }
        #expect(try test.store.icsData() == firstExport)
    }
}
