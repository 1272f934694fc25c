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
