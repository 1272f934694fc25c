import CalSupport
import Foundation

/// A WebDAV answer about several resources.
struct Multistatus: Sendable {
    /// Far more than the items of any calendar.
    static let maxResources = 1_000_000

    /// What its hrefs are relative to.
    let url: URL
    private(set) var resources: [DAVResource] = []
    private(set) var syncToken: String?
    /// Whether a response has no usable href, so that no one can tell what it is about.
    private(set) var hasNamelessResponse = false

    /// Throws `refused` for a status of failure, and `badAnswer` for anything else that is not a whole multistatus.
    init(_ answer: HTTPAnswer) throws {
        guard answer.isSuccess else { throw SyncError(.refused, Refusal(answer).message) }
        url = answer.url

        let root: XMLName
        do {
            root = try XMLReader.read(answer.body) { add($0) }
        } catch {
            guard answer.status == 207, !answer.isWebPage else { throw SyncError.notCalDAV(answer) }
            throw SyncError(.badAnswer, "the answer of \(url.hostName) is cut off or is not valid XML; try again")
        }
        guard root == .multistatus, resources.count <= Self.maxResources else { throw SyncError.notCalDAV(answer) }
    }

    private mutating func add(_ child: XMLTree) {
        if child.name == .syncToken {
            syncToken = child.text.isEmpty ? nil : child.text
        } else if child.name == .response, resources.count <= Self.maxResources {
            let described = DAVResource.all(in: child)
            hasNamelessResponse = hasNamelessResponse || described.isEmpty
            resources += described
        }
    }

    /// Where a collection's href leads.
    func url(ofCollection reference: String) -> URL? {
        guard !reference.isEmpty, let target = url.resolving(reference), target.isWebAddress else { return nil }

        // A server behind a proxy that does its TLS may take itself for a plain one.
        guard url.isHTTPS, !target.isHTTPS, target.hostName == url.hostName else { return target }
        return url.withPath(target.encodedPath)
    }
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

/// What a multistatus says about one href.
struct DAVResource: Sendable {
    private static let maxHrefLength = 8192

    /// As it was written: a path, a whole URL or a relative reference.
    let reference: String
    /// The status of the resource as a whole, which most answers give only for a failure.
    let status: Int?
    /// Those that came with status 200.
    let properties: [XMLTree]
    /// A status that a property failed with, other than for not being there.
    let propertyFailure: Int?
    /// The children of its `error` elements, and its description.
    let reasons: [XMLTree]

    /// One for each href of a `response`.
    static func all(in response: XMLTree) -> [DAVResource] {
        var properties: [XMLTree] = []
        var propertyFailure: Int?
        var reasons = response.reasons
        for propstat in response.all(.propstat) {
            let status = propstat[.status]?.statusCode
            if status == 200 {
                properties += propstat[.prop]?.children ?? []
            } else if status != 404 {
                propertyFailure = status ?? propertyFailure
                reasons += propstat.reasons
            }
        }

        let status = response[.status].map { $0.statusCode ?? 500 }
        var references = response.all(.href).map(\.text).filter { (1...maxHrefLength).contains($0.utf8.count) }
        // Only a bare status can be shared.
        if !properties.isEmpty {
            references = Array(references.prefix(1))
        }
        return references.map { reference in
            DAVResource(
                reference: reference, status: status, properties: properties, propertyFailure: propertyFailure,
                reasons: Array(reasons.prefix(8)))
        }
    }

    subscript(name: XMLName) -> XMLTree? { properties.first { $0.name == name } }

    /// The text of a property, unless that is empty.
    func text(of name: XMLName) -> String? {
        guard let text = self[name]?.text, !text.isEmpty else { return nil }
        return text
    }

    /// The hrefs inside a property.
    func references(in name: XMLName) -> [String] {
        self[name]?.all(.href).map(\.text) ?? []
    }

    var hasFailed: Bool { status.map { !(200..<300).contains($0) } ?? false }
    var isGone: Bool { (status == 404 || status == 410) && etag == nil }
    var isCollection: Bool { self[.resourceType]?[.collection] != nil }

    var isCalendar: Bool {
        // SOGo's main calendar is its outbox too.
        guard let types = self[.resourceType] else { return false }
        return types[.calendar] != nil && types[.calDAV("schedule-inbox")] == nil
    }

    /// Opaque text, with or without quotes.
    var etag: String? {
        guard let text = text(of: .etag), text.isUsableETag else { return nil }
        return text
    }
}

extension String {
    /// Whether an `If-Match` with it stands for one version.
    var isUsableETag: Bool { isHeaderValue && trimmed != "*" && utf8.count <= 4096 }
}

extension XMLTree {
    /// The number in `HTTP/1.1 200 OK`.
    fileprivate var statusCode: Int? {
        let words = bytes.prefix(256).split { $0 <= .space }
        return words.lazy.filter { $0.count == 3 }.compactMap { Int(digits: $0) }.first
    }

    fileprivate var reasons: [XMLTree] { all(.error).flatMap(\.children) + all(.responseDescription) }
}
