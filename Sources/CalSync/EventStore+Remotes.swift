import CalDates
import CalStore
import CalSupport
import Foundation

extension EventStore {
    /// The remotes by name, with what waits to be sent and the open conflicts. It asks no server.
    public func remotes() throws -> [Remote] {
        try readSyncState { state in
            try state.remotes.all().map { try remote($0, in: state) }
        } ?? []
    }

    /// The calendars of each remote, by its name. Unlike ``remotes()``, it does not work out the conflicts.
    package func calendarsByRemote() throws -> [String: [Remote.Calendar]] {
        try readSyncState { state in
            try state.remotes.all().reduce(into: [:]) { $0[$1.name] = try calendars(of: $1, in: state) }
        } ?? [:]
    }

    /// The remotes with these names, or all of them.
    func remoteRecords(named names: [String] = []) throws -> [RemoteRecord] {
        let all = try readSyncState { try $0.remotes.all() } ?? []
        let known = all.map(\.name)
        if let unknown = names.first(where: { !known.contains($0) }) {
            throw Self.noSuchRemote(unknown, among: known)
        }
        return all.filter { names.isEmpty || names.contains($0.name) }
    }

    func remoteRecord(named name: String) throws -> RemoteRecord {
        try remoteRecords(named: [name])[0]
    }

    private func remote(_ record: RemoteRecord, in state: SyncState) throws -> Remote {
        guard let kind = Remote.Kind(rawValue: record.kind) else {
            throw SyncError.damagedSettings.of(remote: record.name)
        }

        var conflicts: [SyncConflict] = []
        for link in try state.remotes.links(of: record.id) where state.calendarNames[link.calendar] != nil {
            conflicts += try storedConflicts(inCalendar: link.calendar, of: state).map(\.description)
        }

        var address = record.url
        if record.isFeed {
            address = (try? Address(record.url))?.host ?? ""
        }
        return Remote(
            name: record.name, kind: kind, address: address, calendars: try calendars(of: record, in: state),
            lastSync: record.lastSync.map(Date.init), conflicts: conflicts)
    }

    private func calendars(of record: RemoteRecord, in state: SyncState) throws -> [Remote.Calendar] {
        let reader = itemFileReader
        var calendars: [Remote.Calendar] = []
        for link in try state.remotes.links(of: record.id) {
            guard let name = state.calendarNames[link.calendar] else { continue }

            let pendingCount = record.isFeed ? 0 : try state.pendingCount(in: link.calendar, reader: reader)
            calendars.append(Remote.Calendar(name: name, isReadOnly: link.isReadOnly, pendingCount: pendingCount))
        }
        return calendars.sorted { $0.name < $1.name }
    }

    private static func noSuchRemote(_ name: String, among known: [String]) -> SyncError {
        var remedy = "`connect` or `subscribe` first"
        if !known.isEmpty {
            remedy = "the store has \(known.prefix(10).map(\.quoted).listed())"
        }
        return SyncError(.notFound, "there is no remote called \(name.quoted); \(remedy)")
    }
}
