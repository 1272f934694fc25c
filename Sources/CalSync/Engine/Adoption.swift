import CalICS
import CalStore
import CalSupport

// A local calendar that is a copy of a remote's is adopted by it, where it would otherwise show twice.

extension SyncRun {
    /// The local copies of those `calendars` that have no link yet.
    func localCopies(of calendars: [RemoteCalendar]) async throws -> [Href: Int] {
        let links = try store.readSyncState { try $0.remotes.links(of: remote.id) } ?? []
        let linked = Set(links.map { account.href($0.href) })
        return try await store.localCopies(
            of: isMirror ? [] : calendars.filter { !linked.contains($0.href) }, in: account)
    }
}

extension EventStore {
    private static let sampleSize = 100

    /// For each of `calendars` that has one, the ID of the local calendar that shares most of its `UID`s with it.
    func localCopies(of calendars: [RemoteCalendar], in account: any Account) async throws -> [Href: Int] {
        guard !calendars.isEmpty, let all = try readSyncState({ try $0.localCalendars() }) else { return [:] }
        var locals = Dictionary(uniqueKeysWithValues: all.map { ($0.id, $0) })
        var filled = Set(all.filter { $0.itemCount > 0 }.map(\.id))
        let emptyByName = try readSyncState { state in
            try Dictionary(grouping: all.filter { $0.itemCount == 0 }.map(\.id)) {
                try state.header(ofCalendar: $0)?.describedName
            }
        }

        // Namesakes choose first, since a meeting is in the calendars of all its people.
        let names = Set(all.map(\.name))
        var copies: [Href: Int] = [:]
        for calendar in calendars.sorted(by: { names.contains($0.name) && !names.contains($1.name) }) {
            let shared: [Int: (count: Int, isAllMeetings: Bool)]
            do {
                shared = try await sharedItems(
                    of: calendar, in: account, with: filled, hasNamesake: names.contains(calendar.name))
            } catch let error as SyncError where [.refused, .badAnswer].contains(error.kind) {
                // The sync that follows reports it.
                continue
            }

            let fitting = shared.filter { id, share in
                guard let local = locals[id] else { return false }
                // A few invitations that came by mail do not make a calendar a copy, with all else in it to be uploaded.
                let isMost = calendar.isReadOnly ? share.count == local.itemCount : 2 * share.count > local.itemCount
                return isMost && (!share.isAllMeetings || local.name == calendar.name)
            }
            let best = fitting.max { ($0.value.count, $1.key) < ($1.value.count, $0.key) }?.key
            guard let id = best ?? emptyByName?[calendar.name]?.first(where: { locals[$0] != nil }) else { continue }

            copies[calendar.href] = id
            locals[id] = nil
            filled.remove(id)
        }
        return copies
    }

    /// How many items each local calendar has in common with `calendar`.
    ///
    /// Only a download tells a `UID`. To spare most calendars a second one, it stops if a sample from all over shows nothing.
    private func sharedItems(
        of calendar: RemoteCalendar, in account: any Account, with locals: Set<Int>, hasNamesake: Bool
    )
        async throws -> [Int: (count: Int, isAllMeetings: Bool)]
    {
        guard !locals.isEmpty else { return [:] }
        let hrefs = try await account.listing(of: calendar, since: nil).etags.keys.sorted { $0.spelling < $1.spelling }
        let batchCount = hrefs.count.ceilDivided(by: Self.sampleSize)
        let reader = itemFileReader

        var shared: [Int: (count: Int, isAllMeetings: Bool)] = [:]
        for batch in 0..<batchCount where batch == 0 || hasNamesake || !shared.isEmpty {
            let downloads = try await account.download(
                stride(from: batch, to: hrefs.count, by: batchCount).map { hrefs[$0] }, from: calendar)
            let items = downloads.compactMap { try? DownloadedItem($0, reader: reader)?.item }
            try readSyncState { state in
                for item in items {
                    for local in try state.calendars(holding: item.uid) where locals.contains(local) {
                        let (count, isAllMeetings) = shared[local] ?? (0, true)
                        shared[local] = (count + 1, isAllMeetings && item.isMeeting)
                    }
                }
            }
        }
        return shared
    }
}
