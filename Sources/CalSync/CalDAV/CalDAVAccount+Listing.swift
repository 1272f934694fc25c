import Foundation

extension CalDAVAccount {
    private static let maxPages = 2000

    func listing(of calendar: RemoteCalendar, since syncToken: String?) async throws -> Listing {
        let url = try url(of: calendar)

        if Self.serverToken(in: calendar.syncToken) != nil {
            if let token = Self.serverToken(in: syncToken), let changes = try await changes(at: url, since: token) {
                return changes
            }
            if let everything = try await changes(at: url, since: "") { return everything }
        }

        let answer = try await session.properties([.resourceType, .etag], of: url, depth: 1)
        let page = ListingPage(answer, of: calendar.href)
        if let refusal = page.refusal {
            throw SyncError(.refused, refusal.message)
        }
        guard !page.isPartial, !page.isAmbiguous, !answer.resources.isEmpty else {
            throw SyncError(.badAnswer, "\(url.hostName) gives an incomplete list of the items; try again later")
        }

        // The token is from before the listing, so a change in between is seen again.
        return Listing(etags: page.etags, isComplete: true, syncToken: calendar.syncToken)
    }

    /// The empty token asks for everything. Gives `nil` if the server refuses, which each does in its own way.
    private func changes(at url: URL, since start: String) async throws -> Listing? {
        var listing = Listing(isComplete: start.isEmpty)
        var token = start
        var askedWith: Set<String> = []

        while askedWith.insert(token).inserted {
            let size = listing.etags.count + listing.removed.count
            guard askedWith.count <= Self.maxPages, size <= Multistatus.maxResources else { return nil }

            let response = try await session.send(.changes(since: token), to: url)
            guard response.isSuccess else { return nil }

            let answer = try Multistatus(response)
            let page = ListingPage(answer, of: Href(collection: url))
            guard page.refusal == nil, !page.isAmbiguous, let next = answer.syncToken else { return nil }

            listing.add(page)
            guard page.isPartial else {
                listing.syncToken = Self.tokenPrefix + next
                return listing
            }
            token = next
        }
        return nil
    }
}

extension Listing {
    /// What a later page says of an item replaces what an earlier one said.
    fileprivate mutating func add(_ page: ListingPage) {
        for href in page.removed {
            etags.removeValue(forKey: href)
        }
        if !isComplete {
            removed.formUnion(page.removed)
        }

        etags.merge(page.etags) { _, later in later }
        removed.subtract(page.etags.keys)
    }
}

/// What one answer says about the items of a calendar.
private struct ListingPage {
    private static let moreToCome = 507

    private(set) var etags: [Href: String?] = [:]
    private(set) var removed: Set<Href> = []
    /// Whether the server has left items out.
    private(set) var isPartial = false
    /// A failure of the calendar itself, which Xandikos reports inside a 207.
    private(set) var refusal: Refusal?
    /// Whether it cannot be told which items are meant, so that the calendar must not count as empty.
    private(set) var isAmbiguous = false

    init(_ answer: Multistatus, of calendar: Href) {
        // The two differ after a redirect.
        let folders = [calendar, Href(collection: answer.url)]
        var hasItemsFromElsewhere = false
        var hasCalendar = false

        for resource in answer.resources {
            let href = Href(member: resource.reference, base: answer.url)
            if resource.status == Self.moreToCome, !folders.contains(where: href.isInside) {
                isPartial = true
            } else if folders.contains(href) {
                hasCalendar = true
                if resource.hasFailed {
                    refusal = Refusal(resource, host: answer.url.hostName)
                }
            } else if folders.contains(where: href.isInside) {
                add(resource, at: href)
            } else if !resource.isFolder {
                hasItemsFromElsewhere = true
            }
        }

        // With only items from elsewhere, the server spells the calendar's path in some other way.
        let isMisplaced = hasItemsFromElsewhere && !hasCalendar && etags.isEmpty && removed.isEmpty
        isAmbiguous = isMisplaced || answer.hasNamelessResponse
    }

    private mutating func add(_ resource: DAVResource, at href: Href) {
        guard !resource.isFolder else { return }

        if resource.isGone {
            removed.insert(href)
        } else {
            // A member that has failed is still there. With no ETag, it will be asked for.
            etags.updateValue(resource.etag, forKey: href)
        }
    }
}

extension DAVResource {
    fileprivate var isFolder: Bool { isCollection || reference.utf8.last == UInt8(ascii: "/") }
}
