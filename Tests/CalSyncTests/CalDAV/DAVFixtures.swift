import Foundation

@testable import CalSync

/// The pieces of a server's answers.
enum DAV {
    static let namespaces = """
        xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav" xmlns:A="http://apple.com/ns/ical/" \
        xmlns:S="http://calendarserver.org/ns/"
        """
    static let calendarType = "<resourcetype><collection/><C:calendar/></resourcetype>"
    static let folderType = "<resourcetype><collection/></resourcetype>"
    static let work = RemoteCalendar(
        href: Href(dav: "https://dav.example.org/me/work/"), name: "Work", syncToken: "token:now")

    static func found(_ href: String, _ properties: String) -> String {
        """
        <response><href>\(href)</href>
        <propstat><prop><getetag>"no"</getetag><displayname>No</displayname></prop><status>HTTP/1.1 404 No</status></propstat>
        <propstat><prop>\(properties)</prop><status>HTTP/1.1 200 OK</status></propstat></response>
        """
    }

    static func item(_ name: String, etag: String = "1", text: String? = nil) -> String {
        let data = text.map { "<C:calendar-data>\($0)</C:calendar-data>" } ?? ""
        return found("/me/work/\(name)", "<getetag>\(etag)</getetag>\(data)")
    }

    static func status(_ href: String, _ status: Int, condition: String = "") -> String {
        "<response><href>\(href)</href><status>HTTP/1.1 \(status) X</status><error>\(condition)</error></response>"
    }

    static func token(_ token: String) -> String {
        "<sync-token>\(token)</sync-token>"
    }

    static func href(_ name: String) -> Href {
        Href(dav: "/me/work/\(name)")
    }
}

extension HTTPResponse {
    static func multistatus(_ parts: String...) -> HTTPResponse {
        reply(207, "<multistatus \(DAV.namespaces)>\(parts.joined())</multistatus>")
    }

    static func error(_ status: Int, _ condition: String) -> HTTPResponse {
        reply(status, "<error \(DAV.namespaces)>\(condition)</error>")
    }
}

extension ScriptedTransport {
    /// An account whose home is `/me/`, or else one calendar.
    func account(calendar: String? = nil) throws -> CalDAVAccount {
        var places = CalDAVPlaces(homes: [try URL(web: "https://dav.example.org/me/")])
        if let calendar {
            places = CalDAVPlaces(calendar: try URL(web: calendar))
        }
        return CalDAVAccount(places: places, session: try session())
    }
}
