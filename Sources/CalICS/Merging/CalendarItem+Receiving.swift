import CalEvents

extension CalendarItem {
    /// An item after a merge, and what became of the components that went into it.
    struct Merged {
        var item: CalendarItem
        var counts: ImportReport = ImportReport()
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

    /// Takes in versions that were read after those it has.
    func receiving(_ incoming: [ComponentReading], newStamps: Ranking.NewStamps = .ignored) throws(ICSError) -> Merged {
        // Nearly every item of a first import is one component, and needs no ranking.
        if incoming.count == 1, incoming[0].role == .statement, componentCount == 0, ledger.isEmpty {
            var merged = Merged(item: CalendarItem(uid: uid, components: incoming))
            merged.counts.added = 1
            return merged
        }

        let ranking = Ranking(held: versions, incoming: incoming, newStamps: newStamps)
        var item = try CalendarItem(uid: uid, settling: ranking.winners)
        if let received {
            // An export of the edited item that comes back is no news from outside.
            let news = incoming.indices.filter { ranking.outcome(ofIncoming: $0) != .unchanged }.map { incoming[$0] }
            let latest = Ranking(held: received, incoming: news, newStamps: newStamps).winners
            let isStillEdited = try !item.showsSame(as: CalendarItem(uid: uid, settling: latest))
            item.received = isStillEdited ? latest : nil
        }
        return Merged(item: item, counts: counts(of: incoming, in: ranking, leadingTo: item))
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

    private func counts(of incoming: [ComponentReading], in ranking: Ranking, leadingTo item: CalendarItem)
        -> ImportReport
    {
        let before = ranking.slots.table(of: components)
        let after = ranking.slots.table(of: item.components)
        func hasChanged(_ slot: Slot) -> Bool {
            guard let new = after[slot] else { return false }
            return before[slot]?.source.isIdentical(to: new.source) != true
        }

        var known = Set(before.keys)
        var counts = ImportReport()
        for (position, version) in incoming.enumerated() {
            let slot = ranking.slots[version]
            switch ranking.outcome(ofIncoming: position) {
            case .unchanged:
                counts.unchanged += 1
            case .won where hasChanged(slot):
                let answersKnownSeries = version.role == .reply && known.contains(.mainEvent)
                if known.insert(slot).inserted, !answersKnownSeries {
                    counts.added += 1
                } else {
                    counts.updated += 1
                }
            case .won, .lost:
                counts.stale += 1
            }
        }
        return counts
    }
}
