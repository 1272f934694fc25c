import CalSupport
import TestSupport
import Testing

@testable import CalSyntax

struct LineTests {
    @Test(arguments: ["a", "é", "東", "🎂"])
    func aFoldedLineUnfoldsAgain(character: String) {
        for count in 1..<160 {
            let line = Array(("X:" + String(repeating: character, count: count)).utf8)
            var folded: [UInt8] = []
            folded.append(folding: line[...])

            #expect(folded.split(whereSeparator: \.isLineEnd).allSatisfy { $0.count <= 75 && $0.isValidUTF8 })
            #expect(folded[...].unfolded == line)
        }
    }

    @Test(arguments: 0..<4)
    func aLongTextIsValidatedWhole(padding: Int) {
        let text = Array((String(repeating: "a", count: padding) + String(repeating: "🎂", count: 50_000)).utf8)
        #expect(text[...].isValidUTF8)
        #expect(!text.dropLast().isValidUTF8)
    }

    @Test(arguments: 0..<10)
    func repairsEscapeTextAsLibicalDoes(seed: Int) {
        var random = SeededGenerator(seed: seed)
        let pieces = [
            "a", " ", "\t", "\\", ",", ";", ":", "\"", "\r", "\n", "\0", "\u{8}", "\u{7F}", "é", "\u{301}", "n",
        ]
        for _ in 0..<50 {
            let text = (0..<random.int(0...90)).map { _ in random.pick(pieces) }.joined()
            #expect(Array(text.escaped.utf8) == Array(ContentLine("SUMMARY", text: text).valueBytes))
        }
    }
}
