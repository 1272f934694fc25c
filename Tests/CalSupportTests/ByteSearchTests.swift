import CalSupport
import TestSupport
import Testing

struct ByteSearchTests {
    @Test func aNeedleIsFoundWhereItFirstStands() {
        var random = SeededGenerator(seed: 1)
        let text = (0..<1100).map { _ in UInt8(random.int(0...3)) }

        for start in Array(0...3) + Array(495...515) + Array(1080..<1100) {
            for length in [0, 1, 2, 9, 16, 600] {
                var needle = Array(text[start...].prefix(length))
                if random.oneIn(2) {
                    needle.append(UInt8(random.int(0...3)))
                }

                for haystack in [text, Array(text.prefix(8))] {
                    let found = haystack.withUnsafeBytes { needle.withUnsafeBytes($0.firstOffset) }
                    #expect(found == (needle.isEmpty ? 0 : haystack.firstRange(of: needle)?.lowerBound))
                }
            }
        }
    }
}
