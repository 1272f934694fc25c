/// What one answer says about the items of a calendar.
struct ListingPage {
    private static let moreToCome: Int = 507

    private(set) var etags: [Href: String?] = [:]
    private(set) var removed: Set<Href> = []
    /// Whether the server has left items out.
    private(set) var isPartial: Bool = false
    /// A failure of the calendar itself, which Xandikos reports inside a 207.
    private(set) var refusal: Refusal?
    /// Whether it cannot be told which items are meant, so that the calendar must not pass for empty.
    private(set) var isUnclear: Bool = false

    init(_ answer: Multistatus, of calendar: Href) {
        // The two differ after a redirect.
        let folders = [calendar, Href(collection: answer.url)]
        var hasStrangers = false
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
                hasStrangers = true
            }
        }

        // With only items from elsewhere, the server spells the calendar's path in some other way.
        let isMisplaced = hasStrangers && !hasCalendar && etags.isEmpty && removed.isEmpty
        isUnclear = isMisplaced || answer.hasNamelessResponse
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
