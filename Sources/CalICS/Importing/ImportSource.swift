import CalDates
import CalEvents
import CalSupport
import Foundation

/// One `VCALENDAR`, and what its components need from it.
final class ImportSource: Sendable {
    let text: TextFile
    let vCalendar: Outline.VCalendar
    let reader: ComponentReader
    /// The position of its file among the inputs.
    let file: Int
    let isMessage: Bool
    /// A hash of everything outside a component that its meaning depends on.
    let context: StableHash
    /// Gives the `VTIMEZONE` for a `TZID`: its own, or else another of its file.
    let definition: @Sendable (String) -> [UInt8]?

    var isInvitation: Bool { vCalendar.method == "REQUEST" }

    init(_ vCalendar: Outline.VCalendar, in file: ImportFile, resolver: ZoneResolver, now: Date?) {
        self.vCalendar = vCalendar
        self.file = file.position
        text = file.text
        isMessage = vCalendar.isMessage

        let floatingZone = vCalendar.text("X-WR-TIMEZONE")
        definition = { [zones = file.zones] name in vCalendar.zones[name] ?? zones[name] }
        let scope = resolver.scope(floatingIn: floatingZone, definition: definition)
        reader = ComponentReader(scope: scope, role: vCalendar.role, now: now)

        var hash = file.zonesHash
        hash.add(zones: vCalendar.zones)
        hash.add("\(vCalendar.role.rawValue) \(floatingZone ?? "")")
        context = hash
    }
}

/// One of the inputs, with the `VTIMEZONE`s of all its `VCALENDAR`s. Each of those may use another's.
struct ImportFile: Sendable {
    let text: TextFile
    let position: Int
    private(set) var zones: [String: [UInt8]] = [:]
    private(set) var zonesHash = StableHash()

    init(_ outline: Outline, at position: Int) {
        text = outline.file
        self.position = position
        for vCalendar in outline.calendars {
            zones.merge(vCalendar.zones) { first, _ in first }
        }
        zonesHash.add(zones: zones)
    }
}

extension StableHash {
    fileprivate mutating func add(zones: [String: [UInt8]]) {
        for (_, text) in zones.sorted(by: { $0.key < $1.key }) {
            add(text)
        }
    }
}

/// A message that only asks for something: `COUNTER`, `DECLINECOUNTER` or `REFRESH`. It changes no calendar.
enum Proposal: String {
    case counter = "COUNTER"
    case declineCounter = "DECLINECOUNTER"
    case refresh = "REFRESH"

    /// Says what one of its components asks.
    func description(of component: Component) -> String {
        let title = (component["SUMMARY"] ?? component["UID"])?.text.quoted ?? "an event"
        let attendee = component["ATTENDEE"].map { Participant(address: $0.value).email } ?? "an attendee"

        var request: String
        switch self {
        case .counter: request = "\(attendee) proposes \(proposedTime(in: component)) for \(title)"
        case .declineCounter: request = "the organizer declines the change that was proposed for \(title)"
        case .refresh: request = "\(attendee) asks for the latest version of \(title)"
        }
        if let comment = component["COMMENT"] {
            request += ", saying \(comment.text.quoted)"
        }
        return "\(request) (METHOD:\(rawValue)); nothing was changed"
    }

    private func proposedTime(in component: Component) -> String {
        guard let line = component["DTSTART"] ?? component["DUE"], let time = EventTime(written: line.value) else {
            return "a change"
        }
        guard !time.isAllDay else { return time.wallTime.day.description }

        let zone = time.zone?.identifier ?? line.zoneName ?? "local time"
        return "\(time.wallTime.day) \(time.wallTime.hourAndMinute) (\(zone))"
    }
}
