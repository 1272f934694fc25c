import CalEvents
import CalSupport
import Foundation

/// A request with an XML body.
struct DAVRequest: Sendable {
    let method: String
    let depth: Int?
    let xml: String

    private init(_ method: String, depth: Int? = nil, root: String, content: String) {
        self.method = method
        self.depth = depth
        xml = """
            <?xml version="1.0" encoding="utf-8"?>
            <\(root) xmlns:D="\(XMLName.davNamespace)" xmlns:C="\(XMLName.calDAVNamespace)">\(content)</\(root)>
            """
    }

    static func properties(_ names: [XMLName], depth: Int) -> DAVRequest {
        DAVRequest("PROPFIND", depth: depth, root: "D:propfind", content: asking(for: names))
    }

    /// It names no limit, which Nextcloud mishandles.
    static func changes(since token: String) -> DAVRequest {
        let content = element(.syncToken, token) + element(.dav("sync-level"), "1") + asking(for: [.etag])
        return DAVRequest("REPORT", depth: 0, root: "D:sync-collection", content: content)
    }

    static func items(_ hrefs: [Href]) -> DAVRequest {
        let content = asking(for: [.etag, .calendarData]) + hrefs.map { element(.href, $0.spelling) }.joined()
        return DAVRequest("REPORT", root: "C:calendar-multiget", content: content)
    }

    static func newCalendar(named name: String, color: CalendarColor?) -> DAVRequest {
        DAVRequest("MKCALENDAR", root: "C:mkcalendar", content: setting(name: name, color: color))
    }

    static func description(name: String, color: CalendarColor?) -> DAVRequest {
        DAVRequest("PROPPATCH", root: "D:propertyupdate", content: setting(name: name, color: color))
    }

    private static func asking(for names: [XMLName]) -> String {
        "<D:prop>\(names.map { element($0, "") }.joined())</D:prop>"
    }

    private static func setting(name: String, color: CalendarColor?) -> String {
        var properties = element(.displayName, name)
        if let color {
            properties += element(.color, color.description.uppercased() + "FF")
        }
        return "<D:set><D:prop>\(properties)</D:prop></D:set>"
    }

    private static func element(_ name: XMLName, _ text: String) -> String {
        let (prefix, declaration) =
            switch name.namespace {
            case XMLName.davNamespace: ("D", "")
            case XMLName.calDAVNamespace: ("C", "")
            default: ("X", " xmlns:X=\"\(name.namespace)\"")
            }

        let tag = "\(prefix):\(name.local)"
        guard !text.isEmpty else { return "<\(tag)\(declaration)/>" }
        return "<\(tag)\(declaration)>\(text.xmlEscaped)</\(tag)>"
    }
}

extension HTTPSession {
    func send(_ request: DAVRequest, to url: URL) async throws -> HTTPAnswer {
        var headers = ["Content-Type": "application/xml; charset=utf-8"]
        headers["Depth"] = request.depth.map(String.init)
        return try await send(request.method, url, headers: headers, body: Array(request.xml.utf8))
    }

    /// Throws `refused` or `badAnswer` unless the answer is a whole multistatus.
    func properties(_ names: [XMLName], of url: URL, depth: Int) async throws -> Multistatus {
        try Multistatus(try await send(.properties(names, depth: depth), to: url))
    }
}

/// The elements of WebDAV (RFC 4918), CalDAV (RFC 4791) and their extensions that are used.
extension XMLName {
    static let davNamespace = "DAV:"
    static let calDAVNamespace = "urn:ietf:params:xml:ns:caldav"

    static let multistatus = dav("multistatus")
    static let response = dav("response")
    static let href = dav("href")
    static let status = dav("status")
    static let propstat = dav("propstat")
    static let prop = dav("prop")
    static let error = dav("error")
    static let responseDescription = dav("responsedescription")
    static let sabreMessage = XMLName(namespace: "http://sabredav.org/ns", local: "message")

    static let resourceType = dav("resourcetype")
    static let collection = dav("collection")
    static let calendar = calDAV("calendar")

    static let subscribed = XMLName(namespace: "http://calendarserver.org/ns/", local: "subscribed")

    static let principal = dav("current-user-principal")
    static let owner = dav("owner")
    static let homeSet = calDAV("calendar-home-set")
    static let inboxURL = calDAV("schedule-inbox-URL")
    static let outboxURL = calDAV("schedule-outbox-URL")
    static let addressSet = calDAV("calendar-user-address-set")
    static let displayName = dav("displayname")
    static let color = XMLName(namespace: "http://apple.com/ns/ical/", local: "calendar-color")
    static let privileges = dav("current-user-privilege-set")
    static let privilege = dav("privilege")
    static let componentSet = calDAV("supported-calendar-component-set")
    static let defaultCalendar = calDAV("schedule-default-calendar-URL")
    static let syncToken = dav("sync-token")
    static let ctag = XMLName(namespace: "http://calendarserver.org/ns/", local: "getctag")
    static let etag = dav("getetag")
    static let calendarData = calDAV("calendar-data")

    static func dav(_ local: String) -> XMLName {
        XMLName(namespace: davNamespace, local: local)
    }

    static func calDAV(_ local: String) -> XMLName {
        XMLName(namespace: calDAVNamespace, local: local)
    }
}
