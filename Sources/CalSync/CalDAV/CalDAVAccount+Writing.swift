import CalSupport
import Foundation

extension CalDAVAccount {
    private static let doneStatuses: Set = [200, 201, 204]

    func upload(_ text: [UInt8], to href: Href, replacing etag: String?, in calendar: RemoteCalendar) async throws
        -> WriteResult
    {
        var headers = ["Content-Type": "text/calendar; charset=utf-8"]
        if let etag {
            guard etag.isUsableETag else { return .outdated }
            headers["If-Match"] = etag
        } else {
            headers["If-None-Match"] = "*"
        }

        let answer = try await write("PUT", href, in: calendar, headers: headers, body: text)
        if Self.doneStatuses.contains(answer.status) {
            // Servers that schedule rewrite what they store, even with an ETag. Without one, the item is fetched again.
            let etag = scheduling == nil ? answer.strongETag : nil
            return .done(place(givenBy: answer, in: calendar, insteadOf: href), etag: etag)
        }

        let refusal = Refusal(answer)
        let hasVanished = etag != nil && refusal.isGone
        return hasVanished || refusal.isUIDConflict ? .outdated : WriteResult(refusal)
    }

    func delete(_ href: Href, etag: String, in calendar: RemoteCalendar) async throws -> WriteResult {
        try await delete(href, etag: etag, in: calendar, headers: [:])
    }

    /// Asks that nobody be told. With a `silenced` text, that is written first.
    func deleteQuietly(_ href: Href, etag: String, in calendar: RemoteCalendar, after silenced: [UInt8]?) async throws
        -> WriteResult
    {
        var etag = etag
        if let silenced {
            let result = try await upload(silenced, to: href, replacing: etag, in: calendar)
            guard case .done = result else { return result }
            guard case .text(_, let new?) = try await download([href], from: calendar)[0].outcome else {
                return .outdated
            }
            etag = new
        }
        return try await delete(href, etag: etag, in: calendar, headers: ["Schedule-Reply": "F"])
    }

    /// Moves an item to another calendar of the account, which tells nobody.
    func move(_ href: Href, etag: String, from source: RemoteCalendar, to target: Href, in calendar: RemoteCalendar)
        async throws -> WriteResult
    {
        guard etag.isUsableETag else { return .outdated }

        let headers = [
            "If-Match": etag, "Destination": try url(of: target, in: calendar).absoluteString, "Overwrite": "F",
        ]
        let answer = try await write("MOVE", href, in: source, headers: headers, body: [])
        return Self.doneStatuses.contains(answer.status) ? .done(target, etag: nil) : WriteResult(Refusal(answer))
    }

    private func delete(_ href: Href, etag: String, in calendar: RemoteCalendar, headers: [String: String]) async throws
        -> WriteResult
    {
        guard etag.isUsableETag else { return .outdated }

        let headers = headers.merging(["If-Match": etag]) { $1 }
        let answer = try await write("DELETE", href, in: calendar, headers: headers, body: [])
        if Self.doneStatuses.contains(answer.status) {
            return .done(href, etag: nil)
        }

        let refusal = Refusal(answer)
        return refusal.isGone ? .done(href, etag: nil) : WriteResult(refusal)
    }

    /// Throws if the answer is a portal's, which says nothing of the item.
    private func write(
        _ method: String, _ href: Href, in calendar: RemoteCalendar, headers: [String: String], body: [UInt8]
    ) async throws -> HTTPAnswer {
        let url = try url(of: href, in: calendar)
        let answer = try await session.send(method, url, headers: headers, body: body)

        let isRedirectedElsewhere = answer.url != url && Href(collection: answer.url).lastPart != href.lastPart
        let isPortal = answer.status == 200 && answer.isWebPage
        guard !isRedirectedElsewhere, !isPortal else { throw SyncError.notCalDAV(answer) }
        return answer
    }

    /// A server may store an item under a name of its own.
    private func place(givenBy answer: HTTPAnswer, in calendar: RemoteCalendar, insteadOf href: Href) -> Href {
        guard let location = answer["Location"], let target = answer.url.resolving(location) else { return href }

        let given = Href(dav: target.encodedPath)
        return given != href && given.isInside(calendar.href) ? given : href
    }
}

extension HTTPAnswer {
    /// What Apache and others add to an ETag when they compress the body.
    private static let compressionSuffixes = ["-gzip", "-br", "-zstd", "-deflate"]

    /// The header's ETag, unless a proxy has changed it so that it will never match.
    var strongETag: String? {
        guard let etag = self["ETag"], etag.isUsableETag, !etag.uppercased().hasPrefix("W/") else { return nil }

        let isCompressed = Self.compressionSuffixes.contains { etag.hasSuffix($0) || etag.hasSuffix($0 + "\"") }
        return isCompressed ? nil : etag
    }
}

extension WriteResult {
    fileprivate init(_ refusal: Refusal) {
        // With a condition of its own, a 412 is not about the ETag.
        if refusal.status == 412, refusal.condition == nil {
            self = .outdated
            return
        }

        let isSurelyUndone = (300..<500).contains(refusal.status) || refusal.status == 501 || refusal.status == 507
        self = .refused(refusal.message, mayHaveHappened: !isSurelyUndone)
    }
}
