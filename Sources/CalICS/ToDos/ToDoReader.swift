import CalDates
import CalEvents
import CalSupport
import Foundation

/// Fills a to-do's members from what libical makes of a `VTODO`.
///
/// Of a property that may stand only once, the first that is readable counts.
struct ToDoReader {
    let component: Component
    private let uid: String
    private let times: TimeReader

    /// The text's warnings were given when it first came in.
    init(_ source: SourceText, uid: String) {
        var repeatedWarnings = WarningLog(file: "")
        self.uid = uid
        component = Component(understanding: source.bytes)
        times = TimeReader(component, scope: ZoneScope(source.usage), log: &repeatedWarnings)
    }

    var toDo: ToDo {
        var toDo = toDo(of: component.properties)
        toDo.alarms = component.children.filter { $0.name == "VALARM" }.compactMap { Alarm($0) }
        toDo.dismissed = component.properties.first { $0.name == "X-MOZ-LASTACK" }.flatMap { Date(utcStamp: $0.value) }
        if let first = toDo.start ?? toDo.due {
            toDo.rules = toDo.rules.map { YearlyDayOfMonth.completed($0, from: first.wallTime.day) }
        }
        return toDo
    }

    /// What some lines say, in the setting of this component.
    func toDo(of lines: [ContentLine]) -> ToDo {
        var toDo = ToDo("", uid: uid)
        var times = times
        var summary: String?
        var length: EventDuration?

        for property in ComponentParser.parse(lines, as: .toDo).properties {
            switch property.kind {
            case .summary: summary = summary ?? property.text
            case .description: toDo.notes = toDo.notes ?? property.text
            case .location: toDo.location = toDo.location ?? property.text
            case .url: toDo.url = toDo.url ?? property.text
            case .categories: toDo.categories.append(property.text ?? "")
            case .priority: toDo.priority = toDo.priority ?? property.integer(in: ToDo.priorities)
            case .status: toDo.status = toDo.status ?? property.toDoStatus
            case .completed: toDo.completed = toDo.completed ?? property.date
            case .percentComplete: toDo.percentComplete = toDo.percentComplete ?? property.integer(in: 0...100)
            case .start: toDo.start = toDo.start ?? times.time(of: property)
            case .due: toDo.due = toDo.due ?? times.time(of: property)
            case .duration: length = length ?? property.duration
            case .rule, .exclusionRule, .extraDate, .excludedDate, .recurrenceID:
                Self.takeRepetition(property, into: &toDo, times: &times)
            default: break
            }
        }

        toDo.summary = summary ?? ""
        if toDo.due == nil, let length {
            toDo.due = toDo.start?.due(after: length)
        }
        return toDo
    }

    private static func takeRepetition(_ property: ParsedProperty, into toDo: inout ToDo, times: inout TimeReader) {
        switch (property.kind, property.value) {
        case (.rule, .rule(let rule)):
            toDo.rules.append(rule)
        case (.exclusionRule, .rule(let rule)):
            toDo.exclusionRules.append(rule)
        case (.extraDate, .time(let time)), (.extraDate, .period(let time, _)):
            toDo.extraDates.append(times.placed(time, in: property.zoneName))
        case (.excludedDate, .time(let time)):
            toDo.excludedDates.append(times.placed(time, in: property.zoneName))
        case (.recurrenceID, .time(let time)):
            toDo.recurrenceID = toDo.recurrenceID ?? times.placedIfZoned(time, in: property.zoneName)
        default:
            break
        }
    }
}

extension EventTime {
    /// When something is due that starts at this time and has a `DURATION`, unless that is after the year 9999.
    func due(after length: EventDuration) -> EventTime? {
        guard length.nominalSeconds > 0 else { return self }
        guard length.nominalSeconds / .day < Day.supported.upperBound - wallTime.day else { return nil }

        let clock = zone ?? .utc
        return replacing(clock.wallTime(at: length.added(to: instant(for: clock), in: clock)))
    }
}

extension ParsedProperty {
    fileprivate func integer(in range: ClosedRange<Int>) -> Int? {
        guard let integer, range.contains(integer) else { return nil }
        return integer
    }

    fileprivate var toDoStatus: ToDo.Status? {
        switch value {
        case .toDoStatus(let status): status
        case .status(.cancelled): .cancelled
        default: nil
        }
    }
}
