import CalICS
import CalStore
import CalSupport

extension CalendarSync {
    /// The state of one pull.
    struct Pull {
        let syncToken: String?
        let plan: PullPlan
        let isCalendarGone: Bool
        /// The items that a write was refused for, which are downloaded whatever the listing says.
        let stale: Set<Href>
        /// The items that have left their files, and those that have been found in some file.
        var missing: Set<UID>
        var found: Set<UID> = []
        /// Files whose `UID` another file has, for all that is known so far.
        var copies: [(href: Href, uid: String)] = []
        /// Series that have changed on both sides. Their merges need all halves that were split off, in any calendar.
        var postponed: [UID: DownloadedItem] = [:]
        /// Whether the store has all that the listing named, so that its sync token may be saved.
        var isComplete = true
    }

    /// A calendar that halves may lose so many items without being doubted.
    private static let maxUnquestionedLosses = 10
    /// Servers take far longer for one large multiget than for many of this size, and memory stays flat.
    private static let batchSize = 100

    /// Downloads what has changed there, if the sync token does not show that nothing has.
    mutating func startPull() async throws {
        if remoteCalendar.syncToken != nil, remoteCalendar.syncToken == link.syncToken {
            try await fetchMissingETags()
        } else {
            try await download(run.account.listing(of: remoteCalendar, since: link.syncToken))
        }
    }

    /// What follows the downloads. By then it is known what has only moved to another calendar.
    ///
    /// Halves come before the series that they were split off, since the merges of those add to them.
    static let stepsAfterDownloading: [@Sendable (inout CalendarSync) throws -> Void] = [
        { try $0.requireNoMassLoss() },
        { try $0.mergePostponed(halvesOnly: true) },
        { try $0.removeMissing(halvesOnly: true) },
        { try $0.mergePostponed(halvesOnly: false) },
        { try $0.removeMissing(halvesOnly: false) },
        { try $0.saveSyncToken() },
    ]

    private mutating func finishPull() throws {
        for step in Self.stepsAfterDownloading {
            try step(&self)
        }
    }

    private mutating func saveSyncToken() throws {
        guard let pull = unfinishedPull.take() else { return }
        guard pull.isComplete, pull.syncToken != link.syncToken, !run.options.isDryRun else { return }
        link.syncToken = pull.syncToken
        try transaction { try $0.remotes.save(link) }
    }

    /// Asks what has changed, and downloads the `stale` items in any case.
    mutating func pull(refetching stale: Set<Href>) async throws {
        try await download(run.account.listing(of: remoteCalendar, since: link.syncToken), refetching: stale)
        try finishPull()
    }

    /// Downloads what was uploaded without an ETag in return. The server may have altered it.
    mutating func fetchMissingETags() async throws {
        guard try run.store.readSyncState({ try $0.syncRecords(in: link.calendar).lacksAnETag() }) == true else {
            return
        }
        try await download(Listing(isComplete: false, syncToken: link.syncToken))
        try finishPull()
    }

    /// Removes what a calendar that is gone there had. What was changed here stays, in a local calendar.
    mutating func followRemoval() async throws {
        try await download(Listing(isComplete: true), isCalendarGone: true)
        try finishPull()
        guard !run.options.isDryRun else { return }

        try transaction { state in
            try state.remotes.unlink(calendar: link.calendar)
            if try state.conflicts(in: link.calendar).all().isEmpty {
                try state.removeIfEmpty(calendar: link.calendar)
            }
        }
    }

    private mutating func download(_ listing: Listing, refetching stale: Set<Href> = [], isCalendarGone: Bool = false)
        async throws
    {
        // SOGo gives an item that was deleted and made anew its old ETag.
        let reusesETags = run.account.scheduling?.server == .sogo && !listing.isComplete
        let stale = reusesETags ? stale.union(listing.etags.keys) : stale

        let plan = PullPlan(listing, places: try places(), stale: stale)
        var pull = Pull(
            syncToken: listing.syncToken, plan: plan, isCalendarGone: isCalendarGone, stale: stale,
            missing: plan.missing)
        try await download(plan.wanted, in: &pull)
        try await resolveCopies(in: &pull)
        unfinishedPull = pull
    }

    /// A calendar that has lost most of its items is more often a fault than a wish.
    private func requireNoMassLoss() throws {
        guard let plan = unfinishedPull?.plan, plan.hasTurnedUpEmpty || plan.hasHalved, !run.options.allowsEmpty else {
            return
        }
        let losses = try run.store.readSyncState { state in
            try plan.missing.count { uid in
                try state.holdsItem(uid: uid.text, in: link.calendar)
                    && !state.isSynced(uid: uid.text, besides: link.calendar)
            }
        }
        guard let losses, losses > (plan.hasTurnedUpEmpty ? 0 : Self.maxUnquestionedLosses) else { return }

        var finding = "has lost \(losses.grouped) of its \(plan.places.count.grouped) items"
        if plan.hasTurnedUpEmpty {
            finding = unfinishedPull?.isCalendarGone == true ? "is gone" : "has turned up empty"
        }
        throw SyncError(.emptied, "it \(finding) on the other side, so nothing was removed here", remedy: .allowEmpty)
    }

    private func places() throws -> [Href: SyncRecordTable.Place] {
        let places = try run.store.readSyncState { try $0.syncRecords(in: link.calendar).places() } ?? []
        return Dictionary(places.map { (run.account.href($0.href), $0) }) { first, _ in first }
    }

    /// While one batch is stored, the next is downloaded.
    private mutating func download(_ hrefs: [Href], in pull: inout Pull) async throws {
        var arrived: [Download] = []
        var done = 0
        for batch in hrefs.batches(of: Self.batchSize) {
            try Task.checkCancellation()
            run.progress(.downloading(calendar: name, done: done, total: hrefs.count))

            async let next = { [account = run.account, remoteCalendar] in
                try await account.download(batch, from: remoteCalendar)
            }()
            try store(arrived, in: &pull)
            arrived = try await next
            done += batch.count
        }
        try store(arrived, in: &pull)
    }

    private mutating func store(_ downloads: [Download], in pull: inout Pull) throws {
        let readings = downloads.indices.concurrentMap { [reader = run.reader] index in
            Result { () throws(SyncError) in try DownloadedItem(downloads[index], reader: reader) }
        }

        var items: [DownloadedItem] = []
        for (download, reading) in zip(downloads, readings) {
            switch reading {
            case .success(let item?):
                items.append(item)
            case .success(nil):
                noteAbsence(of: download.href, in: &pull)
            case .failure(let error):
                pull.isComplete = false
                let message = "\(download.href.lastPart.quoted) was left alone: \(error.message)"
                fail(.badAnswer, uid: pull.plan.places[download.href]?.uid, message)
            }
        }

        if !items.isEmpty {
            try store(items, in: &pull)
        }
    }

    /// Servers list items that they then cannot find. Only after a refused write does that mean a deletion.
    private mutating func noteAbsence(of href: Href, in pull: inout Pull) {
        guard let place = pull.plan.places[href] else { return }

        if pull.stale.contains(href) {
            pull.missing.insert(UID(place.uid))
        } else {
            pull.isComplete = false
            heldBack.insert(UID(place.uid))
        }
    }

    private mutating func store(_ items: [DownloadedItem], in pull: inout Pull) throws {
        var updates: [ItemUpdate] = []
        try transaction { state in
            for downloaded in items {
                let uid = UID(downloaded.item.uid)
                if let displaced = pull.plan.places[downloaded.href], UID(displaced.uid) != uid {
                    pull.missing.insert(UID(displaced.uid))
                }

                let syncedHref = try syncedHref(of: uid.text, in: state)
                let hasMoved = pull.missing.contains(uid) && !pull.found.contains(uid)
                guard pull.postponed[uid] == nil, syncedHref == nil || syncedHref == downloaded.href || hasMoved else {
                    pull.copies.append((downloaded.href, uid.text))
                    continue
                }

                pull.found.insert(uid)
                let isSeries = downloaded.item.events.contains(where: \.repeats)
                if isSeries, try state.hasUnsentChange(uid: uid.text, in: link.calendar) {
                    pull.postponed[uid] = downloaded
                } else {
                    updates.append(try ItemUpdate(uid: uid.text, to: downloaded, calendar: link.calendar, run, &state))
                }
            }
        }
        note(updates, in: &pull)
    }

    /// Later halves come first, as their `UID`s sort last.
    private mutating func mergePostponed(halvesOnly: Bool) throws {
        guard var pull = unfinishedPull else { return }
        let uids = pull.postponed.keys.filter { !halvesOnly || $0.isOfHalf }.sorted { $0.text > $1.text }
        guard !uids.isEmpty else { return }

        var updates: [ItemUpdate] = []
        try transaction { state in
            updates = try uids.map { uid in
                let downloaded = pull.postponed.removeValue(forKey: uid)
                return try ItemUpdate(uid: uid.text, to: downloaded, calendar: link.calendar, run, &state)
            }
        }
        note(updates, in: &pull)
        unfinishedPull = pull
    }

    private mutating func note(_ updates: [ItemUpdate], in pull: inout Pull) {
        for update in updates {
            note(update)
        }
        if updates.contains(where: { $0.failure != nil }) {
            pull.isComplete = false
        }
    }

    private func syncedHref(of uid: String, in state: SyncState) throws -> Href? {
        guard let record = try state.syncRecords(in: link.calendar).record(uid: uid), record.wasThere else {
            return nil
        }
        return run.account.href(record.href)
    }

    /// What looked like a copy has only moved, if its old file has since turned out to hold something else.
    private mutating func resolveCopies(in pull: inout Pull) async throws {
        // A server may have stored an upload under a name of its own without saying so.
        let doubted = Set(pull.copies.map { UID($0.uid) }).subtracting(pull.found).subtracting(pull.missing)
        let oldFiles = pull.plan.places.filter { doubted.contains(UID($0.value.uid)) }
        for batch in Array(oldFiles.keys).batches(of: Self.batchSize) {
            for download in try await run.account.download(batch, from: remoteCalendar) {
                guard case .gone = download.outcome, let place = oldFiles[download.href] else { continue }
                pull.missing.insert(UID(place.uid))
                heldBack.remove(UID(place.uid))
            }
        }

        let unplaced = pull.missing.subtracting(pull.found)
        let moved = pull.copies.filter { unplaced.contains(UID($0.uid)) }.map(\.href)
        pull.copies.removeAll { unplaced.contains(UID($0.uid)) }
        try await download(moved, in: &pull)

        for copy in pull.copies {
            pull.isComplete = false
            let cause = "\(copy.href.lastPart.quoted) was left alone, since another file has its UID"
            let error = SyncError(.badAnswer, "\(cause); delete one of them").prefixed(with: name.quoted)
            failures.append(run.failure(error, uid: copy.uid))
        }
    }

    private mutating func removeMissing(halvesOnly: Bool) throws {
        guard let pull = unfinishedPull else { return }
        let uids = pull.missing.subtracting(pull.found).filter { !halvesOnly || $0.isOfHalf }
        unfinishedPull?.missing.subtract(uids)

        for batch in uids.map(\.text).sorted().batches(of: 10 * Self.batchSize) {
            var updates: [ItemUpdate] = []
            try transaction { state in
                updates = try batch.map { try ItemUpdate(uid: $0, to: nil, calendar: link.calendar, run, &state) }
            }
            for update in updates {
                note(update)
            }
        }
    }

    private mutating func note(_ update: ItemUpdate) {
        if let failure = update.failure {
            fail(.badAnswer, uid: update.uid, failure)
        }
        if wantsNews, let (old, new, owner) = update.change {
            news += (try? new.news(since: old, in: name, owner: owner)) ?? []
        }
        if let outcome = update.outcome {
            count(outcome, for: update.uid)
        }

        // A dry run has stored nothing, so what it would send cannot be told from the store.
        guard run.options.isDryRun else { return }
        heldBack.insert(UID(update.uid))
        if let write = update.waitingWrite, !link.isReadOnly {
            count(write, for: update.uid)
        }
    }
}

extension Array {
    func batches(of size: Int) -> [[Element]] {
        stride(from: 0, to: count, by: size).map { Array(self[$0...].prefix(size)) }
    }
}

/// What a listing means for a store: which items to download, and which are gone. It is a pure function.
struct PullPlan {
    /// What the sync records say, by href.
    let places: [Href: SyncRecordTable.Place]
    /// The items that are new or changed there, or whose version is in doubt.
    let wanted: [Href]
    /// The items that are no longer where they were.
    let missing: Set<UID>
    /// Whether a calendar that had several items has none now.
    let hasTurnedUpEmpty: Bool
    /// Whether it has less than half as many items as it had.
    let hasHalved: Bool

    /// - Parameter stale: Items to download whatever the listing says, since a write to them was refused.
    init(_ listing: Listing, places: [Href: SyncRecordTable.Place], stale: Set<Href> = []) {
        func isGone(_ href: Href) -> Bool {
            listing.etags[href] == nil && (listing.isComplete || listing.removed.contains(href))
        }

        let held = places.filter(\.value.wasThere)
        let missing = Set(held.filter { isGone($0.key) }.map { UID($0.value.uid) })
        let changed = listing.etags.filter { href, etag in etag == nil || etag != places[href]?.etag }.keys
        let unconfirmed = held.filter { $0.value.etag == nil }.keys

        // The listing's own spelling of an href comes first, and so is the one that stays.
        let wanted = Set(changed).union(unconfirmed).union(stale).filter { !isGone($0) }

        self.places = places
        self.missing = missing
        let new = wanted.filter { held[$0] == nil }
        self.wanted = wanted.sorted { $0.spelling < $1.spelling }
        hasHalved = 2 * (held.count - missing.count + new.count) < held.count
        hasTurnedUpEmpty = held.count > 1 && missing.count == held.count && listing.etags.isEmpty
    }
}
