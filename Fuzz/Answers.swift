import CalSupport
import Foundation
import Synchronization

@testable import CalSync

/// Plays an input as a server. Answers are parted by form feeds, and the last one is repeated.
///
/// An answer is a status, header lines, an empty line and a body.
private final class PlayedServer: HTTPTransport {
    private static let formFeed: UInt8 = 12
    /// More than any step needs for an input of the fuzzer's size.
    private static let maxRequests = 20_000

    private let responses: [HTTPResponse]
    private let count = Atomic(0)

    init(_ bytes: [UInt8]) {
        responses = bytes.split(separator: Self.formFeed, omittingEmptySubsequences: false).map(Self.response)
    }

    private static func response(from bytes: ArraySlice<UInt8>) -> HTTPResponse {
        let gap = bytes.firstRange(of: [UInt8.lineFeed, .lineFeed]) ?? bytes.startIndex..<bytes.startIndex
        let lines = bytes[..<gap.lowerBound].split(separator: .lineFeed)

        var headers: [String: String] = [:]
        for line in lines.dropFirst() {
            let name = line.prefix { $0 != ":" }
            headers[String(utf8: name)] = String(utf8: line.dropFirst(name.count + 1))
        }
        let status = lines.first.flatMap { Int(digits: $0.prefix(3)) } ?? 207
        return HTTPResponse(status: status, headers: headers, body: Array(bytes[gap.upperBound...]))
    }

    func send(_ request: HTTPRequest) async throws -> HTTPResponse {
        let hasLogin = request.headers["Authorization"] != nil || request.digestLogin != nil
        precondition(!hasLogin || ".\(request.url.hostName)".hasSuffix(".example.org"), "the login went astray")
        precondition(request.url.isHTTPS, "a request left https")
        precondition(!request.headers.values.contains { $0.containsByte(where: \.isLineEnd) }, "a header has two lines")

        let isConditional = request.headers["If-Match"] != nil || request.headers["If-None-Match"] != nil
        precondition(isConditional || !["PUT", "DELETE"].contains(request.method), "a write is not conditional")

        let number = count.add(1, ordering: .relaxed).oldValue
        precondition(number < Self.maxRequests, "the requests do not end")
        return responses[min(number, responses.count - 1)]
    }
}

/// Each step of a sync gets the input's answers from the first on.
func checkAnswers(_ bytes: [UInt8]) {
    let finished = DispatchSemaphore(value: 0)
    Task {
        await checkSteps(bytes)
        finished.signal()
    }
    finished.wait()
}

private func checkSteps(_ bytes: [UInt8]) async {
    guard let home = URL(string: "https://dav.example.org/me/") else { fatalError("the home is no URL") }
    let work = RemoteCalendar(href: Href(dav: "https://dav.example.org/me/work/"), name: "Work", syncToken: "token:2")
    let items = ["a", "b%40c", "d"].map { Href(dav: "/me/work/\($0)") }

    /// A step may fail, but only with an error that is fit to show.
    func step(_ body: (CalDAVAccount) async throws -> Void) async {
        let session = HTTPSession(
            origin: home, credential: .password(user: "me", "word"), transport: PlayedServer(bytes),
            certificateFile: nil, allowsHTTP: false, prefersDigest: false, timeout: HTTPSession.defaultTimeout,
            sleep: { precondition($0 <= .seconds(30), "a pause is too long") },
            clock: { Date(timeIntervalSince1970: 0) })
        do {
            try await body(CalDAVAccount(places: CalDAVPlaces(homes: [home]), session: session))
        } catch let error as SyncError {
            precondition(error.message == error.message.printable, "a message holds control characters")
        } catch {
            fatalError("an error is of another type: \(error)")
        }
    }

    await step { account in
        let places = try await CalDAVPlaces.discover(from: home, session: account.session)
        _ = try await CalDAVAccount(places: places, session: account.session).calendars(syncTokens: [:])
    }
    await step { account in
        for calendar in try await account.calendars(syncTokens: [work.href: nil]).prefix(2) {
            precondition(account.href(calendar.href.spelling) == calendar.href, "a calendar's href does not read back")
            _ = try await account.listing(of: calendar, since: nil)
        }
    }
    await step { account in
        let listing = try await account.listing(of: work, since: "token:1")
        precondition(listing.removed.isDisjoint(with: listing.etags.keys), "an item is both there and removed")

        for (href, etag) in listing.etags.sorted(by: { $0.key.spelling < $1.key.spelling }).prefix(3) {
            precondition(account.href(href.spelling) == href, "an item's href does not read back")
            _ = try await account.upload([65], to: href, replacing: etag, in: work)
        }
    }
    await step { account in
        let downloads = try await account.download(items, from: work)
        precondition(downloads.map(\.href) == items, "the downloads are not those that were asked for")
    }
    await step { _ = try await Scheduling.discover(at: CalDAVPlaces(homes: [home]), session: $0.session) }
    await step { _ = try await $0.upload([65], to: items[0], replacing: nil, in: work) }
    await step { _ = try await $0.delete(items[0], etag: "1", in: work) }
    await step { _ = try await $0.createCalendar(named: "New", color: nil) }
}
