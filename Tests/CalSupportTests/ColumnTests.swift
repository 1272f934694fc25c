import CalSupport
import TestSupport
import Testing

/// Common text is measured and cut scalar by scalar, which must give what its characters give.
struct ColumnTests {
    @Test func textIsAsWideAsItsCharacters() {
        let values = Array(0..<0x3200) + Array(stride(from: 0x3200, to: 0xA100, by: 61))
        let wrong = values.compactMap(Unicode.Scalar.init).filter { scalar in
            let text = "é\(scalar)\(scalar)か"
            let hidesAControl = scalar.isControl && text.columnsIfSimple != nil
            return hidesAControl || text.columns != text.reduce(0) { $0 + $1.columns }
        }
        #expect(wrong == [])
    }

    @Test func textIsCutBetweenItsCharacters() {
        var random = SeededGenerator(seed: 1)
        let pieces = ["a", "b", " ", "ü", "↻", "↔", "©", "会", "か", "\u{301}", "\u{3099}", "\u{FE0F}", "🎂", "\r\n"]

        for _ in 0..<3000 {
            let text = (0..<random.int(1...8)).map { _ in random.pick(pieces) }.joined()
            let limit = random.int(-1...9)
            let expected = text.truncated(to: Double(limit)) { Double($0.columns) }
            #expect(Array(text.truncated(toColumns: limit).utf8) == Array(expected.utf8), "\(text) to \(limit)")
        }
    }
}
