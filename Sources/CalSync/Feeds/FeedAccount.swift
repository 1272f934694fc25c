import CalDates
import CalEvents
import CalICS
import CalSupport
import Foundation
import Synchronization

/// A subscribed calendar. One download serves a whole sync: each `UID` is an href, and a hash of its lines the ETag.
final class FeedAccount: Account {
    private struct Arrival {
        let feed: Feed
        let mark: String?
        var etags: [Href: String?] = [:]
    }

    /// A header that tells versions apart, and the one that asks with it. A mark is the first one's line.
    private static let validators: [(given: String, asked: String)] = [
        ("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since"),
    ]
    private static let calendarHref: Href = Href(exactly: "feed")

    private let address: Address
    private let calendarName: String?
    private let session: HTTPSession
    private let zones: ZoneDatabase
    private let arrival: Mutex<Arrival?> = Mutex(nil)

    init(_ address: Address, calendarName: String?, session: HTTPSession, zones: ZoneDatabase) {
        self.address = address
        self.calendarName = calendarName
        self.session = session
        self.zones = zones
    }

    func href(_ spelling: String) -> Href { Href(exactly: spelling) }
    func href(ofNewItem name: String, in _: RemoteCalendar) -> Href { href(name) }

    func calendars(marks: [Href: String?]) async throws -> [RemoteCalendar] {
        let mark = marks[Self.calendarHref] ?? nil
        let answer = try await session.send("GET", address.url, headers: Self.headers(askingSince: mark))
        var calendar = RemoteCalendar(href: Self.calendarHref, name: calendarName ?? address.host, isReadOnly: true)

        switch answer.status {
        case 200:
            let feed = try take(answer)
            calendar.name = calendarName ?? feed.name ?? address.host
            calendar.color = feed.color
        case 304 where mark != nil:
            calendar.mark = mark
        case 404 where !marks.isEmpty, 410 where !marks.isEmpty:
            return []
        default:
            throw SyncError(
                .refused, "\(address.host) answers \(answer.status) for the feed; check its address, or try again later"
            )
        }
        return [calendar]
    }

    func listing(of _: RemoteCalendar, since mark: String?) -> Listing {
        guard let arrival = arrival.withLock({ $0 }) else { return Listing(isComplete: false, mark: mark) }
        return Listing(etags: arrival.etags, isComplete: true, mark: arrival.mark)
    }

    func download(_ hrefs: [Href], from _: RemoteCalendar) throws -> [Download] {
        let arrival = arrival.withLock { $0 }
        return try hrefs.map { href in
            guard let text = try arrival?.feed.file(uid: href.spelling) else {
                return Download(href: href, outcome: .gone)
            }
            return Download(href: href, outcome: .text(text, etag: arrival?.etags[href] ?? nil))
        }
    }

    func upload(_: [UInt8], to _: Href, replacing _: String?, in _: RemoteCalendar) throws -> WriteResult {
        throw readOnly
    }

    func delete(_: Href, etag _: String, in _: RemoteCalendar) throws -> WriteResult {
        throw readOnly
    }

    func createCalendar(named _: String, color _: CalendarColor?) throws -> RemoteCalendar {
        throw readOnly
    }

    private var readOnly: SyncError {
        SyncError(.refused, "a feed is read-only; choose a CalDAV account or a folder")
    }

    private static func headers(askingSince mark: String?) -> [String: String] {
        var headers = ["Accept": "text/calendar, */*;q=0.5"]
        for validator in validators {
            let prefix = validator.given + ": "
            if let mark, mark.hasPrefix(prefix) {
                headers[validator.asked] = String(mark.dropFirst(prefix.count))
            }
        }
        return headers
    }

    /// Judges the answer by its body, since feeds come with any type.
    private func take(_ answer: HTTPAnswer) throws(SyncError) -> Feed {
        let feed: Feed
        let versions: [(uid: String, code: String)]
        do {
            feed = try Feed(answer.body, origin: address.host, zones: zones)
            versions = try feed.versions()
        } catch {
            let finding =
                switch error.kind {
                case .incomplete: "a calendar that is cut off; try again later"
                case .limitExceeded: "a calendar that is too large: \(error.message)"
                default: "something that is no calendar, such as a login page; check the feed's address"
                }
            throw SyncError(.badAnswer, "\(address.host) has sent \(finding)")
        }

        let marks = Self.validators.compactMap { validator in
            answer[validator.given].map { "\(validator.given): \($0)" }
        }
        var new = Arrival(feed: feed, mark: marks.first)
        for version in versions {
            new.etags[href(version.uid)] = version.code
        }
        arrival.withLock { $0 = new }
        return feed
    }
}
