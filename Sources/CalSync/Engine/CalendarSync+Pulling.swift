import CalICS
import CalStore
import CalSupport

extension CalendarSync {
    /// What one pull has still to deal with.
    private struct Pull {
        let places: [Href: SyncRecordTable.Place]
        let doubted: Set<Href>
        /// The items that have left their files, and those that have been found in some file.
        var missing: Set<UID>
        var found: Set<UID> = []
        /// Files whose `UID` another file has, for all that is known so far.
        var copies: [(href: Href, uid: String)] = []
        /// Whether the store has all that the listing named, so that its mark may be noted.
        var isWhole: Bool = true
    }

    /// Servers take far longer for one large multiget than for many of this size, and memory stays flat.
    private static let batchSize: Int = 100

    /// Takes in what has changed there, if the calendar's mark does not show that nothing has.
    mutating func pull() async throws {
        if there.mark != nil, there.mark == link.mark {
            try await learnMissingETags()
        } else {
            try await pullAgain(doubting: [])
        }
    }

    /// Asks what has changed, and downloads the `doubted` items in any case.
    mutating func pullAgain(doubting doubted: Set<Href>) async throws {
        try await takeIn(run.account.listing(of: there, since: link.mark), doubting: doubted)
    }

    /// Downloads what was uploaded without an ETag in return. The server may have altered it.
    mutating func learnMissingETags() async throws {
        guard try run.store.readSyncState({ try $0.agreements(in: link.calendar).lacksAnETag() }) == true else {
            return
        }
        try await takeIn(Listing(isComplete: false, mark: link.mark), doubting: [])
    }

    /// Removes what a calendar that is gone there had. What was changed here stays, in a local calendar.
    mutating func followRemoval() async throws {
        try await takeIn(Listing(isComplete: true), doubting: [], isCalendarGone: true)
        guard !run.options.isDryRun else { return }

        try transaction { state in
            try state.remotes.unlink(calendar: link.calendar)
            if try state.conflicts(in: link.calendar).all().isEmpty {
                try state.removeIfEmpty(calendar: link.calendar)
            }
        }
    }

    private mutating func takeIn(_ listing: Listing, doubting doubted: Set<Href>, isCalendarGone: Bool = false)
        async throws
    {
        let plan = PullPlan(listing, places: try places(), doubted: doubted)
        if plan.hasTurnedUpEmpty, !run.options.allowsEmpty, try holdsAny(of: plan.missing) {
            let finding = isCalendarGone ? "is gone" : "has turned up empty"
            throw SyncError(
                .emptied,
                "it \(finding) on the other side, so nothing was removed here; if that is right, sync with "
                    + "--allow-empty")
        }

        var pull = Pull(places: plan.places, doubted: doubted, missing: plan.missing)
        try await download(plan.wanted, in: &pull)
        try await settleCopies(in: &pull)
        try remove(pull.missing.subtracting(pull.found))

        guard pull.isWhole, listing.mark != link.mark, !run.options.isDryRun else { return }
        link.mark = listing.mark
        try transaction { try $0.remotes.save(link) }
    }

    private func places() throws -> [Href: SyncRecordTable.Place] {
        let places = try run.store.readSyncState { try $0.agreements(in: link.calendar).places() } ?? []
        return Dictionary(places.map { (run.account.href($0.href), $0) }) { first, _ in first }
    }

    private func holdsAny(of uids: Set<UID>) throws -> Bool {
        try run.store.readSyncState { state in
            try uids.contains { try state.item(uid: $0.text, in: link.calendar) != nil }
        } == true
    }

    /// While one batch is stored, the next is downloaded.
    private mutating func download(_ hrefs: [Href], in pull: inout Pull) async throws {
        var arrived: [Download] = []
        var done = 0
        for batch in hrefs.batches(of: Self.batchSize) {
            try Task.checkCancellation()
            run.progress(.downloading(calendar: name, done: done, total: hrefs.count))

            async let next = { [account = run.account, there] in try await account.download(batch, from: there) }()
            try store(arrived, in: &pull)
            arrived = try await next
            done += batch.count
        }
        try store(arrived, in: &pull)
    }

    private mutating func store(_ downloads: [Download], in pull: inout Pull) throws {
        let readings = downloads.indices.concurrentMap { [reader = run.reader] in
            DownloadedItem.reading(downloads[$0], with: reader)
        }

        var items: [DownloadedItem] = []
        for (download, reading) in zip(downloads, readings) {
            let heldUID = pull.places[download.href]?.uid
            switch reading {
            case .item(let item):
                items.append(item)
            case .failed(let reason):
                pull.isWhole = false
                fail(.badAnswer, uid: heldUID, "\(download.href.lastPart.quoted) was left alone: \(reason)")
            case .gone:
                noteAbsence(of: download.href, in: &pull)
            }
        }

        if !items.isEmpty {
            try store(items, in: &pull)
        }
    }

    /// Servers list items that they then cannot find. Only after a refused write does that mean a deletion.
    private mutating func noteAbsence(of href: Href, in pull: inout Pull) {
        guard let place = pull.places[href] else { return }

        if pull.doubted.contains(href) {
            pull.missing.insert(UID(place.uid))
        } else {
            pull.isWhole = false
            heldBack.insert(UID(place.uid))
        }
    }

    private mutating func store(_ items: [DownloadedItem], in pull: inout Pull) throws {
        var updates: [ItemUpdate] = []
        try transaction { state in
            for downloaded in items {
                let uid = UID(downloaded.item.uid)
                if let displaced = pull.places[downloaded.href], UID(displaced.uid) != uid {
                    pull.missing.insert(UID(displaced.uid))
                }

                let agreedHref = try agreedHref(of: uid.text, in: state)
                let hasMoved = pull.missing.contains(uid) && !pull.found.contains(uid)
                guard agreedHref == nil || agreedHref == downloaded.href || hasMoved else {
                    pull.copies.append((downloaded.href, uid.text))
                    continue
                }

                pull.found.insert(uid)
                updates.append(try ItemUpdate(uid: uid.text, to: downloaded, calendar: link.calendar, run, &state))
            }
        }

        for update in updates {
            note(update)
        }
        if updates.contains(where: { $0.failure != nil }) {
            pull.isWhole = false
        }
    }

    private func agreedHref(of uid: String, in state: SyncState) throws -> Href? {
        guard let agreement = try state.agreements(in: link.calendar).agreement(uid: uid), agreement.wasThere else {
            return nil
        }
        return run.account.href(agreement.href)
    }

    /// What looked like a copy has only moved, if its old file has since turned out to hold something else.
    private mutating func settleCopies(in pull: inout Pull) async throws {
        let unplaced = pull.missing.subtracting(pull.found)
        let moved = pull.copies.filter { unplaced.contains(UID($0.uid)) }.map(\.href)
        pull.copies.removeAll { unplaced.contains(UID($0.uid)) }
        try await download(moved, in: &pull)

        for copy in pull.copies {
            pull.isWhole = false
            let message =
                "\(copy.href.lastPart.quoted) was left alone, since another file has its UID; delete one of them"
            failures.append(run.failure(SyncError(.badAnswer, "\(name.quoted): \(message)"), uid: copy.uid))
        }
    }

    private mutating func remove(_ uids: Set<UID>) throws {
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
        if let outcome = update.outcome {
            tally.note(outcome, for: update.uid)
        }

        // A dry run has stored nothing, so what it would send cannot be told from the store.
        guard run.options.isDryRun else { return }
        heldBack.insert(UID(update.uid))
        if let write = update.waitingWrite, !link.isReadOnly {
            tally.note(write, for: update.uid)
        }
    }
}

extension Array {
    func batches(of size: Int) -> [[Element]] {
        stride(from: 0, to: count, by: size).map { Array(self[$0...].prefix(size)) }
    }
}
