import CalStore

/// What a listing means for a store: which items to download, and which are gone. It is a pure function.
struct PullPlan {
    /// What the store has noted, by href.
    let places: [Href: SyncRecordTable.Place]
    /// The items that are new or changed there, or whose version is in doubt.
    let wanted: [Href]
    /// The items that are no longer where they were.
    let missing: Set<UID>
    /// Whether a calendar that had several items has none now, which is more often a fault than a wish.
    let hasTurnedUpEmpty: Bool

    /// - Parameter doubted: Items to download whatever the listing says, since a write to them was refused.
    init(_ listing: Listing, places: [Href: SyncRecordTable.Place], doubted: Set<Href> = []) {
        func isGone(_ href: Href) -> Bool {
            listing.etags[href] == nil && (listing.isComplete || listing.removed.contains(href))
        }

        let held = places.filter(\.value.wasThere)
        let missing = Set(held.filter { isGone($0.key) }.map { UID($0.value.uid) })
        let changed = listing.etags.filter { href, etag in etag == nil || etag != places[href]?.etag }.keys
        let unconfirmed = held.filter { $0.value.etag == nil }.keys

        // The listing's own spelling of an href comes first, and so is the one that stays.
        let wanted = Set(changed).union(unconfirmed).union(doubted).filter { !isGone($0) }

        self.places = places
        self.missing = missing
        self.wanted = wanted.sorted { $0.spelling < $1.spelling }
        hasTurnedUpEmpty = held.count > 1 && missing.count == held.count && listing.etags.isEmpty
    }
}
