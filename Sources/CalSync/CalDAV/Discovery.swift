import Foundation

/// Where an account's calendars are, as discovery found it. It is stored as JSON.
struct CalDAVPlaces: Codable, Hashable, Sendable {
    /// The collections that hold the calendars.
    var homes: [URL] = []
    /// The one calendar whose own URL was given.
    var calendar: URL?

    /// Follows an address to the calendars (RFC 6764).
    static func discover(from url: URL, session: HTTPSession) async throws -> CalDAVPlaces {
        var discovery = Discovery(session: session)
        return try await discovery.places(from: url)
    }
}

/// Tries the address itself, then the well-known URL, then the address as a calendar home.
private struct Discovery {
    private static let maxHomes = 16

    private let session: HTTPSession
    /// Why the attempts so far have failed.
    private var failures: [SyncError] = []

    init(session: HTTPSession) {
        self.session = session
    }

    mutating func places(from url: URL) async throws -> CalDAVPlaces {
        if let places = try await follow(url) { return places }

        let wellKnown = url.withPath("/.well-known/caldav")
        if let wellKnown, wellKnown != url, let places = try await follow(wellKnown) { return places }

        let members = try await ask(for: [.resourceType], at: url, depth: 1)
        if let members, members.resources.contains(where: \.isCalendar) {
            return CalDAVPlaces(homes: [members.url])
        }

        throw failures.first { $0.kind == .login } ?? failure(at: url)
    }

    /// Takes the URL for a calendar, a principal, or any place that knows the principal.
    private mutating func follow(_ url: URL) async throws -> CalDAVPlaces? {
        guard let answer = try await ask(for: [.resourceType, .homeSet, .principal], at: url, depth: 0),
            let resource = answer.subject
        else { return nil }

        if resource.isCalendar {
            return CalDAVPlaces(calendar: answer.url(ofCollection: resource.reference) ?? answer.url)
        }
        if let places = homes(in: answer) { return places }

        guard let principal = resource.references(in: .principal).first.flatMap(answer.url(ofCollection:)),
            let ofPrincipal = try await ask(for: [.homeSet], at: principal, depth: 0)
        else { return nil }
        return homes(in: ofPrincipal)
    }

    private func homes(in answer: Multistatus) -> CalDAVPlaces? {
        let references = answer.subject?.references(in: .homeSet).prefix(Self.maxHomes) ?? []

        var seen: Set<Href> = []
        let homes = references.compactMap(answer.url(ofCollection:)).filter {
            seen.insert(Href(collection: $0)).inserted
        }
        return homes.isEmpty ? nil : CalDAVPlaces(homes: homes)
    }

    /// Gives `nil` for a failure that another attempt may not meet.
    private mutating func ask(for names: [XMLName], at url: URL, depth: Int) async throws -> Multistatus? {
        do {
            return try await session.properties(names, of: url, depth: depth)
        } catch let error as SyncError {
            // A front page may lead to a sign-in service on another host, while the calendars are right here.
            let isUntriedLogin = error.kind == .login && !session.isLoginRejected
            guard error.kind == .refused || error.kind == .badAnswer || isUntriedLogin else { throw error }

            failures.append(error)
            return nil
        }
    }

    private func failure(at url: URL) -> SyncError {
        guard let first = failures.first else {
            return SyncError(.badAnswer, "\(url.hostName) names no calendars", remedy: .checkUserOrAddress)
        }
        return first.prefixed(with: "no CalDAV server was found")
    }
}

extension Multistatus {
    /// The resource that was asked about with a depth of 0. A server may know it under another path.
    var subject: DAVResource? {
        let asked = Href(collection: url)
        return resources.first { Href(member: $0.reference, base: url) == asked } ?? resources.first
    }
}
