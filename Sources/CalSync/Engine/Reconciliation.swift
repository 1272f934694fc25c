import CalEvents
import CalICS

/// What a store should hold of one item, given how it is here, how it is there, and what both last had.
///
/// It is a pure function. An empty item stands for one that is deleted, or does not exist yet.
struct Reconciliation {
    /// The user's values that lost to the other side's.
    struct Conflict {
        /// The iCalendar names.
        let properties: Set<String>
        /// The merged item as it would be with them.
        let mine: CalendarItem
    }

    /// The item to hold. If it differs from the other side's, it waits to be sent.
    private(set) var item: CalendarItem
    /// What has happened here, unless nothing has.
    private(set) var outcome: Outcome?
    private(set) var conflict: Conflict?

    private let parties: ThreeWayMerge.Parties

    /// - Parameter sent: What was written to the other side with no answer, and so may have arrived or not.
    init(
        here: CalendarItem, there: CalendarItem, base: CalendarItem, sent: CalendarItem? = nil,
        owner: OwnAddresses = OwnAddresses()
    ) throws(ICSError) {
        item = there
        parties = ThreeWayMerge.Parties(base: base, there: there, owner: owner)
        guard !here.saysSame(as: there) else { return }

        try merge(here, there, since: base, after: sent)
        if parties == .guestAndOrganizer {
            item = try item.keepingAlarms(of: here)
        }
    }

    private mutating func merge(
        _ here: CalendarItem, _ there: CalendarItem, since base: CalendarItem, after sent: CalendarItem?
    )
        throws(ICSError)
    {
        guard let sent, !there.saysSame(as: base) else {
            try merge(here, there, since: base)
            return
        }

        if there.saysSame(as: sent) {
            try merge(here, there, since: sent)
        } else if [here, there, sent].contains(where: \.isEmpty) {
            try merge(here, there, since: base)
        } else {
            try merge(here, there, since: base, through: sent)
        }
    }

    private mutating func merge(_ here: CalendarItem, _ there: CalendarItem, since base: CalendarItem) throws(ICSError)
    {
        if here.saysSame(as: base) {
            outcome = there.isEmpty ? .removedHere : .pulled
            return
        }

        let hasChangedThere = !there.saysSame(as: base)
        if here.isEmpty, hasChangedThere {
            // An edit beats a deletion.
            outcome = .pulled
            return
        }
        if here.isEmpty || there.isEmpty || there.isEquivalent(to: base) {
            item = here
            return
        }

        // Even if only their stamps are new, what is sent has to outrank them.
        let merged = try ThreeWayMerge(base: base, mine: here, theirs: there, between: parties)
        item = merged.item
        if hasChangedThere {
            outcome = .merged
        }
        if !merged.conflicts.isEmpty {
            noteConflict(in: merged.conflicts, mine: try ThreeWayMerge(base: base, mine: there, theirs: here).item)
        }
    }

    /// Someone else has written too, so nobody can tell whether `sent` arrived. Merging it first is right either way.
    private mutating func merge(
        _ here: CalendarItem, _ there: CalendarItem, since base: CalendarItem, through sent: CalendarItem
    ) throws(ICSError) {
        let first = try ThreeWayMerge(base: base, mine: sent, theirs: there)
        let second = try ThreeWayMerge(base: sent, mine: here, theirs: first.item)
        item = second.item
        outcome = .merged

        let properties = first.conflicts.union(second.conflicts)
        guard !properties.isEmpty else { return }

        let withSentValues = try ThreeWayMerge(base: base, mine: there, theirs: sent).item
        noteConflict(in: properties, mine: try ThreeWayMerge(base: sent, mine: withSentValues, theirs: here).item)
    }

    private mutating func noteConflict(in properties: Set<String>, mine: CalendarItem) {
        guard !mine.saysSame(as: item) else { return }
        conflict = Conflict(properties: properties, mine: mine)
        outcome = .conflict
    }
}
