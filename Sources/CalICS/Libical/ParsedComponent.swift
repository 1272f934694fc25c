import CalDates
import CalEvents
import Foundation

/// What libical made of the lines of one component, as plain values. Times are not yet placed in their zones.
struct ParsedComponent: Equatable {
    /// One for each value of each line that the model reads, in the order of the lines.
    var properties: [ParsedProperty] = []
    /// The indices of the other lines.
    var unreadLines: [Int] = []

    /// The first property of that kind.
    subscript(kind: PropertyKind) -> ParsedProperty? {
        guard let index = properties.indices.first(where: { properties[$0].kind == kind }) else { return nil }
        return properties[index]
    }
}

/// One value of a line, with the parameters that the model reads.
struct ParsedProperty: Equatable {
    enum Value: Equatable {
        case text(String)
        case integer(Int)
        case time(EventTime)
        case duration(EventDuration)
        case status(Event.Status)
        /// A status that only a to-do can have.
        case toDoStatus(ToDo.Status)
        case transparency(Event.Transparency)
        case participant(Participant)
        indirect case period(start: EventTime, end: EventEnd)
        indirect case rule(RecurrenceRule)
        case unreadableRule(reason: String)
        /// A value as it was written.
        case unreadable(String)
    }

    let kind: PropertyKind
    var lineNumber: Int
    var value: Value
    /// The `TZID`.
    var zoneName: String?
    /// `RANGE=THISANDFUTURE`.
    var includesFuture: Bool = false
    /// `RELATED=END`.
    var isFromEnd: Bool = false
}

extension ParsedProperty {
    var text: String? {
        guard case .text(let text) = value else { return nil }
        return text
    }

    var integer: Int? {
        guard case .integer(let number) = value else { return nil }
        return number
    }

    var duration: EventDuration? {
        guard case .duration(let length) = value else { return nil }
        return length
    }

    /// The date or time as it is written, without its `TZID`.
    var time: EventTime? {
        guard case .time(let time) = value else { return nil }
        return time
    }

    /// The time as one of record, which is in UTC whether or not it says so.
    var date: Date? { time?.date(for: .utc) }
}
