import Foundation

extension CalDAVAccount {
    private static let mostPages: Int = 2000

    func listing(of calendar: RemoteCalendar, since mark: String?) async throws -> Listing {
        let url = try url(of: calendar)

        if CalDAVMark.token(in: calendar.mark) != nil {
            if let token = CalDAVMark.token(in: mark), let changes = try await changes(at: url, since: token) {
                return changes
            }
            if let everything = try await changes(at: url, since: "") { return everything }
        }

        let answer = try await session.properties([.resourceType, .etag], of: url, depth: 1)
        let page = ListingPage(answer, of: calendar.href)
        if let refusal = page.refusal {
            throw SyncError(.refused, refusal.message)
        }
        guard !page.isPartial, !page.isUnclear, !answer.resources.isEmpty else {
            throw SyncError(.badAnswer, "\(url.hostName) gives an incomplete list of the items; try again later")
        }

        // The mark is from before the listing, so a change in between is seen again.
        return Listing(etags: page.etags, isComplete: true, mark: calendar.mark)
    }

    /// The empty token asks for everything. Gives `nil` if the server refuses, which each does in its own way.
    private func changes(at url: URL, since start: String) async throws -> Listing? {
        var listing = Listing(isComplete: start.isEmpty)
        var token = start
        var askedWith: Set<String> = []

        while askedWith.insert(token).inserted {
            let size = listing.etags.count + listing.removed.count
            guard askedWith.count <= Self.mostPages, size <= Multistatus.mostResources else { return nil }

            let response = try await session.send(.changes(since: token), to: url)
            guard response.isSuccess else { return nil }

            let answer = try Multistatus(response)
            let page = ListingPage(answer, of: Href(collection: url))
            guard page.refusal == nil, !page.isUnclear, let next = answer.syncToken else { return nil }

            listing.add(page)
            guard page.isPartial else {
                listing.mark = CalDAVMark.token(next).text
                return listing
            }
            token = next
        }
        return nil
    }
}

extension Listing {
    /// A later page has the later word on an item.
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
