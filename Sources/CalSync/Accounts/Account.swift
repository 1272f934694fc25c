import CalEvents
import CalStore
import CalSupport

/// The other side of a sync, as the engine sees it: a CalDAV account, a feed or a folder.
///
/// A method throws if the account or the calendar as a whole has failed. What fails for one item is a result.
protocol Account: Sendable {
    /// Whether it has logged in with Digest.
    var usesDigest: Bool { get }
    /// `nil` if nobody hears of a write.
    var scheduling: Scheduling? { get }

    /// Reads the spelling of an href back.
    func href(_ spelling: String) -> Href
    /// The href for a new item, given a name that needs no escapes.
    func href(ofNewItem name: String, in calendar: RemoteCalendar) -> Href

    /// The calendars that it has now, given the sync tokens that the store has for them.
    func calendars(syncTokens: [Href: String?]) async throws -> [RemoteCalendar]
    /// What has changed since `syncToken`, or else all that the calendar holds.
    func listing(of calendar: RemoteCalendar, since syncToken: String?) async throws -> Listing
    /// One download for each href, in any order.
    func download(_ hrefs: [Href], from calendar: RemoteCalendar) async throws -> [Download]
    /// Replaces the version with that ETag. With none it creates the item, unless the href is taken.
    func upload(_ text: [UInt8], to href: Href, replacing etag: String?, in calendar: RemoteCalendar) async throws
        -> WriteResult
    /// Deletes the version with that ETag. An item that is gone already counts as deleted.
    func delete(_ href: Href, etag: String, in calendar: RemoteCalendar) async throws -> WriteResult
    func createCalendar(named name: String, color: CalendarColor?) async throws -> RemoteCalendar
}

extension Account {
    var usesDigest: Bool { false }
    var scheduling: Scheduling? { nil }
    func href(_ spelling: String) -> Href { Href(exactly: spelling) }
    func href(ofNewItem name: String, in _: RemoteCalendar) -> Href { href(name) }
}

/// Where a calendar or an item is. Two spellings of one place are equal.
struct Href: Hashable, Sendable {
    /// As the other side gave it, which is how it is stored and sent back.
    let spelling: String
    /// What all spellings share.
    let key: [UInt8]

    static func == (first: Href, second: Href) -> Bool {
        first.key == second.key
    }

    func hash(into hasher: inout Hasher) {
        hasher.combine(key)
    }
}

extension Href {
    /// A place that has only one spelling, such as a file.
    init(exactly spelling: String) {
        self.init(spelling: spelling, key: Array(spelling.utf8))
    }

    /// The last part of the path, decoded.
    var lastPart: String { String(utf8: key.split(separator: UInt8(ascii: "/")).last ?? []) }
}

/// A calendar as its account describes it.
struct RemoteCalendar: Hashable, Sendable {
    var href: Href
    var name: String
    var color: CalendarColor?
    var isReadOnly = false
    /// The kinds of component that it takes. With none, it takes all.
    var components: [String] = []
    var isDefault = false
    var schedulingAddress: String?
    /// Changes whenever its items do: a sync token of RFC 6578, a ctag, or a feed's ETag or date.
    var syncToken: String?
}

extension CalendarLink {
    mutating func describe(_ calendar: RemoteCalendar) {
        href = calendar.href.spelling
        isReadOnly = calendar.isReadOnly
        components = calendar.components
        isDefault = calendar.isDefault
        schedulingAddress = calendar.schedulingAddress
    }
}

/// The items of a calendar, or those that have changed.
struct Listing: Sendable {
    /// An item that has no ETag is downloaded each time.
    var etags: [Href: String?] = [:]
    var removed: Set<Href> = []
    /// Whether it has every item, so that those which it lacks are gone.
    var isComplete: Bool
    /// What to ask with next time.
    var syncToken: String?
}

struct Download: Sendable {
    enum Outcome: Sendable {
        /// The ETag is that of this very text.
        case text([UInt8], etag: String?)
        /// The other side says that it has no such item.
        case gone
        /// The cause and the remedy.
        case failed(String)
    }

    let href: Href
    let outcome: Outcome
}

enum WriteResult: Sendable {
    /// With the place that the item was given, and its ETag if that is sure to stand for what was sent.
    case done(Href, etag: String?)
    /// The item is no longer the expected version, or another has its `UID`. Looking again may help.
    case outdated
    /// The cause and the remedy. A gateway that fails may have passed the write on.
    case refused(String, mayHaveHappened: Bool)
}
