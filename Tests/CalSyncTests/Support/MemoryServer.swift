import CalSupport
import CalSync
import Foundation
import Synchronization

/// A CalDAV server in memory, with sync tokens and conditional writes.
final class MemoryServer: HTTPTransport {
    struct File {
        let text: String
        let version: Int

        var uid: Substring? { text.split(whereSeparator: \.isNewline).first { $0.hasPrefix("UID:") }?.dropFirst(4) }
    }

    struct Calendar {
        var name: String
        var color = "#336699"
        var isReadOnly = false
        var owner = "/home/"
        var files: [String: File] = [:]
        /// The names of the files that were written or deleted, in order. A token is a length of this.
        var log: [String] = []

        mutating func set(_ text: String?, as name: String) {
            log.append(name)
            files[name] = text.map { File(text: $0, version: log.count) }
        }
    }

    static let url = "https://calendar.example/home/"

    /// By the last part of their paths.
    let calendars: Mutex<[String: Calendar]> = Mutex(["work": Calendar(name: "Work")])

    /// The methods of the writes so far, with "quiet" after those that ask to tell nobody.
    let writes: Mutex<[String]> = Mutex([])

    /// The `Server` header, if it says that it schedules, for me@example.org.
    private let scheduler: String?

    init(schedulingAs scheduler: String? = nil) {
        self.scheduler = scheduler
    }

    /// The texts of a calendar, by `UID`.
    func texts(in calendar: String = "work") -> [String: String] {
        let files = calendars.withLock { $0[calendar]?.files } ?? [:]
        return Dictionary(files.values.map { (String($0.uid ?? ""), $0.text) }) { $0 + $1 }
    }

    /// Writes as another program would. `nil` deletes.
    func set(_ text: String?, uid: String, in calendar: String = "work") {
        calendars.withLock { calendars in
            let name = calendars[calendar]?.files.first { $0.value.uid == uid[...] }?.key
            calendars[calendar]?.set(text, as: name ?? "\(uid).ics")
        }
    }

    func replace(_ old: String, by new: String, uid: String) {
        set(texts()[uid]?.replacing(old, with: new), uid: uid)
    }

    func send(_ request: HTTPRequest) -> HTTPResponse {
        let parts = request.url.path.split(separator: "/").map(String.init)
        let body = String(utf8: request.body)

        if let scheduler, request.method == "PROPFIND", request.headers["Depth"] == "0" {
            return Self.principal(on: scheduler)
        }
        if parts.count > 2 {
            let isQuiet =
                body.replacing("\r\n ", with: "").contains("SCHEDULE-AGENT=CLIENT")
                || request.headers["Schedule-Reply"] == "F"
            writes.withLock { $0.append(request.method + (isQuiet ? " quiet" : "")) }
        }

        return calendars.withLock { calendars in
            if let target = request.headers["Destination"]?.split(separator: "/").suffix(2).map(String.init) {
                let text = calendars[parts[1]]?.files[parts[2]]?.text
                calendars[parts[1]]?.set(nil, as: parts[2])
                calendars[target[0]]?.set(text, as: target[1])
                return HTTPResponse(status: 201)
            }

            guard parts.count > 1 else { return Self.describe(calendars, withMembers: request.headers["Depth"] == "1") }
            guard var calendar = calendars[parts[1]] else { return HTTPResponse(status: 404) }
            defer { calendars[parts[1]] = calendar }

            if parts.count > 2 {
                return Self.write(request, to: parts[2], in: &calendar)
            }
            return Self.report(body, on: calendar, at: "/home/\(parts[1])/")
        }
    }

    private static func principal(on server: String) -> HTTPResponse {
        let hrefs = [
            ("current-user-principal", "/home/"), ("C:calendar-home-set", "/home/"), ("C:schedule-outbox-URL", "/out/"),
            ("C:calendar-user-address-set", "mailto:me@example.org"), ("C:schedule-inbox-URL", "/home/"),
            ("C:schedule-default-calendar-URL", "/home/work/"),
        ]
        let answer = found("/home/", hrefs.map { "<\($0)><href>\($1)</href></\($0)>" }.joined())
        let text = "<multistatus xmlns='DAV:' xmlns:C='urn:ietf:params:xml:ns:caldav'>\(answer)</multistatus>"
        return HTTPResponse(status: 207, headers: ["Server": server], body: Array(text.utf8))
    }

    private static func describe(_ calendars: [String: Calendar], withMembers: Bool) -> HTTPResponse {
        var responses = [
            found("/home/", "<resourcetype/><C:calendar-home-set><href>/home/</href></C:calendar-home-set>")
        ]
        for (path, calendar) in calendars where withMembers {
            let right = calendar.isReadOnly ? "read" : "all"
            let properties = """
                <resourcetype><collection/><C:calendar/></resourcetype><displayname>\(calendar.name)</displayname>
                <calendar-color xmlns="http://apple.com/ns/ical/">\(calendar.color)</calendar-color>
                <current-user-privilege-set><privilege><\(right)/></privilege></current-user-privilege-set>
                <sync-token>\(calendar.log.count)</sync-token><owner><href>\(calendar.owner)</href></owner>
                """
            responses.append(found("/home/\(path)/", properties))
        }
        return multistatus(responses)
    }

    private static func report(_ body: String, on calendar: Calendar, at path: String) -> HTTPResponse {
        let isDownload = body.contains("calendar-multiget")
        var names = Set(calendar.files.keys)
        if isDownload {
            names = Set(body.matches(of: /([^\/>]+)<\/D:href>/).map { String($0.1) })
        } else if let token = body.firstMatch(of: /sync-token>(\d+)</).flatMap({ Int($0.1) }) {
            names = Set(calendar.log.dropFirst(token))
        }

        let responses = names.sorted().map { name in
            guard let file = calendar.files[name] else {
                return "<response><href>\(path)\(name)</href><status>HTTP/1.1 404 Not Found</status></response>"
            }
            let text = isDownload ? "<C:calendar-data><![CDATA[\(file.text)]]></C:calendar-data>" : ""
            return found(path + name, "<getetag>\"\(file.version)\"</getetag>\(text)")
        }
        return multistatus(responses + ["<sync-token>\(calendar.log.count)</sync-token>"])
    }

    private static func write(_ request: HTTPRequest, to name: String, in calendar: inout Calendar) -> HTTPResponse {
        let etag = calendar.files[name].map { "\"\($0.version)\"" }
        let isConditional = request.headers["If-Match"] != nil || request.headers["If-None-Match"] == "*"
        guard isConditional else { return HTTPResponse(status: 428) }
        guard request.headers["If-Match"] == etag else { return HTTPResponse(status: 412) }

        guard request.method == "PUT" else {
            calendar.set(nil, as: name)
            return HTTPResponse(status: 204)
        }

        let new = File(text: String(utf8: request.body), version: 0)
        guard !calendar.files.contains(where: { $0.key != name && $0.value.uid == new.uid }) else {
            let reason = "<error xmlns='DAV:'><no-uid-conflict xmlns='urn:ietf:params:xml:ns:caldav'/></error>"
            return HTTPResponse(status: 409, body: Array(reason.utf8))
        }
        calendar.set(new.text, as: name)
        return HTTPResponse(status: 201, headers: ["ETag": "\"\(calendar.log.count)\""])
    }

    private static func found(_ path: String, _ properties: String) -> String {
        "<response><href>\(path)</href><propstat><prop>\(properties)</prop><status>HTTP/1.1 200 OK</status></propstat>"
            + "</response>"
    }

    private static func multistatus(_ content: [String]) -> HTTPResponse {
        let xml = "<multistatus xmlns='DAV:' xmlns:C='urn:ietf:params:xml:ns:caldav'>\(content.joined())</multistatus>"
        return HTTPResponse(status: 207, body: Array(xml.utf8))
    }
}

/// A transport made of a closure, for what goes wrong on the way.
struct Wire: HTTPTransport {
    static let failure = SyncError(.unreachable, "the line is down")

    let carry: @Sendable (HTTPRequest) async throws -> HTTPResponse

    func send(_ request: HTTPRequest) async throws -> HTTPResponse {
        try await carry(request)
    }
}
