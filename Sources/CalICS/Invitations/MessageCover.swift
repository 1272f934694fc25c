import CalDates
import CalEvents
import CalSupport
import Foundation

/// What a mail says about the message that it carries, for those whose program does not show that.
struct MessageCover: Hashable, Sendable {
    enum Purpose: Hashable {
        case request, cancellation, answer

        var method: String {
            switch self {
            case .request: "REQUEST"
            case .cancellation: "CANCEL"
            case .answer: "REPLY"
            }
        }
    }

    private static let widestTitle: Int = 200

    let purpose: Purpose
    let event: Event
    let sender: Participant
    let recipients: [Participant]
    let date: Date

    init(_ purpose: Purpose, about event: Event, from sender: Participant, to recipients: [Participant], at date: Date)
    {
        self.purpose = purpose
        self.event = event
        self.sender = sender
        self.recipients = recipients
        self.date = date
    }

    var subject: String {
        "\(wording.label): \(event.summary.printable.truncated(toColumns: Self.widestTitle))"
    }

    func body(in zone: Zone) -> String {
        var what = "\"\(event.summary.printable)\""
        if event.recurrenceID != nil {
            what = "one occurrence of " + what
        }

        var lines = [
            "\((sender.name ?? sender.email).printable) \(wording.verb) \(what).", "", "When: " + when(in: zone),
        ]
        lines += event.rules.map { "Repeats: " + event.phrase(of: $0, for: zone) }
        if let location = event.location {
            lines.append("Where: " + location.printable)
        }

        guard purpose == .request else { return lines.joined(separator: "\n") }
        if let url = event.url {
            lines.append("Link: " + url.printable)
        }
        if let notes = event.notes {
            let paragraphs = notes.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
            lines += [""] + paragraphs.map { String($0).printable }
        }
        return lines.joined(separator: "\n")
    }

    private var wording: (label: String, verb: String) {
        switch (purpose, sender.answer) {
        case (.request, _): ("Invitation", "invites you to")
        case (.cancellation, _): ("Cancelled", "has cancelled")
        case (.answer, .accepted): ("Accepted", "has accepted")
        case (.answer, .declined): ("Declined", "has declined")
        case (.answer, .tentative): ("Tentative", "may come to")
        case (.answer, .delegated): ("Delegated", "sends someone else to")
        case (.answer, .needsAction): ("Undecided", "has not decided on")
        }
    }

    /// The reader may be anywhere, so a time comes with its zone.
    private func when(in zone: Zone) -> String {
        let clock = event.start.zone ?? zone
        guard let occurrence = EventSeries(nil, overrides: [event]).nominalOccurrence(in: clock) else { return "" }

        let english = CalendarLocale.posix
        guard !occurrence.isAllDay else {
            let days = Set([occurrence.days.lowerBound, occurrence.days.upperBound]).sorted()
            return days.map { english.title(of: $0) }.joined(separator: " to ")
        }

        let start = clock.wallTime(at: occurrence.start)
        let end = clock.wallTime(at: occurrence.end)
        var text = "\(english.title(of: start.day)), \(english.clockTime(start))"
        if end.day != start.day {
            text += " to \(english.title(of: end.day)), \(english.clockTime(end))"
        } else if end != start {
            text += "-" + english.clockTime(end)
        }

        guard event.start.zone != nil else { return text }
        return "\(text) (\(clock.identifier.printable))"
    }
}
