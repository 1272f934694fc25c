import CalDates
import CalEvents
import CalSupport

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
        guard let line = component["DTSTART"] ?? component["DUE"], let time = Libical.time(line.value) else {
            return "a change"
        }
        guard !time.isAllDay else { return time.wallTime.day.description }

        let zone = time.zone?.identifier ?? line.zoneName ?? "local time"
        return "\(time.wallTime.day) \(time.wallTime.hourAndMinute) (\(zone))"
    }
}
