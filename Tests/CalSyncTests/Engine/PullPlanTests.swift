import CalStore
import Testing

@testable import CalSync

struct PullPlanTests {
    @Test func aCompleteListingShowsWhatIsNewChangedAndGone() {
        let plan = plan(listing: ["a": "1", "b": "2", "new": "1", "untagged": nil], holding: ["a", "b", "c"])
        #expect(plan.wanted.map(\.spelling) == ["b", "new", "untagged"])
        #expect(plan.missing == [UID("c")])
        #expect(!plan.hasTurnedUpEmpty)
    }

    @Test func aListOfChangesRemovesOnlyWhatItNames() {
        let plan = plan(listing: [:], removed: ["b", "unknown"], holding: ["a", "b"])
        #expect(plan.wanted.isEmpty)
        #expect(plan.missing == [UID("b")])
        #expect(!plan.hasTurnedUpEmpty)
    }

    @Test func onlyTheLossOfAllOfSeveralItemsIsSuspect() {
        #expect(plan(listing: [:], holding: ["a", "b"]).hasTurnedUpEmpty)
        #expect(plan(listing: [:], removed: ["a", "b"], holding: ["a", "b"]).hasTurnedUpEmpty)
        #expect(!plan(listing: [:], holding: ["a"]).hasTurnedUpEmpty)
        #expect(!plan(listing: ["c": "1"], holding: ["a", "b"]).hasTurnedUpEmpty)
    }

    @Test func anUploadIsFetchedOnlyOnceItIsKnownToHaveArrived() {
        let places = [
            Href(exactly: "a"): SyncRecordTable.Place(uid: "a", href: "a", etag: nil, wasThere: true),
            Href(exactly: "b"): SyncRecordTable.Place(uid: "b", href: "b", etag: nil, wasThere: false),
        ]
        #expect(PullPlan(Listing(isComplete: false), places: places).wanted.map(\.spelling) == ["a"])
        #expect(PullPlan(Listing(isComplete: true), places: places).missing == [UID("a")])
    }

    /// The store has the ETag "1" for each item that it holds. A listing with `removed` is one of changes.
    private func plan(listing etags: [String: String?], removed: [String]? = nil, holding uids: [String]) -> PullPlan {
        let listing = Listing(
            etags: Dictionary(uniqueKeysWithValues: etags.map { (Href(exactly: $0.key), $0.value) }),
            removed: Set((removed ?? []).map(Href.init(exactly:))), isComplete: removed == nil)
        let places = uids.map {
            (Href(exactly: $0), SyncRecordTable.Place(uid: $0, href: $0, etag: "1", wasThere: true))
        }
        return PullPlan(listing, places: Dictionary(uniqueKeysWithValues: places))
    }
}
