import CalEvents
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

    /// The item before and after, if the other side has changed it.
    private(set) var change: (old: CalendarItem, new: CalendarItem, owner: OwnAddresses)?

    private let run: SyncRun

    /// `downloaded` is `nil` for an item that is gone there.
    init(uid: String, to downloaded: DownloadedItem?, calendar: Int, _ run: SyncRun, _ state: inout SyncState) throws {
        self.uid = uid
        self.run = run
        do {
            try update(to: downloaded, calendar: calendar, in: &state)
        } catch let error as ICSError {
            let title = try state.item(uid: uid, in: calendar)?.item.title ?? uid
            failure = "\(title.quoted) was left alone: \(error.message)"
        }
    }

    private mutating func update(to downloaded: DownloadedItem?, calendar: Int, in state: inout SyncState) throws {
        let (place, current, record) = try locate(downloaded, in: calendar, state)
        let twin = try current == nil ? self.calendar(ofTwinOf: downloaded?.item, besides: calendar, in: state) : nil
        let here = try (current ?? twin.flatMap { try state.item(uid: uid, in: $0) })?.item ?? CalendarItem(uid: uid)
        let there = downloaded?.item ?? CalendarItem(uid: uid)
        let base = MergeBase(record, of: here, revision: current?.revision, foundAt: downloaded?.href, run)

        guard let downloaded else {
            try followRemoval(of: current, at: place, from: calendar, since: base, in: &state)
            guard !run.options.isDryRun else { return }
            return try state.syncRecords(in: calendar).remove(uid: uid)
        }

        var sides = MergeSides(base: base.item, mine: here, theirs: there)
        if base.item.isEmpty, !here.isEmpty {
            sides.base =
                try baseBeforeSplit(in: state) ?? baseOfMeeting(sides, isTwin: twin != nil)
                ?? baseFromHistory(of: current, theirs: there, in: place, state) ?? base.item
        }
        let (item, revision) = try merge(sides, sent: base.sent, over: current, at: place, in: &state)
        if place != calendar || !item.saysSame(as: there) {
            waitingWrite = item.isEmpty || place != calendar ? .removedThere : .pushed
        }
        guard !run.options.isDryRun else { return }

        if let twin {
            try state.save(CalendarItem(uid: uid), in: twin)
            try state.syncRecords(in: twin).remove(uid: uid)
        }
        if record?.wasThere != true {
            try OpenConflicts(state.conflicts(in: place), store: run.store).takeOver(forHalf: uid, in: state)
        }

        var next = SyncRecord(uid: uid, href: downloaded.href.spelling, etag: downloaded.etag)
        next.revision = waitingWrite == nil ? revision : nil
        next.text = run.isMirror ? nil : downloaded.text
        try state.syncRecords(in: calendar).save(next)
    }

    /// The calendar that has the item now, the item, and the record of what both sides last had of it.
    private func locate(_ downloaded: DownloadedItem?, in calendar: Int, _ state: SyncState) throws
        -> (place: Int, current: SyncState.CurrentItem?, record: SyncRecord?)
    {
        let record = try state.syncRecords(in: calendar).record(uid: uid)
        if let current = try state.item(uid: uid, in: calendar) {
            // If both sides have moved it here, they last agreed on it in its old calendar.
            return (calendar, current, try record ?? state.formerPlace(ofItem: uid, in: calendar)?.record)
        }

        // What they have changed in an item that the owner has moved away follows it.
        guard !run.isMirror, let target = try state.calendar(ofItem: uid, movedFrom: calendar) else {
            return (calendar, nil, record)
        }

        // Once the move has reached them, a new file here means that they have moved it back.
        let isNewFile = downloaded != nil && downloaded?.href != record.map { run.account.href($0.href) }
        if isNewFile, try state.syncRecords(in: target).record(uid: uid)?.wasThere == true {
            return (calendar, nil, nil)
        }
        return (target, try state.item(uid: uid, in: target), record)
    }

    /// Where the store has an arriving item already: a half that both sides split off, or an invitation that came by mail.
    private func calendar(ofTwinOf item: CalendarItem?, besides calendar: Int, in state: SyncState) throws -> Int? {
        guard let item else { return nil }

        // Invitations land in the default calendar. Another may be a colleague's, which must not get the owner's notes.
        let mayBeInvitation =
            try run.account.scheduling != nil && item.isMeeting
            && state.remotes.link(ofCalendar: calendar)?.isDefault == true
        return try state.calendar(ofUnsentHalf: uid, besides: calendar)
            ?? (mayBeInvitation ? state.calendar(ofUnsentInvitation: uid, besides: calendar) : nil)
    }

    /// For a meeting that was imported and now comes from the server: the imported version, unless that is the newer.
    private func baseOfMeeting(_ sides: MergeSides, isTwin: Bool) throws -> CalendarItem? {
        guard sides.theirs.isMeeting,
            let imported = try sides.mine.asReceived ?? (isTwin ? sides.mine : nil)
        else { return nil }

        return imported.highestSequence <= sides.theirs.highestSequence ? imported : nil
    }

    /// For an item of a calendar that was adopted: an earlier version here that they have, or else the one that came
    /// from outside, unless that is newer than theirs.
    private func baseFromHistory(
        of current: SyncState.CurrentItem?, theirs: CalendarItem, in calendar: Int, _ state: SyncState
    ) throws -> CalendarItem? {
        guard let current, !current.item.saysSame(as: theirs) else { return nil }
        let versions = try state.versions(of: current, in: calendar)
        if let same = versions.first(where: { $0.item.saysSame(as: theirs) }) {
            return same.item
        }

        guard let (oldest, origin) = versions.last else { return nil }
        if origin == .remote, !oldest.outranks(theirs) {
            return oldest
        }
        return try (oldest.asReceived ?? (origin == .import ? oldest : nil)).flatMap { theirs.outranks($0) ? $0 : nil }
    }

    /// If both sides have split this half off, they last agreed on its occurrences as part of another series.
    private func baseBeforeSplit(in state: SyncState) throws -> CalendarItem? {
        for earlier in try state.earlierHalves(of: uid) {
            let text = try state.syncRecords(in: earlier.calendar).record(uid: earlier.uid)?.text
            if let text, let halves = try? run.reader.item(in: text).halves(splittingOff: uid) {
                return halves.later
            }
        }
        return nil
    }

    private mutating func followRemoval(
        of current: SyncState.CurrentItem?, at place: Int, from calendar: Int, since base: MergeBase,
        in state: inout SyncState
    ) throws {
        let here = current?.item ?? CalendarItem(uid: uid)
        let hasOwnChange = place != calendar || !here.saysSame(as: base.item)
        let isUploadedElsewhere = try place != calendar && state.syncRecords(in: place).record(uid: uid) != nil

        // They have not deleted it but moved it, so the owner's change and any conflict go where it now is.
        let revision = try current?.revision ?? state.syncRecords(in: calendar).record(uid: uid)?.revision
        let target = try isUploadedElsewhere ? nil : revision.flatMap { try state.calendar(ofArrival: uid, after: $0) }
        if let target, !run.options.isDryRun {
            let conflicts = OpenConflicts(state.conflicts(in: target), store: run.store)
            try conflicts.takeOver(uid: uid, from: state.conflicts(in: place))
        }

        if let target, hasOwnChange, let arrival = try state.item(uid: uid, in: target) {
            let sides = MergeSides(base: base.item, mine: here, theirs: arrival.item)
            _ = try merge(sides, sent: nil, over: arrival, at: target, isMoved: true, in: &state)
            outcome = max(outcome ?? .merged, .merged)
            if !run.options.isDryRun {
                try state.save(CalendarItem(uid: uid), in: place)
            }
        } else if !isUploadedElsewhere {
            let sides = MergeSides(base: base.item, mine: here, theirs: CalendarItem(uid: uid))
            let (item, _) = try merge(
                sides, sent: base.sent, over: current, at: place, isMoved: place != calendar, in: &state)
            waitingWrite = item.isEmpty ? nil : .pushed
        }
    }

    /// Stores the merged item, and any half that one side has split off it. Returns the item and its revision.
    private mutating func merge(
        _ sides: MergeSides, sent: CalendarItem?, over current: SyncState.CurrentItem?, at place: Int,
        isMoved: Bool = false, in state: inout SyncState
    ) throws -> (item: CalendarItem, revision: Int?) {
        var sides = sides
        var sent = sent

        // A write that has arrived is the base already when the sides are divided among halves.
        if let arrived = sent, arrived.saysSame(as: sides.theirs) {
            (sides.base, sent) = (arrived, nil)
        }

        let haveBothChanged =
            !sides.base.isEmpty && !sides.mine.saysSame(as: sides.base)
            && !sides.theirs.saysSame(as: sides.base)
        var (own, later) = try sides.divided(among: haveBothChanged || isMoved ? state.laterHalves(of: uid) : [])
        if isMoved {
            // A move beats a deletion, as an edit does.
            own.mine = own.mine.isEmpty ? own.base : own.mine
            own.theirs = own.theirs.isEmpty ? own.base : own.theirs
        }

        // Only a server that schedules changes a meeting in the name of its other people. A colleague's copy is theirs.
        let link = try state.remotes.link(ofCalendar: place)
        let actsForOwner = link?.isReadOnly == false && link?.schedulingAddress?.isEmpty == false

        // All merges come before the first write, since one that fails must leave everything as it is.
        let result = try Reconciliation(
            here: own.mine, there: own.theirs, base: own.base, sent: own.base.saysSame(as: sides.base) ? sent : nil,
            owner: actsForOwner ? state.owner : OwnAddresses())
        let halves = try later.map { half, sides in
            (half, try Reconciliation(here: sides.mine, there: sides.theirs, base: sides.base))
        }
        outcome = ([result.outcome] + halves.map { $1.conflict == nil ? .merged : .conflict }).compactMap(\.self).max()
        change = result.outcome == nil || isMoved ? nil : (sides.mine, result.item, state.owner)
        guard !run.options.isDryRun else { return (result.item, current?.revision) }

        for (half, result) in halves {
            guard let calendar = state.calendar(named: half.calendar) else { continue }
            _ = try save(result, over: half.item, at: calendar, in: &state)
        }
        let saved = try save(result, over: current?.item ?? CalendarItem(uid: uid), at: place, in: &state)
        return (result.item, saved ?? (result.item.isEmpty ? nil : current?.revision))
    }

    /// Returns the new revision, if there is one.
    private func save(_ result: Reconciliation, over old: CalendarItem, at place: Int, in state: inout SyncState) throws
        -> Int?
    {
        try OpenConflicts(state.conflicts(in: place), store: run.store).update(after: result)
        return try result.item.isEquivalent(to: old) ? nil : state.save(result.item.succeeding(old), in: place)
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
