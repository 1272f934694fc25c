import CalSupport
import TestSupport
import Testing

@testable import CalICS

struct LineTests {
    @Test(arguments: 0..<20)
    func aLineEndsAtItsFirstLineEnd(seed: Int) {
        var random = SeededGenerator(seed: seed)
        let rareBytes: [UInt8] = [0, .tab, .lineFeed, 12, .carriageReturn, 14, 0x7F, 0x80, 0x8A, 0x8D, 0xFF]
        let bytes = (0..<200).map { _ in random.oneIn(12) ? random.pick(rareBytes) : UInt8(ascii: "a") }

        for start in bytes.indices {
            let line = bytes[start...].prefix { !$0.isLineEnd }
            let found = bytes.withUnsafeBufferPointer { $0.lineEnd(from: start) }
            #expect(found.index == line.endIndex)
            #expect(found.isASCII == line.allSatisfy(UTF8.isASCII))
        }
    }

    @Test(arguments: PropertyKind.allCases)
    func eachKindIsKnownByItsNameInAnyCase(kind: PropertyKind) {
        #expect(kind.name.withBytes(PropertyKind.init(name:)) == kind)
        #expect(kind.name.lowercased().withBytes(PropertyKind.init(name:)) == kind)
        #expect((kind.name + "S").withBytes(PropertyKind.init(name:)) == nil)
    }

    @Test(arguments: ["a", "é", "東", "🎂"])
    func aFoldedLineFitsItsRoomAndUnfoldsAgain(character: String) {
        for count in 1..<160 {
            let line = "X:" + String(repeating: character, count: count)
            var folded: [UInt8] = []
            line.withBytes { folded.append(line: $0) }

            #expect(folded.count <= [UInt8].room(forLineOf: line.utf8.count))
            #expect(folded.split(whereSeparator: \.isLineEnd).allSatisfy { $0.count <= 75 && $0.isValidUTF8 })
            #expect(folded.withUnsafeBufferPointer(\.unfolded) == Array(line.utf8))
        }
    }

    @Test(arguments: 0..<10)
    func partsAreSortedAndFoundByTheBytesOfTheirUIDs(seed: Int) {
        var random = SeededGenerator(seed: seed)
        let pieces = ["a", "b", "\0", "é", "e\u{301}", "shared-head"]
        let uids = (0..<200).map { _ in (0..<random.int(1...3)).map { _ in random.pick(pieces) }.joined() }

        var parts = PartList()
        for (source, fileUIDs) in [uids[..<120], uids[120...]].enumerated() {
            var entries = EntryList()
            for (number, uid) in zip(fileUIDs.indices, fileUIDs) {
                entries.append(
                    Outline.Entry(uid: uid, range: 0..<1, number: number, lineCount: 1, envelope: 0, isEvent: true))
            }
            parts.add(entries, sources: [source])
        }
        parts.sort()

        #expect(
            (0..<parts.count).map { parts[$0].number } == uids.indices.sorted { uids[$0].precedesBytewise(uids[$1]) })
        #expect(parts.groups().count == Set(uids.map { Array($0.utf8) }).count)
        for group in parts.groups() {
            #expect(parts.indices(ofUID: parts.uid(of: group.lowerBound)) == group)
        }
        #expect(parts.indices(ofUID: "aa-missing").isEmpty)
    }
}
