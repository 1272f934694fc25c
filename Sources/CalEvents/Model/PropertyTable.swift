import CalSupport
import Foundation

/// Which iCalendar property stands for which member of an ``Event`` or a ``ToDo``.
///
/// The .ics reader and writer, the `Codable` forms and a store's records all work from this table. To model another
/// property, declare its member and add a row.
package enum PropertyTable {
    /// In the order of a new component's lines. A to-do has its title before its times, and an event after them.
    fileprivate static let rows = [
        Row("UID", key: "uid", event: .uid(\.uid)),
        Row("DTSTAMP", key: "stamp", event: .date(\.stamp)),
        Row("RECURRENCE-ID", key: "recurrenceID", event: .recurrenceID(\.recurrenceID)),
        Row("SUMMARY", key: "summary", toDo: .title(\.summary)),

        Row("DTSTART", key: "start", event: .start(\.start), toDo: .time(\.start)),
        Row("DTEND", "DURATION", key: "end", event: .end(\.end)),
        Row("DUE", "DURATION", key: "due", toDo: .time(\.due)),
        Row("RRULE", key: "rules", event: .rules(\.rules), toDo: .rules(\.rules)),
        Row("RDATE", key: "extraDates", event: .extraDates(\.extraDates), toDo: .times(\.extraDates)),
        Row("EXDATE", key: "excludedDates", event: .times(\.excludedDates), toDo: .times(\.excludedDates)),
        Row("EXRULE", key: "exclusionRules", event: .rules(\.exclusionRules), toDo: .rules(\.exclusionRules)),

        Row("SUMMARY", key: "summary", event: .title(\.summary)),
        Row("LOCATION", key: "location", event: .text(\.location), toDo: .text(\.location)),
        Row("DESCRIPTION", key: "notes", event: .text(\.notes), toDo: .text(\.notes)),
        Row("URL", key: "url", event: .uri(\.url), toDo: .uri(\.url)),
        Row("CATEGORIES", key: "categories", event: .texts(\.categories), toDo: .texts(\.categories)),

        Row("PRIORITY", key: "priority", toDo: .integer(\.priority, in: ToDo.priorities)),
        Row("STATUS", key: "status", event: .keyword(\.status.keyword), toDo: .keyword(\.status.keyword)),
        Row("COMPLETED", key: "completed", toDo: .date(\.completed)),
        Row("PERCENT-COMPLETE", key: "percentComplete", toDo: .integer(\.percentComplete, in: 0...100)),
        Row("TRANSP", key: "transparency", event: .keyword(\.transparency.keyword)),
        Row("ORGANIZER", key: "organizer", event: .participant(\.organizer)),
        Row("ATTENDEE", key: "attendees", event: .participants(\.attendees)),

        Row("SEQUENCE", key: "sequence", event: .sequence(\.sequence)),
        Row("CREATED", key: "created", event: .date(\.created)),
        Row("LAST-MODIFIED", key: "lastModified", event: .date(\.lastModified)),
        // This row must stay the last.
        Row(key: "otherProperties", event: .others(\.otherProperties)),
    ]

    /// Changes when a row is added, removed or moved, so that stores rebuild their records.
    package static var checksum: String {
        var hash = StableHash()
        for name in Event.properties.flatMap(\.names) + ToDo.properties.flatMap(\.names) {
            hash.add(name)
        }
        return hash.code(length: 8)
    }
}

private struct Row {
    let event: ModelProperty<Event>?
    let toDo: ModelProperty<ToDo>?

    init(_ names: String..., key: String, event: Member<Event>? = nil, toDo: Member<ToDo>? = nil) {
        self.event = event.map { ModelProperty(names: names, key: key, member: $0) }
        self.toDo = toDo.map { ModelProperty(names: names, key: key, member: $0) }
    }
}

/// One row of the ``PropertyTable``, for events or for to-dos.
package struct ModelProperty<Model>: Sendable {
    /// The iCalendar name, followed by any other that can give the same member.
    package let names: [String]
    /// The member's key in the `Codable` form.
    package let key: String
    package let member: Member<Model>
}

/// A member of an event or a to-do, by the type of its value.
///
/// Where a member holds one value and a component has several, the first readable one counts.
package enum Member<Model>: Sendable {
    package typealias Path<Value> = WritableKeyPath<Model, Value> & Sendable

    case text(Path<String?>)
    case texts(Path<[String]>)
    case uri(Path<String?>)
    /// The raw value of an enum, which iCalendar writes in upper case.
    case keyword(Path<String?>)
    /// A number. The reader ignores one that is out of range.
    case integer(Path<Int?>, in: ClosedRange<Int>)
    /// A timestamp in UTC.
    case date(Path<Date?>)
    case time(Path<EventTime?>)
    case times(Path<[EventTime]>)
    case rules(Path<[RecurrenceRule]>)
    case participant(Path<Participant?>)
    case participants(Path<[Participant]>)

    /// Known before the component is read, since it may have been made up.
    case uid(Path<String>)
    /// A text that is written even if it is empty.
    case title(Path<String>)
    /// A number of which the last counts.
    case sequence(Path<Int>)
    /// A time that must be there.
    case start(Path<EventTime>)
    case end(Path<EventEnd?>)
    case recurrenceID(Path<Event.RecurrenceID?>)
    case extraDates(Path<[Event.ExtraDate]>)
    /// All properties that no other row names.
    case others(Path<[EventProperty]>)
}

/// What events and to-dos have in common.
package protocol ComponentModel: Sendable {
    /// `VEVENT` or `VTODO`.
    static var componentName: String { get }
    /// Its rows of the ``PropertyTable``.
    static var properties: [ModelProperty<Self>] { get }
    static var propertiesByName: [String: ModelProperty<Self>] { get }

    var alarms: [Alarm] { get set }
}

extension Event: ComponentModel {
    package static let componentName = "VEVENT"
    package static let properties = PropertyTable.rows.compactMap(\.event)
    package static let propertiesByName = byName(properties)
}

extension ToDo: ComponentModel {
    package static let componentName = "VTODO"
    package static let properties = PropertyTable.rows.compactMap(\.toDo)
    package static let propertiesByName = byName(properties)
}

private func byName<Model>(_ properties: [ModelProperty<Model>]) -> [String: ModelProperty<Model>] {
    Dictionary(uniqueKeysWithValues: properties.flatMap { property in property.names.map { ($0, property) } })
}

extension Optional where Wrapped: RawRepresentable<String> {
    /// The raw value. Setting an unknown word gives `nil`.
    fileprivate var keyword: String? {
        get { self?.rawValue }
        set { self = newValue.flatMap(Wrapped.init(rawValue:)) }
    }
}
