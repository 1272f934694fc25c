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
}
