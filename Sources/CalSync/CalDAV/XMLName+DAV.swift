/// The elements of WebDAV (RFC 4918), CalDAV (RFC 4791) and their extensions that are used.
extension XMLName {
    static let davNamespace: String = "DAV:"
    static let calDAVNamespace: String = "urn:ietf:params:xml:ns:caldav"

    static let multistatus: XMLName = dav("multistatus")
    static let response: XMLName = dav("response")
    static let href: XMLName = dav("href")
    static let status: XMLName = dav("status")
    static let propstat: XMLName = dav("propstat")
    static let prop: XMLName = dav("prop")
    static let error: XMLName = dav("error")
    static let responseDescription: XMLName = dav("responsedescription")
    static let sabreMessage: XMLName = XMLName(namespace: "http://sabredav.org/ns", local: "message")

    static let resourceType: XMLName = dav("resourcetype")
    static let collection: XMLName = dav("collection")
    static let calendar: XMLName = calDAV("calendar")
    static let inbox: XMLName = calDAV("schedule-inbox")
    static let outbox: XMLName = calDAV("schedule-outbox")

    static let principal: XMLName = dav("current-user-principal")
    static let homeSet: XMLName = calDAV("calendar-home-set")
    static let displayName: XMLName = dav("displayname")
    static let color: XMLName = XMLName(namespace: "http://apple.com/ns/ical/", local: "calendar-color")
    static let privileges: XMLName = dav("current-user-privilege-set")
    static let privilege: XMLName = dav("privilege")
    static let syncToken: XMLName = dav("sync-token")
    static let ctag: XMLName = XMLName(namespace: "http://calendarserver.org/ns/", local: "getctag")
    static let etag: XMLName = dav("getetag")
    static let calendarData: XMLName = calDAV("calendar-data")

    static func dav(_ local: String) -> XMLName {
        XMLName(namespace: davNamespace, local: local)
    }

    static func calDAV(_ local: String) -> XMLName {
        XMLName(namespace: calDAVNamespace, local: local)
    }
}
