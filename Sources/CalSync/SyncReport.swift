import CalICS

/// What a sync did.
public struct SyncReport: Hashable, Sendable {
    /// Numbers of items. Each is counted once, under the last of these that holds for it.
    public struct Counts: Hashable, Sendable {
        /// New or changed on the other side.
        public internal(set) var pulled: Int = 0
        /// New or changed here, and sent.
        public internal(set) var pushed: Int = 0
        /// Deleted on the other side, and now here too.
        public internal(set) var removedHere: Int = 0
        /// Deleted here, and now on the other side too.
        public internal(set) var removedThere: Int = 0
        /// Changed on both sides, and joined.
        public internal(set) var merged: Int = 0
        /// With a new conflict.
        public internal(set) var conflicts: Int = 0

        /// Whether there was nothing to do.
        public var isEmpty: Bool { self == Counts() }
    }

    /// What became of one calendar.
    public struct Calendar: Hashable, Sendable {
        /// Its name here.
        public let name: String
        /// The name of its remote.
        public let remote: String
        /// What was done.
        public let counts: Counts
        /// Whether nothing failed for it.
        public let isInStep: Bool
    }

    /// An item, a calendar or a remote that failed, while the rest went on.
    public struct Failure: Hashable, Sendable {
        /// The name of the remote.
        public let remote: String
        /// The item's `UID`, if one is known.
        public let uid: String?
        /// What went wrong.
        public let error: SyncError
    }

    /// A calendar tells no more news than about so many, and only counts the rest.
    static let maxNewsOfCalendar = 1000

    /// The calendars that were looked at.
    public internal(set) var calendars: [Calendar] = []
    /// What failed. It is tried again in the next sync.
    public internal(set) var failures: [Failure] = []
    /// The addresses of the people whom a server was asked to tell of a change, sorted.
    public internal(set) var notified: [String] = []
    /// For a new account: the names of the feeds that it subscribes to. They are left out, since it does not serve them.
    public internal(set) var skippedFeeds: [String] = []
    /// Whether there were remotes to sync, and nothing could be done for any of them.
    public internal(set) var hasFailedWholly: Bool = false

    /// What has arrived, moved, changed, been cancelled or been answered on the other side. A first download has none.
    public internal(set) var news: [ImportNews] = []

    /// The sums for all calendars.
    public var counts: Counts {
        calendars.reduce(into: Counts()) { sum, calendar in
            sum.pulled += calendar.counts.pulled
            sum.pushed += calendar.counts.pushed
            sum.removedHere += calendar.counts.removedHere
            sum.removedThere += calendar.counts.removedThere
            sum.merged += calendar.counts.merged
            sum.conflicts += calendar.counts.conflicts
        }
    }
}

/// How far a sync has come.
public enum SyncProgress: Hashable, Sendable {
    /// Another sync of the same store has to end first.
    case waiting
    /// A remote is asked what has changed.
    case asking(remote: String)
    /// So many of a calendar's changed items have arrived.
    case downloading(calendar: String, done: Int, total: Int)
    /// So many of a calendar's changed items have been sent.
    case uploading(calendar: String, done: Int, total: Int)
}
