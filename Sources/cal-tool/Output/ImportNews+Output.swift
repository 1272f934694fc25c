import CalKit
import CalSupport

extension Context {
    /// `Moved: "Review" from Tuesday 2 September 2014, 09:00-10:00 to …`.
    func sentence(about news: ImportNews) throws -> String {
        var subject = news.summary.quoted
        if news.event?.recurrenceID != nil {
            subject = "one occurrence of " + subject
        }

        switch news.kind {
        case .arrived:
            let organizer = news.event?.organizer.map { ", from \($0.name ?? $0.email)" } ?? ""
            return try "New: \(subject)\(time(of: news.event, after: " on "))\(organizer)."
        case .moved:
            return try
                "Moved: \(subject)\(time(of: news.earlierEvent, after: " from "))\(time(of: news.event, after: " to "))."
        case .changed:
            return try "Changed: \(subject)\(time(of: news.event, after: " on "))."
        case .cancelled:
            // The cancellation of an unknown event has a start only for form's sake.
            return try "Cancelled: \(subject)\(time(of: news.earlierEvent, after: " on "))."
        case .answered:
            let answer = news.attendee.map { " by \($0.name ?? $0.email): \($0.answer.rawValue)" } ?? ""
            return "Answered: \(subject)\(answer)."
        }
    }

    private func time(of event: Event?, after preposition: String) throws -> String {
        guard let occurrence = try event?.alone(in: zone) else { return "" }
        return try preposition + when(occurrence)
    }
}

extension JSON {
    init(_ news: ImportNews, in zone: Zone) {
        func start(of event: Event?) -> JSON {
            guard let start = event?.start else { return .null }
            guard !start.isAllDay else { return .string(start.wallTime.day.description) }
            return .string(zone.timestamp(for: start.date(for: zone)))
        }

        self = [
            "kind": .string(news.kind.rawValue),
            "uid": .string(news.uid),
            "calendar": .string(news.calendar),
            "summary": .string(news.summary),
            "start": start(of: news.event),
            "earlierStart": start(of: news.earlierEvent),
            "attendee": .optional(news.attendee?.email),
            "answer": .optional(news.attendee?.answer.rawValue),
        ]
    }
}

extension Event {
    /// Its own start and end as an occurrence, even if it is cancelled.
    fileprivate func alone(in zone: Zone) -> Occurrence? {
        EventSeries(nil, overrides: [self]).nominalOccurrence(in: zone)
    }
}
