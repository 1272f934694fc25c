import CalDates
import CalStore
import CalSupport
import Foundation

/// A CalDAV account, a feed or a folder that a store is kept in step with, and how things stand.
public struct Remote: Hashable, Sendable, Identifiable {
    /// The kinds of remote.
    public enum Kind: String, Hashable, Sendable {
        case caldav
        case feed
        case vdir
    }

    /// A calendar that comes from a remote.
    public struct Calendar: Hashable, Sendable {
        /// Its name here.
        public let name: String
        /// Whether only the other side may change it.
        public let isReadOnly: Bool
        /// How many of its items wait to be sent.
        public let pendingCount: Int
    }

    /// Its name, which no other remote of the store has.
    public let name: String
    /// What it is.
    public let kind: Kind
    /// Its URL or path. A feed's URL is a secret, so this has only its host.
    public let address: String
    /// Its calendars, by name.
    public let calendars: [Calendar]
    /// When it was last synced, if it ever was.
    public let lastSync: Date?
    /// The conflicts that wait to be resolved.
    public let conflicts: [SyncConflict]

    /// Its name.
    public var id: String { name }

    /// How many items wait to be sent.
    public var pendingCount: Int { calendars.reduce(0) { $0 + $1.pendingCount } }
}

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

        let conflicts = try state.remotes.links(of: record.id).flatMap {
            try storedConflicts(inCalendar: $0.calendar, of: state).map(\.description)
        }
        let address = record.isFeed ? (try? Address(record.url))?.host ?? "" : record.url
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
        let cause = "there is no remote called \(name.quoted)"
        if known.isEmpty {
            return SyncError(.notFound, cause, remedy: .addRemote)
        }
        return SyncError(.notFound, "\(cause); the store has \(known.prefix(10).map(\.quoted).listed())")
    }
}
