import CalSupport
import Testing

struct StableHashTests {
    /// The ID of the samples' team meeting. Scripts keep IDs, and stores keep made-up UIDs.
    @Test func resultsNeverChange() {
        var hash = StableHash()
        hash.add("Work")
        hash.add("team-meeting@example.org")
        hash.add(UInt64(0))
        #expect(hash.code(length: 6) == "n5tker")
    }

    @Test func theBoundaryBetweenPiecesCounts() {
        func hash(_ pieces: String...) -> UInt64 {
            var hash = StableHash()
            for piece in pieces {
                hash.add(Array(piece.utf8))
            }
            return hash.value
        }

        #expect(Set([hash("ab", "c"), hash("a", "bc"), hash("abc"), hash("\0abc")]).count == 4)
    }
}
