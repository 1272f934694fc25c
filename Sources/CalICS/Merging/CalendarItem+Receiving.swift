import CalDates
import CalEvents

/// Chooses the merge for what an import brings.
extension CalendarItem {
    /// Takes in versions that were read after those it has.
    func receiving(_ arrivals: [IncomingComponent], owner: OwnAddresses = OwnAddresses()) throws(ICSError) -> Merged {
        // Nearly every item of a first import is one component, and needs no ranking.
        if arrivals.count == 1, arrivals[0].version.role == .statement, componentCount == 0, ledger.isEmpty {
            var merged = Merged(item: CalendarItem(uid: uid, components: [arrivals[0].version]), effective: arrivals)
            merged.counts.added = 1
            return merged
        }

        // An organizer's messages come in any order, and some have only their stamps to be ranked by.
        let isFromOrganizer = arrivals.contains { $0.isMessage && $0.version.event?.organizer != nil }
        let newStamps: Ranking.NewStamps = isFromOrganizer ? .taken : .ignored
        guard let received else { return try ranking(arrivals, newStamps: newStamps) }

        let base = try CalendarItem(uid: uid, settling: received)
        let sorted = sortOutEchoes(among: arrivals)
        let outside = try base.ranking(sorted.news, newStamps: newStamps)

        var merged: Merged
        if owner.isGuest(of: base.organizer ?? organizer) {
            merged = outside
            merged.counts.add(sorted.echoCounts)
            merged.item = try layingEdits(since: base, over: outside.item)
        } else {
            merged = try ranking(arrivals, newStamps: newStamps)
        }

        if merged.item.showsSame(as: outside.item) {
            merged.item = outside.item
        } else {
            merged.item.markEdited(received: outside.item.versions, after: self)
        }
        return merged
    }

    private var organizer: Participant? {
        events.lazy.compactMap(\.organizer).first
    }

    /// The organizer's new version with the guest's changes.
    private func layingEdits(since base: CalendarItem, over theirs: CalendarItem) throws(ICSError) -> CalendarItem {
        guard !theirs.showsSame(as: base) else { return self }
        return try ThreeWayMerge(base: base, mine: self, theirs: theirs, between: .guestAndOrganizer).item
    }

    /// An export of the edited item that comes back is no news from outside, however old it is.
    private func sortOutEchoes(among arrivals: [IncomingComponent]) -> (
        news: [IncomingComponent], echoCounts: ImportReport
    ) {
        let slots = Slots(components)
        let shown = slots.table(of: components)
        let own = Set(ownRevisions)

        var news: [IncomingComponent] = []
        var counts = ImportReport()
        for arrival in arrivals {
            let version = arrival.version
            if arrival.isMessage || !own.contains(version.revision) {
                news.append(arrival)
            } else if shown[slots[version]]?.source.isEquivalent(to: version.source) == true {
                counts.unchanged += 1
            } else {
                counts.stale += 1
            }
        }
        return (news, counts)
    }
}
