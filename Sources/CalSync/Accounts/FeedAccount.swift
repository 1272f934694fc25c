import CalDates
import CalEvents
import CalICS
import CalSupport
import CalSyntax
import Foundation
import Synchronization

/// A subscribed calendar. One download serves a whole sync: each `UID` is an href, and a hash of its lines the ETag.
final class FeedAccount: Account {
    /// The feed as it was downloaded.
    private struct Snapshot {
        let feed: Feed
        let syncToken: String?
        var etags: [Href: String?] = [:]
    }

    /// A header that tells versions apart, and the one that asks with it. The sync token is the first one's line.
    private static let validators: [(given: String, asked: String)] = [
        ("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since"),
    ]
    /// Outlook gives its feeds only to what looks like a browser.
    private static let browserAgent =
        "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/130.0 Safari/537.36 CalKit"
    private static let calendarHref = Href(exactly: "feed")
    private static let readOnly = SyncError(.refused, "a feed is read-only; choose a CalDAV account or a folder")

    private let address: Address
    private let settings: RemoteSettings
    private let session: HTTPSession
    private let zones: ZoneDatabase
    private let snapshot: Mutex<Snapshot?> = Mutex(nil)

    init(_ address: Address, settings: RemoteSettings, session: HTTPSession, zones: ZoneDatabase) {
        self.address = address
        self.settings = settings
        self.session = session
        self.zones = zones
    }

    var usesDigest: Bool { session.usesDigest }

    func calendars(syncTokens: [Href: String?]) async throws -> [RemoteCalendar] {
        let syncToken = syncTokens[Self.calendarHref] ?? nil
        var headers = Self.headers(askingSince: syncToken)
        var answer = try await session.send("GET", address.url, headers: headers)
        if answer.status == 500 || answer.status == 403 || (answer.isWebPage && answer.url != address.url) {
            headers["User-Agent"] = Self.browserAgent
            answer = try await session.send("GET", address.url, headers: headers)
        }
        var calendar = RemoteCalendar(
            href: Self.calendarHref, name: settings.calendarName ?? address.host, isReadOnly: true)

        switch answer.status {
        case 200:
            let feed = try read(answer)
            calendar.name = settings.calendarName ?? feed.name ?? address.host
            calendar.color = feed.color
        case 304 where syncToken != nil:
            calendar.syncToken = syncToken
        case 404 where !syncTokens.isEmpty, 410 where !syncTokens.isEmpty:
            return []
        default:
            let cause = "\(address.host) answers \(answer.status) for the feed"
            throw SyncError(.refused, "\(cause); check its address, or try again later")
        }
        return [calendar]
    }

    func listing(of _: RemoteCalendar, since syncToken: String?) -> Listing {
        guard let snapshot = snapshot.withLock({ $0 }) else { return Listing(isComplete: false, syncToken: syncToken) }
        return Listing(etags: snapshot.etags, isComplete: true, syncToken: snapshot.syncToken)
    }

    func download(_ hrefs: [Href], from _: RemoteCalendar) throws -> [Download] {
        let snapshot = snapshot.withLock { $0 }
        return hrefs.map { href in
            guard let text = snapshot?.feed.file(uid: href.spelling) else {
                return Download(href: href, outcome: .gone)
            }
            return Download(href: href, outcome: .text(text, etag: snapshot?.etags[href] ?? nil))
        }
    }

    func upload(_: [UInt8], to _: Href, replacing _: String?, in _: RemoteCalendar) throws -> WriteResult {
        throw Self.readOnly
    }

    func delete(_: Href, etag _: String, in _: RemoteCalendar) throws -> WriteResult {
        throw Self.readOnly
    }

    func createCalendar(named _: String, color _: CalendarColor?) throws -> RemoteCalendar {
        throw Self.readOnly
    }

    private static func headers(askingSince syncToken: String?) -> [String: String] {
        var headers = ["Accept": "text/calendar, */*;q=0.5"]
        for validator in validators {
            let prefix = validator.given + ": "
            if let syncToken, syncToken.hasPrefix(prefix) {
                headers[validator.asked] = String(syncToken.dropFirst(prefix.count))
            }
        }
        return headers
    }

    /// Judges the answer by its body, since feeds come with any type.
    private func read(_ answer: HTTPAnswer) throws(SyncError) -> Feed {
        let feed: Feed
        do {
            // A charset that is no encoding, such as `binary`, counts as none.
            let charset = answer.charset.flatMap { try? TextEncoding(named: $0) }
            let encoding = try TextEncoding(of: answer.body, named: settings.encoding ?? charset?.name)
            feed = try Feed(encoding.convertToUTF8(answer.body, file: address.host), origin: address.host, zones: zones)
        } catch {
            throw failure(error)
        }

        let syncTokens = Self.validators.compactMap { validator in
            answer[validator.given].map { "\(validator.given): \($0)" }
        }
        var new = Snapshot(feed: feed, syncToken: syncTokens.first)
        for version in feed.versions() {
            new.etags[href(version.uid)] = version.code
        }
        snapshot.withLock { $0 = new }
        return feed
    }

    private func failure(_ error: ICSError) -> SyncError {
        let content =
            switch error.kind {
            case .invalidEncoding: "a calendar that cannot be read (line \(error.line ?? 1): \(error.message))"
            case .incomplete: "a calendar that is cut off; try again later"
            case .limitExceeded: "a calendar that is too large: \(error.message)"
            default: "something that is no calendar, such as a login page; check the feed's address"
            }
        let remedy: SyncError.Remedy? = error.kind == .invalidEncoding ? .nameEncoding : nil
        return SyncError(.badAnswer, "\(address.host) has sent \(content)", remedy: remedy)
    }
}
