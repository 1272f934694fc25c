import CalICS
import CalStore
import CalSupport

/// Reconciles one item with the other side's version, and stores the result with a new sync record.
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
        let record = try state.syncRecords(in: calendar).record(uid: uid)
        let base = MergeBase(record, of: here, revision: current?.revision, foundAt: downloaded?.href, run)

        let result: Reconciliation
        do {
            result = try Reconciliation(here: here, there: there, base: base.item, sent: base.sent)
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
            try state.syncRecords(in: calendar).remove(uid: uid)
            return
        }

        var next = SyncRecord(uid: uid, href: downloaded.href.spelling, etag: downloaded.etag)
        if waitingWrite == nil {
            next.revision = revision
        }
        if !run.isMirror {
            next.text = downloaded.text
        }
        try state.syncRecords(in: calendar).save(next)
    }
}

/// What both sides last had of an item, and what was sent since.
private struct MergeBase {
    private(set) var item: CalendarItem
    private(set) var sent: CalendarItem?

    init(_ record: SyncRecord?, of here: CalendarItem, revision: Int?, foundAt href: Href?, _ run: SyncRun) {
        // Damaged text counts as none. A merge with no base may report a false conflict, but it loses nothing.
        let nothing = CalendarItem(uid: here.uid)
        func read(_ text: [UInt8]) -> CalendarItem { (try? run.reader.item(in: text)) ?? nothing }

        let isUnchangedHere = revision != nil && revision == record?.revision
        if run.isMirror || isUnchangedHere {
            item = here
        } else {
            item = record?.text.map(read) ?? nothing
        }
        sent = record?.sent.map(read)

        // Nobody else can have guessed the name of a new item, so the write that made it has arrived.
        if let record, !record.wasThere, href == run.account.href(record.href), let arrived = sent.take() {
            item = arrived
        }
    }
}

/// An item as the other side has it.
struct DownloadedItem: Sendable {
    let href: Href
    let etag: String?
    let text: [UInt8]
    let item: CalendarItem

    /// Gives `nil` for an item that is gone.
    init?(_ download: Download, reader: ItemFileReader) throws(SyncError) {
        switch download.outcome {
        case .gone: return nil
        case .failed(let reason): throw SyncError(.badAnswer, reason)
        case .text(let text, let etag): (self.text, self.etag) = (text, etag)
        }

        href = download.href
        do {
            item = try reader.item(in: text)
        } catch {
            throw SyncError(.badAnswer, error.causeForItem)
        }
    }
}

extension ICSError {
    /// The cause, with a remedy that suits an item on a remote in place of one for a file.
    var causeForItem: String {
        "it cannot be read (\(message.prefix { $0 != ";" })); repair or delete it on the other side"
    }
}
