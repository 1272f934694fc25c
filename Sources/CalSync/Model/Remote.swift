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
