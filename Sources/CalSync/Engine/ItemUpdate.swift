import CalICS
import CalStore
import CalSupport

/// Reconciles one item with the other side's version, and stores the result with the new agreement.
struct ItemUpdate {
    let uid: String
    private(set) var outcome: Outcome?
    /// What is left to do on the other side.
    private(set) var waitingWrite: Outcome?
    /// Why the item was left as it is.
    private(set) var failure: String?

    /// `downloaded` is `nil` for an item that is gone there.
    init(uid: String, to downloaded: DownloadedItem?, calendar: Int, _ run: SyncRun, _ state: inout SyncState) throws {
        self.uid = uid
        let current = try state.item(uid: uid, in: calendar)
        let here = current?.item ?? CalendarItem(uid: uid)
        let there = downloaded?.item ?? CalendarItem(uid: uid)
        let agreement = try state.agreements(in: calendar).agreement(uid: uid)
        let past = Past(agreement, of: here, revision: current?.revision, foundAt: downloaded?.href, run)

        let result: Reconciliation
        do {
            result = try Reconciliation(here: here, there: there, agreed: past.agreed, sent: past.sent)
        } catch {
            failure = "\(here.title.quoted) was left alone: \(error.message)"
            return
        }

        outcome = result.outcome
        if !result.item.saysSame(as: there) {
            waitingWrite = result.item.isEmpty ? .removedThere : .pushed
        }
        guard !run.options.isDryRun else { return }

        var revision = current?.revision
        if !result.item.isEquivalent(to: here) {
            revision = try state.save(result.item.succeeding(here), in: calendar)
        }
        try OpenConflicts(state.conflicts(in: calendar), store: run.store).update(after: result)

        guard let downloaded else {
            try state.agreements(in: calendar).remove(uid: uid)
            return
        }

        var next = SyncRecord(uid: uid, href: downloaded.href.spelling, etag: downloaded.etag)
        if waitingWrite == nil {
            next.revision = revision
        }
        if !run.isMirror {
            next.text = downloaded.text
        }
        try state.agreements(in: calendar).save(next)
    }
}

/// What both sides last had of an item, and what was sent since.
private struct Past {
    private(set) var agreed: CalendarItem
    private(set) var sent: CalendarItem?

    init(_ agreement: SyncRecord?, of here: CalendarItem, revision: Int?, foundAt href: Href?, _ run: SyncRun) {
        // Damaged text counts as none. A merge with no past may report a false conflict, but it loses nothing.
        let nothing = CalendarItem(uid: here.uid)
        func item(in text: [UInt8]) -> CalendarItem { (try? run.reader.item(in: text)) ?? nothing }

        let isUnchangedHere = revision != nil && revision == agreement?.revision
        if run.isMirror || isUnchangedHere {
            agreed = here
        } else {
            agreed = agreement?.text.map(item) ?? nothing
        }
        sent = agreement?.sent.map(item)

        // Nobody else can have guessed the name of a new item, so the write that made it has arrived.
        if let agreement, !agreement.wasThere, href == run.account.href(agreement.href), let arrived = sent.take() {
            agreed = arrived
        }
    }
}
