import CalSupport
import Foundation

/// A WebDAV answer about several resources.
struct Multistatus: Sendable {
    /// Far more than the items of any calendar.
    static let mostResources: Int = 1_000_000

    /// What its hrefs are relative to.
    let url: URL
    private(set) var resources: [DAVResource] = []
    private(set) var syncToken: String?
    /// Whether a response has no usable href, so that no one can tell what it is about.
    private(set) var hasNamelessResponse: Bool = false

    /// Throws `refused` for a status of failure, and `badAnswer` for anything else that is not a whole multistatus.
    init(_ answer: HTTPAnswer) throws {
        guard answer.isSuccess else { throw SyncError(.refused, try Refusal(answer).message) }
        url = answer.url

        var found: [DAVResource] = []
        var token: String?
        var hasNameless = false
        let root: XMLName
        do {
            root = try XMLReader.read(answer.body) { child in
                if child.name == .syncToken {
                    token = child.text
                } else if child.name == .response, found.count <= Self.mostResources {
                    let described = DAVResource.all(in: child)
                    hasNameless = hasNameless || described.isEmpty
                    found += described
                }
            }
        } catch is XMLReader.Failure {
            guard answer.status == 207, !answer.isWebPage else { throw SyncError.notCalDAV(answer) }
            throw SyncError(.badAnswer, "the answer of \(url.hostName) is cut off or is not valid XML; try again")
        }
        guard root == .multistatus, found.count <= Self.mostResources else { throw SyncError.notCalDAV(answer) }

        resources = found
        hasNamelessResponse = hasNameless
        if token?.isEmpty == false {
            syncToken = token
        }
    }

    /// Where a collection's href leads.
    func url(ofCollection reference: String) -> URL? {
        guard !reference.isEmpty, let target = url.resolving(reference), target.isWebAddress else { return nil }

        // A server behind a proxy that does its TLS may take itself for a plain one.
        guard url.isHTTPS, !target.isHTTPS, target.hostName == url.hostName else { return target }
        return url.withPath(target.spelledPath)
    }
}

extension HTTPAnswer {
    var isSuccess: Bool { (200..<300).contains(status) }
    var isGone: Bool { status == 404 || status == 410 }
}

extension SyncError {
    static func notCalDAV(_ answer: HTTPAnswer) -> SyncError {
        let host = answer.url.hostName
        guard answer.isWebPage else {
            return SyncError(.badAnswer, "\(host) does not answer as a CalDAV server does; check the address")
        }
        return SyncError(
            .badAnswer,
            "\(host) answers with a web page, not as a CalDAV server; "
                + "check the address, and whether the network wants you to sign in")
    }
}
