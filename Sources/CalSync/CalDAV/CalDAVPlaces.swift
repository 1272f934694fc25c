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
