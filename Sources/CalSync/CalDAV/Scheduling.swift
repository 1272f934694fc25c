import CalSupport
import Foundation

/// What is known of a server that tells people of changes to meetings (RFC 6638). It is stored as JSON.
struct Scheduling: Codable, Hashable, Sendable {
    /// No server says how it can be kept quiet, so that goes by who it is.
    enum Server: String, Codable, Sendable {
        case cyrus, davical, sogo, sabre, other
    }

    let server: Server
    /// The owner's addresses.
    let addresses: [String]
    /// Where invitations land, for a server that does not say so in its list of calendars.
    var defaultCalendar: String?
    /// The owner's principal, which tells their calendars from those that colleagues share.
    var principal: String?
    /// Where to ask when people are busy.
    var outbox: URL?

    /// Gives `nil` for a server that only stores what it is given.
    static func discover(at places: CalDAVPlaces, session: HTTPSession) async throws -> Scheduling? {
        guard let url = places.homes.first ?? places.calendar,
            let home = try await ask(for: [.principal], at: url, session),
            let principal = home.answer.subject?.references(in: .principal).first.flatMap(
                home.answer.url(ofCollection:)),
            let found = try await ask(for: [.outboxURL, .inboxURL, .addressSet], at: principal, session),
            let resource = found.answer.subject,
            let outbox = resource.references(in: .outboxURL).first.flatMap(found.answer.url(ofCollection:))
        else { return nil }

        let addresses = resource.references(in: .addressSet).filter { $0.lowercased().hasPrefix("mailto:") }
        var scheduling = Scheduling(server: Server(found.headers), addresses: addresses)
        (scheduling.principal, scheduling.outbox) = (principal.absoluteString, outbox)
        if let inbox = resource.references(in: .inboxURL).first.flatMap(found.answer.url(ofCollection:)) {
            let answer = try await ask(for: [.defaultCalendar], at: inbox, session)?.answer
            scheduling.defaultCalendar = answer?.subject?.references(in: .defaultCalendar).first
        }
        return scheduling
    }

    private static func ask(for names: [XMLName], at url: URL, _ session: HTTPSession) async throws
        -> (headers: HTTPAnswer, answer: Multistatus)?
    {
        // A failure for the moment must not pass for a server that never tells anyone.
        let answer = try await session.send(.properties(names, depth: 0), to: url)
        return (400..<500).contains(answer.status) ? nil : (answer, try Multistatus(answer))
    }
}

extension Scheduling.Server {
    fileprivate init(_ answer: HTTPAnswer) {
        let name = answer["Server"] ?? ""
        if name.hasPrefix("Cyrus") {
            self = .cyrus
        } else if name.hasPrefix("SOPE") {
            self = .sogo
        } else if answer["X-DAViCal-Version"] != nil {
            self = .davical
        } else {
            self = answer["X-Sabre-Version"] != nil ? .sabre : .other
        }
    }
}
