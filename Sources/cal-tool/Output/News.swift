import CalKit
import CalSupport

// What an import or a sync has brought, in words and as JSON.

extension Context {
    static let maxNewsShown = 20

    func say(news: [ImportNews]) throws {
        for news in news.prefix(Self.maxNewsShown) {
            try console.say(sentence(about: news, in: self))
        }
        if news.count > Self.maxNewsShown {
            try console.say("And \((news.count - Self.maxNewsShown).grouped) more; --json lists all.")
        }
    }
}

extension ImportNews {
    func json(in zone: Zone) -> [String: String?] {
        [
            "kind": kind.rawValue,
            "uid": uid,
            "calendar": calendar,
            "summary": summary,
            "start": event?.start.timestamp(in: zone),
            "earlierStart": earlierEvent?.start.timestamp(in: zone),
            "attendee": attendee?.email,
            "answer": attendee?.answer.rawValue,
        ]
    }
}

/// `Moved: "Review" from Tuesday 2 September 2014, 09:00-10:00 to …`.
func sentence(about news: ImportNews, in context: Context) throws -> String {
    let subject = (news.event?.recurrenceID == nil ? "" : "one occurrence of ") + news.summary.quoted

    /// The event's own start and end, even if it is cancelled.
    func time(_ preposition: String, _ event: Event?) throws -> String {
        guard let event, let occurrence = try EventSeries(nil, overrides: [event]).nominalOccurrence(in: context.zone)
        else { return "" }
        return try " \(preposition) \(context.when(occurrence))"
    }

    switch news.kind {
    case .arrived:
        let organizer = news.event?.organizer.map { ", from \($0.name ?? $0.email)" } ?? ""
        return try "New: \(subject)\(time("on", news.event))\(organizer)."
    case .moved:
        return try "Moved: \(subject)\(time("from", news.earlierEvent))\(time("to", news.event))."
    case .changed:
        return try "Changed: \(subject)\(time("on", news.event))."
    case .cancelled:
        // The cancellation of an unknown event has a start only for form's sake.
        return try "Cancelled: \(subject)\(time("on", news.earlierEvent))."
    case .answered:
        guard let guest = news.attendee else { return "Answered: \(subject)." }

        let isNew = news.earlierEvent?.attendees.contains { $0.addressKey == guest.addressKey } == false
        let who = isNew ? "\(guest.email), who was not invited and has been added" : guest.name ?? guest.email
        let comment = guest.comment.map { ", saying \"\($0)\"" } ?? ""
        return "Answered: \(subject) by \(who): \(guest.answer.rawValue)\(comment)."
    }
}
