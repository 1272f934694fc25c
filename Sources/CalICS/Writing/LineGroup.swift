import CalDates
import CalEvents
import CalSupport
import Foundation

/// The lines that stand for one member of an event. They are compared and replaced together.
///
/// The cases are in the order of a new event's lines.
enum LineGroup: CaseIterable {
    case uid, stamp, recurrenceID, start, end
    case rules, extraDates, excludedDates, exclusionRules
    case summary, location, notes, url, categories, status, transparency
    case organizer, attendees, sequence, created, lastModified
    /// All properties that no other group owns.
    case otherProperties

    private static let modelledNames: Set<String> = Set(allCases.flatMap(\.names))

    /// Whether its lines hold times, which may take their zone from the start.
    var hasTimes: Bool { names.contains(where: ContentLine.timeNames.contains) }

    func owns(_ line: ContentLine) -> Bool {
        guard self != .otherProperties else { return !Self.modelledNames.contains(line.name) }
        return names.contains(line.name)
    }

    /// The lines that would be written for this member of a new event, with one value in each.
    func lines(of event: Event) -> [ContentLine] {
        switch self {
        case .uid: [ContentLine("UID", text: event.uid)]
        case .stamp: line(for: event.stamp) { ContentLine("DTSTAMP", date: $0) }
        case .recurrenceID: line(for: event.recurrenceID, ContentLine.init(recurrenceID:))
        case .start: [ContentLine("DTSTART", time: event.start)]
        case .end: line(for: event.end, ContentLine.init(end:))
        case .rules: event.rules.map { ContentLine("RRULE", rule: $0) }
        case .extraDates: event.extraDates.map(ContentLine.init(extraDate:))
        case .excludedDates: event.excludedDates.map { ContentLine("EXDATE", time: $0) }
        case .exclusionRules: event.exclusionRules.map { ContentLine("EXRULE", rule: $0) }
        case .summary: [ContentLine("SUMMARY", text: event.summary)]
        case .location: line(for: event.location) { ContentLine("LOCATION", text: $0) }
        case .notes: line(for: event.notes) { ContentLine("DESCRIPTION", text: $0) }
        case .url: line(for: event.url) { ContentLine("URL", uri: $0) }
        case .categories: event.categories.map { ContentLine("CATEGORIES", text: $0) }
        case .status: line(for: event.status, ContentLine.init(status:))
        case .transparency: line(for: event.transparency, ContentLine.init(transparency:))
        case .organizer: line(for: event.organizer) { ContentLine("ORGANIZER", participant: $0) }
        case .attendees: event.attendees.map { ContentLine("ATTENDEE", participant: $0) }
        case .sequence: [ContentLine("SEQUENCE", integer: event.sequence)]
        case .created: line(for: event.created) { ContentLine("CREATED", date: $0) }
        case .lastModified: line(for: event.lastModified) { ContentLine("LAST-MODIFIED", date: $0) }
        // A property that has a member cannot be slipped in among the others.
        case .otherProperties: event.otherProperties.map(ContentLine.init(property:)).filter(owns)
        }
    }

    private var names: [String] {
        switch self {
        case .uid: ["UID"]
        case .stamp: ["DTSTAMP"]
        case .recurrenceID: ["RECURRENCE-ID"]
        case .start: ["DTSTART"]
        case .end: ["DTEND", "DURATION"]
        case .rules: ["RRULE"]
        case .extraDates: ["RDATE"]
        case .excludedDates: ["EXDATE"]
        case .exclusionRules: ["EXRULE"]
        case .summary: ["SUMMARY"]
        case .location: ["LOCATION"]
        case .notes: ["DESCRIPTION"]
        case .url: ["URL"]
        case .categories: ["CATEGORIES"]
        case .status: ["STATUS"]
        case .transparency: ["TRANSP"]
        case .organizer: ["ORGANIZER"]
        case .attendees: ["ATTENDEE"]
        case .sequence: ["SEQUENCE"]
        case .created: ["CREATED"]
        case .lastModified: ["LAST-MODIFIED"]
        case .otherProperties: []
        }
    }

    /// One line for a member that is set, and none otherwise.
    private func line<Member>(for member: Member?, _ build: (Member) -> ContentLine) -> [ContentLine] {
        guard let member else { return [] }
        return [build(member)]
    }
}

extension ContentLine {
    fileprivate init(end: EventEnd) {
        switch end {
        case .time(let time): self.init("DTEND", time: time)
        case .duration(let length): self.init("DURATION", duration: length)
        }
    }

    fileprivate init(property: EventProperty) {
        self.init(property)
    }
}
