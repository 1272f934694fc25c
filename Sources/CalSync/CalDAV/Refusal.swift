import CalSupport

/// Why a server has said no.
struct Refusal: Sendable {
    private static let uidConflict = "no-uid-conflict"
    private static let maxReasons = 8
    /// An error's body is short. A longer one is not read.
    private static let maxBodySize = 1 << 20

    /// The cause and the remedy for the preconditions of WebDAV and CalDAV.
    private static let wordings: [String: String] = [
        "need-privileges": "you lack the permission; ask the calendar's owner",
        "quota-not-exceeded": "the account is full; free some space",
        "sufficient-disk-space": "its disk is full; tell its administrator",
        "valid-calendar-data": "it finds the item invalid; edit or delete it",
        "valid-calendar-object-resource": "the item breaks its rules for calendars; edit or delete it",
        "supported-calendar-data": "it does not take this kind of data; use another calendar",
        "supported-calendar-component": "the calendar does not take this kind of item; use another calendar",
        "max-resource-size": "the item is too large; shorten it, or remove attachments",
        "max-instances": "the series has too many occurrences; give it an earlier end",
        "max-attendees-per-instance": "the event has too many attendees; remove some",
        "min-date-time": "the item is too far in the past; change its dates",
        "max-date-time": "the item is too far in the future; change its dates",
        "allowed-attendee-scheduling-object-change": "only the organizer may make this change; undo it",
        "unique-scheduling-object-resource": "another of its calendars has this invitation; delete one of the two",
        "calendar-collection-location-ok": "no calendar can be made there; make it with the service's own tools",
        uidConflict: "another item there has the same UID; delete one of the two",
    ]

    let host: String
    let status: Int
    private let reasons: [XMLTree]

    /// For a 207, this is the failure inside.
    init(_ answer: HTTPAnswer) {
        host = answer.url.hostName

        var children: [XMLTree] = []
        let root = try? XMLReader.read(answer.body.count <= Self.maxBodySize ? answer.body : []) { children.append($0) }
        if root == nil {
            children = []
        }

        let resources = children.filter { $0.name == .response }.flatMap(DAVResource.all)
        if let failed = resources.first(where: { $0.hasFailed || $0.propertyFailure != nil }) {
            status = answer.status == 207 ? failed.failureStatus : answer.status
            reasons = failed.reasons
        } else {
            status = answer.status
            let inside = root == .error ? children : children.filter { $0.name == .error }.flatMap(\.children)
            reasons = Array(inside.prefix(Self.maxReasons))
        }
    }

    init(_ resource: DAVResource, host: String) {
        self.host = host
        status = resource.failureStatus
        reasons = resource.reasons
    }

    var isGone: Bool { status == 404 || status == 410 }

    /// Nextcloud says it only in words.
    var isUIDConflict: Bool {
        !isUIDInTrash && (condition == Self.uidConflict || remark?.lowercased().contains("uid already exists") == true)
    }

    private var isUIDInTrash: Bool { remark?.lowercased().contains("deleted calendar object with uid") == true }

    /// The known precondition that it names. Servers differ on the namespaces.
    var condition: String? {
        reasons.map(\.name.local).first { Self.wordings[$0] != nil }
    }

    var message: String {
        var details = "HTTP \(status)"
        if let remark {
            details += ", \(remark.quoted.printable)"
        }
        let wording =
            isUIDInTrash ? "empty the server's trash bin, or restore it there" : condition.flatMap { Self.wordings[$0] }
        return "\(host) refuses (\(details)): \(wording ?? wordingOfStatus)"
    }

    /// The server's own words.
    private var remark: String? {
        let remarks = reasons.filter { $0.name == .sabreMessage || $0.name == .responseDescription }
        return remarks.map(\.text).first { !$0.isEmpty }
    }

    private var wordingOfStatus: String {
        switch status {
        case 400, 415, 422: "it does not accept what was sent; check the item, or the server's log"
        case 403: "it is not permitted; check the account's rights"
        case 404, 410: "it has no such calendar or item; check the address"
        case 405, 501: "it does not offer this; check the address"
        case 413: "the request is too large; shorten the item, or remove attachments"
        case 423: "the item is locked; try again later"
        case 507: "it has no room; free some space there"
        case 500: "it has a fault; try again later, and if that lasts for one item, edit its dates or its rule"
        case 501...: "it has a fault; try again later"
        default: "it gives no reason; see the server's log"
        }
    }
}

extension DAVResource {
    fileprivate var failureStatus: Int {
        guard hasFailed, let status else { return propertyFailure ?? 404 }
        return status
    }
}
