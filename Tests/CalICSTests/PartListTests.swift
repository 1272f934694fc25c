import CalSupport
import TestSupport
import Testing

@testable import CalICS

struct PartListTests {
    @Test(arguments: 0..<10)
    func partsAreSortedAndFoundByTheBytesOfTheirUIDs(seed: Int) {
        var random = SeededGenerator(seed: seed)
        let pieces = ["a", "b", "\0", "é", "e\u{301}", "shared-head"]
        let uids = (0..<200).map { _ in (0..<random.int(1...3)).map { _ in random.pick(pieces) }.joined() }

        var parts = PartList()
        for (number, uid) in uids.enumerated() {
            let block = Outline.Block(
                uid: uid, range: 0..<1, number: number, lineCount: 1, calendarIndex: 0, isEvent: true)
            parts.append(block, source: number / 120)
        }
        let ranges = parts.sort()

        let expected = uids.indices.sorted { uids[$0].utf8.lexicographicallyPrecedes(uids[$1].utf8) }
        #expect((0..<parts.count).map { parts[$0].number } == expected)
        #expect(ranges.count == Set(uids.map { Array($0.utf8) }).count)
        for range in ranges {
            #expect(parts.indices(ofUID: parts[range.lowerBound].uid) == range)
        }
        #expect(parts.indices(ofUID: "aa-missing").isEmpty)
    }
}
