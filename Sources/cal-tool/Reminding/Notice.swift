import CalKit
import CalSupport
import Foundation

/// A reminder in words. Each text is one short line without control characters.
struct Notice {
    /// The system refuses to start a program with a very long argument or variable.
    private static let longestText: Int = 2000

    let id: String
    let summary: String
    let location: String
    /// As in JSON: when the event starts, or the to-do is due.
    let start: String
    /// "09:30 (in 15m), Room 4".
    let details: String

    init(_ reminder: DueReminder, now: Date, zone: Zone, locale: CalendarLocale) {
        id = reminder.id
        summary = Self.tidied(reminder.summary)
        location = Self.tidied(reminder.location ?? "")

        var timing = reminder.occurrence.map { RowTiming($0, now: now, zone: zone, locale: locale) }
        var when = "to do"
        if let timing {
            when = "\(timing.dayAndTime) (\(timing.until))"
        } else if let toDo = reminder.toDo, let due = RowTiming(toDo, now: now, zone: zone, locale: locale) {
            timing = due
            when = "due \(due.dayAndTime) (\(due.until))"
        }

        start = timing?.timestamp ?? ""
        details = [when, location].filter { !$0.isEmpty }.joined(separator: ", ")
    }

    var line: String { "\(summary): \(details)  \(id)" }

    var variables: [String: String] {
        ["CAL_SUMMARY": summary, "CAL_START": start, "CAL_LOCATION": location, "CAL_ID": id]
    }

    /// A notification's title is plain text. Its body is markup, in which `notify-send` also reads backslashes.
    var notificationArguments: [String] {
        let escapes: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "\\\\"]
        let body = details.unicodeScalars.map { escapes[$0] ?? String($0) }.joined()

        var title = summary
        if title.trimmed.isEmpty {
            title = "Reminder"
        }
        return ["--app-name=cal-tool", "--", title, body]
    }

    private static func tidied(_ text: String) -> String {
        String(text.unicodeScalars.prefix(longestText)).printable
    }
}

extension JSON {
    init(_ reminder: DueReminder, in zone: Zone) {
        self = [
            "at": .string(zone.timestamp(for: reminder.date)),
            "id": .string(reminder.id),
            "summary": .string(reminder.summary),
        ]
    }
}
