import CalEvents

extension CalendarItem {
    /// An item after a merge, and what became of the components that went into it.
    struct Merged {
        var item: CalendarItem
        var counts: ImportReport = ImportReport()
        /// The arrivals that made a difference.
        var effective: [IncomingComponent] = []
    }

    /// The item that these versions amount to.
    init(uid: String, settling versions: [ComponentReading]) throws(ICSError) {
        guard versions.contains(where: { $0.role != .statement }) else {
            self.init(uid: uid, components: versions.inExportOrder())
            return
        }
        self.init(uid: uid, components: try Messages(uid: uid, versions: versions).settled())
        ledger = versions
    }

    /// The item of the versions that count, among its own and those that were read after them.
    func ranking(_ arrivals: [IncomingComponent], newStamps: Ranking.NewStamps) throws(ICSError) -> Merged {
        let held = versions
        let leftBehind = OverrideReview(held: held, arrivals: arrivals, protected: Set(ownRevisions)).leftBehind
        let stillHeld = held.indices.filter { !leftBehind.contains($0) }.map { held[$0] }
        let current = arrivals.indices.filter { !leftBehind.contains(held.count + $0) }.map { arrivals[$0] }

        let ranking = Ranking(held: stillHeld, incoming: current.map(\.version), newStamps: newStamps)
        var merged = Merged(item: try CalendarItem(uid: uid, settling: ranking.winners))
        merged.counts.removed = held.count - stillHeld.count
        merged.counts.stale = arrivals.count - current.count
        tally(current, in: ranking, for: &merged)
        return merged
    }

    /// With the newer of each component that it and another copy have.
    func withNewest(of copy: CalendarItem) throws(ICSError) -> CalendarItem {
        try CalendarItem(
            uid: uid, settling: Ranking(held: versions, incoming: copy.components, newStamps: .taken).winners)
    }

    /// Becomes `replacement`, whichever is newer, unless they differ only in their stamps.
    func mirroring(_ replacement: CalendarItem) -> Merged {
        let slots = Slots(versions + replacement.versions)
        var leftOver = slots.table(of: components)
        var counts = ImportReport()

        for (slot, new) in slots.table(of: replacement.components) {
            switch leftOver.removeValue(forKey: slot)?.source.isEquivalent(to: new.source) {
            case nil: counts.added += 1
            case true?: counts.unchanged += 1
            case false?: counts.updated += 1
            }
        }
        counts.removed = leftOver.count

        guard counts.added + counts.updated + counts.removed > 0 else { return Merged(item: self, counts: counts) }
        return Merged(item: replacement, counts: counts)
    }

    private func tally(_ arrivals: [IncomingComponent], in ranking: Ranking, for merged: inout Merged) {
        let before = ranking.slots.table(of: components)
        let after = ranking.slots.table(of: merged.item.components)
        func hasChanged(_ slot: Slot) -> Bool {
            guard let new = after[slot] else { return false }
            return before[slot]?.source.isIdentical(to: new.source) != true
        }

        var known = Set(before.keys)
        for (position, arrival) in arrivals.enumerated() {
            let slot = ranking.slots[arrival.version]
            switch ranking.outcome(ofIncoming: position) {
            case .unchanged:
                merged.counts.unchanged += 1
            case .won where hasChanged(slot):
                merged.effective.append(arrival)
                let answersKnownSeries = arrival.version.role == .reply && known.contains(.mainEvent)
                if known.insert(slot).inserted, !answersKnownSeries {
                    merged.counts.added += 1
                } else {
                    merged.counts.updated += 1
                }
            case .won, .lost:
                merged.counts.stale += 1
            }
        }
    }
}
