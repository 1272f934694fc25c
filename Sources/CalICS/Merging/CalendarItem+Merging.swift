import CalDates
import CalEvents
import Foundation

/// A version that an import brings, and how it came.
struct IncomingComponent: Sendable {
    var version: ComponentReading
    /// Its index among the parts of the import.
    let part: Int
    /// Versions of one file have the same number, and those of a later file a higher one.
    let file: Int
    /// Whether it was sent to someone, as opposed to being part of an export or a feed.
    let isMessage: Bool
    /// Whether other components of its file were taken out, so that what is missing beside it has not been deleted.
    var isFromPartOfFile = false
    /// Whether it came with a `STATUS`. A cancellation is given one when it is read.
    var hadStatus = false

    /// Whether it is a main event, and neither a cancellation nor a reply.
    var isMainStatement: Bool { version.role == .statement && version.isMainEvent }
}

/// What became of the components that went into a merge.
struct MergeCounts: Sendable {
    var added = 0
    var updated = 0
    var unchanged = 0
    var stale = 0
    var removed = 0

    var changesAnything: Bool { added + updated + removed > 0 }
}

/// An item after a merge.
struct MergeResult {
    var item: CalendarItem
    var counts = MergeCounts()
    /// The incoming components that changed the item.
    var effective: [IncomingComponent] = []
    /// The properties in which the owner's edit gave way to the source's.
    var overruled: Set<String> = []
    /// The halves that the owner has split off the item, with what the source has changed in their occurrences.
    var halves: [HeldItem] = []
}

extension CalendarItem {
    /// Merges in what an import brings.
    ///
    /// - Parameter halves: The series that were split off this one.
    func receiving(_ incoming: [IncomingComponent], owner: OwnAddresses = OwnAddresses(), halves: [HeldItem] = [])
        throws(ICSError) -> MergeResult
    {
        // Nearly every item of a first import is one component, and needs no ranking.
        if incoming.count == 1, incoming[0].version.role == .statement, componentCount == 0, sourceVersions.isEmpty {
            let item = CalendarItem(uid: uid, components: [incoming[0].version])
            return MergeResult(item: item, counts: MergeCounts(added: 1), effective: incoming)
        }

        if let received {
            let base = try CalendarItem(uid: uid, applying: received)
            return try receiving(incoming, editedSince: base, owner: owner, halves: halves)
        }
        return try ranking(incoming)
    }

    /// With the newer of each component that it and another copy have.
    func withNewest(of copy: CalendarItem) throws(ICSError) -> CalendarItem {
        let ranking = Ranking(held: versions, incoming: copy.components, newStamps: .taken)
        return try CalendarItem(uid: uid, applying: ranking.winners)
    }

    /// Becomes `replacement`, whichever is newer, unless they differ only in their stamps.
    func mirroring(_ replacement: CalendarItem) -> MergeResult {
        let slots = Slots(versions + replacement.versions)
        var leftOver = slots.table(of: components)
        var counts = MergeCounts()

        for (slot, new) in slots.table(of: replacement.components) {
            switch leftOver.removeValue(forKey: slot)?.source.isEquivalent(to: new.source) {
            case nil: counts.added += 1
            case true?: counts.unchanged += 1
            case false?: counts.updated += 1
            }
        }
        counts.removed = leftOver.count

        let differs = counts.added + counts.updated + counts.removed > 0
        return MergeResult(item: differs ? replacement : self, counts: counts)
    }

    // MARK: An item that was edited here

    /// `base` is the item without the owner's edits. It takes the incoming versions too, as the next merge's base.
    private func receiving(
        _ incoming: [IncomingComponent], editedSince base: CalendarItem, owner: OwnAddresses, halves: [HeldItem]
    )
        throws(ICSError) -> MergeResult
    {
        // An export of one of the owner's edits may be imported again. It is no version from outside.
        let edits = Set(ownRevisions)
        func isOwnExport(_ component: IncomingComponent) -> Bool {
            !component.isMessage && edits.contains(component.version.revision)
        }
        let ownFiles = Set(incoming.filter(isOwnExport).map(\.file))
        var foreign = incoming.filter { !isOwnExport($0) }
        for index in foreign.indices {
            foreign[index].isFromPartOfFile = ownFiles.contains(foreign[index].file)
        }
        let newBase = try base.ranking(foreign)

        // An item that was made here has no base, and an answer or a cancellation is about the version that was sent.
        let isGuest = owner.isGuest(of: base.organizer ?? organizer)
        let isFromSource = !base.isEmpty && incoming.allSatisfy { $0.version.role == .statement }

        var result: MergeResult
        if isGuest || isFromSource {
            result = newBase
            try layEdits(since: base, over: &result, between: isGuest ? .guestAndOrganizer : .peers, halves: halves)
            count(ownExports: incoming.filter(isOwnExport), in: &result.counts)
        } else {
            result = try ranking(outrankingEdits(incoming, since: base, latest: newBase.item))
        }

        let hasEditsLeft = !result.item.showsSame(as: newBase.item)
        if hasEditsLeft {
            result.item.markEdited(received: newBase.item.versions, after: self)
        } else {
            result.item = newBase.item
        }
        return result
    }

    /// With each person's latest reply stamped as new, if the answer that it replaces came from a reply too.
    ///
    /// An edit here dates that old answer anew, so a reply that was on its way meanwhile would seem the older.
    private func outrankingEdits(_ incoming: [IncomingComponent], since base: CalendarItem, latest: CalendarItem)
        throws(ICSError) -> [IncomingComponent]
    {
        guard incoming.contains(where: { $0.version.role == .reply }), let lastEdit = events.map(\.revision.time).max()
        else { return incoming }

        let replied = Set(base.versions.compactMap { Reply($0)?.answer }.map { [$0.addressKey, $0.participation] })
        let slots = Slots(components)
        let shown = slots.table(of: components)
        let winners = Set(latest.versions.filter { $0.role == .reply }.map(\.source.bytes))

        return try incoming.map { component throws(ICSError) in
            let version = component.version
            guard version.hasOwnStart, winners.contains(version.source.bytes),
                let respondent = Reply(version)?.respondent,
                let held = shown[slots[version]] ?? shown[.mainEvent], lastEdit > version.revision.time,
                let old = held.lines.attendeeLines.first(where: { $0.addressKey == respondent }),
                replied.contains([respondent, old.participation])
            else { return component }

            var lines = version.lines
            lines.set(ContentLine("LAST-MODIFIED", date: Date(lastEdit)))
            var newer = component
            newer.version = try version.changed(to: lines, uid: uid)
            newer.version.role = .reply
            return newer
        }
    }

    private var organizer: Participant? {
        events.lazy.compactMap(\.organizer).first
    }

    private func layEdits(
        since base: CalendarItem, over update: inout MergeResult, between parties: ThreeWayMerge.Parties,
        halves: [HeldItem]
    ) throws(ICSError) {
        guard !update.item.showsSame(as: base) else {
            update.item = self
            return
        }

        func merged(_ sides: MergeSides) throws(ICSError) -> CalendarItem {
            let merge = try ThreeWayMerge(base: sides.base, mine: sides.mine, theirs: sides.theirs, between: parties)
            update.overruled.formUnion(merge.conflicts)
            return merge.item
        }

        let (own, later) = try MergeSides(base: base, mine: self, theirs: update.item).divided(among: halves)
        update.item = try merged(own)
        for (half, sides) in later {
            let item = try merged(sides)
            if !item.saysSame(as: half.item) {
                var edited = item.succeeding(half.item)
                if edited.received == nil {
                    edited.markEdited(received: half.item.versions, after: half.item)
                }
                update.halves.append(HeldItem(id: half.id, calendar: half.calendar, item: edited))
            }
        }
    }

    private func count(ownExports: [IncomingComponent], in counts: inout MergeCounts) {
        let slots = Slots(components)
        let shown = slots.table(of: components)

        for version in ownExports.map(\.version) {
            if shown[slots[version]]?.source.isEquivalent(to: version.source) == true {
                counts.unchanged += 1
            } else {
                counts.stale += 1
            }
        }
    }

    // MARK: Ranking

    /// The item of these versions, with the messages among them applied.
    init(uid: String, applying versions: [ComponentReading]) throws(ICSError) {
        if versions.allSatisfy({ $0.role == .statement }) {
            self.init(uid: uid, components: versions.inExportOrder())
        } else {
            self.init(uid: uid, components: try Messages(uid: uid, versions: versions).applied())
            sourceVersions = versions
        }
    }

    /// The item of the versions that win, among its own and the incoming ones.
    private func ranking(_ incoming: [IncomingComponent]) throws(ICSError) -> MergeResult {
        let held = versions
        let deleted = DeletedOverrides(held: held, incoming: incoming, protected: Set(ownRevisions)).indices
        let stillHeld = held.indices.filter { !deleted.contains($0) }.map { held[$0] }
        let current = incoming.indices.filter { !deleted.contains(held.count + $0) }.map { incoming[$0] }

        // An organizer's messages come in any order, and some have only their stamps to be ranked by.
        let isFromOrganizer = incoming.contains { $0.isMessage && $0.version.event?.organizer != nil }
        let ranking = Ranking(
            held: stillHeld, incoming: current.map(\.version), newStamps: isFromOrganizer ? .taken : .ignored)

        var result = MergeResult(item: try CalendarItem(uid: uid, applying: ranking.winners))
        result.counts.removed = held.count - stillHeld.count
        result.counts.stale = incoming.count - current.count
        count(current, rankedBy: ranking, in: &result)
        return result
    }

    private func count(_ incoming: [IncomingComponent], rankedBy ranking: Ranking, in result: inout MergeResult) {
        let before = ranking.slots.table(of: components)
        let after = ranking.slots.table(of: result.item.components)
        func hasChanged(_ slot: Slot) -> Bool {
            guard let new = after[slot] else { return false }
            return before[slot]?.source.isIdentical(to: new.source) != true
        }

        var known = Set(before.keys)
        for (position, component) in incoming.enumerated() {
            let slot = ranking.slots[component.version]
            switch ranking.outcome(ofIncoming: position) {
            case .unchanged:
                result.counts.unchanged += 1
            case .won where hasChanged(slot):
                result.effective.append(component)
                let answersKnownSeries = component.version.role == .reply && known.contains(.mainEvent)
                if known.insert(slot).inserted, !answersKnownSeries {
                    result.counts.added += 1
                } else {
                    result.counts.updated += 1
                }
            case .won, .lost:
                result.counts.stale += 1
            }
        }
    }
}
