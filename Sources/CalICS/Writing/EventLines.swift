import CalDates
import CalEvents
import CalSupport

/// The lines that stand for an event's members, in groups that are compared and replaced together.
struct LineGroup: Sendable {
    /// The properties that the group owns. The group with none owns all that no other does.
    let names: [String]
    let lines: @Sendable (Event) -> [ContentLine]

    /// In the order of a new event's lines.
    static let all: [LineGroup] = [
        LineGroup("UID") { [ContentLine($1, text: $0.uid)] },
        LineGroup("DTSTAMP") { event, name in event.stamp.map { [ContentLine(name, date: $0)] } ?? [] },
        LineGroup("RECURRENCE-ID") { event, name in
            guard let id = event.recurrenceID else { return [] }
            let range = id.includesFuture ? [ContentLine.Parameter(name: "RANGE", value: "THISANDFUTURE")] : []
            return [ContentLine(name, time: id.time, parameters: range)]
        },
        LineGroup("DTSTART") { [ContentLine($1, time: $0.start)] },
        LineGroup(names: ["DTEND", "DURATION"]) { event in
            switch event.end {
            case nil: []
            case .time(let time): [ContentLine("DTEND", time: time)]
            case .duration(let length): [ContentLine("DURATION", value: Libical.string(duration: length))]
            }
        },
        LineGroup("RRULE") { event, name in event.rules.map { ContentLine(name, value: $0.description) } },
        LineGroup("RDATE") { event, _ in event.extraDates.map(ContentLine.init) },
        LineGroup("EXDATE") { event, name in event.excludedDates.map { ContentLine(name, time: $0) } },
        LineGroup("EXRULE") { event, name in event.exclusionRules.map { ContentLine(name, value: $0.description) } },
        LineGroup("SUMMARY") { [ContentLine($1, text: $0.summary)] },
        LineGroup("LOCATION") { event, name in event.location.map { [ContentLine(name, text: $0)] } ?? [] },
        LineGroup("DESCRIPTION") { event, name in event.notes.map { [ContentLine(name, text: $0)] } ?? [] },
        LineGroup("URL") { event, name in event.url.map { [ContentLine(name, uri: $0)] } ?? [] },
        LineGroup("CATEGORIES") { event, name in event.categories.map { ContentLine(name, text: $0) } },
        LineGroup("STATUS") { event, name in
            event.status.map { [ContentLine(name, value: $0.rawValue.asciiUppercased)] } ?? []
        },
        LineGroup("TRANSP") { event, name in
            event.transparency.map { [ContentLine(name, value: $0.rawValue.asciiUppercased)] } ?? []
        },
        LineGroup("ORGANIZER") { event, name in event.organizer.map { [ContentLine(name, participant: $0)] } ?? [] },
        LineGroup("ATTENDEE") { event, name in event.attendees.map { ContentLine(name, participant: $0) } },
        LineGroup("SEQUENCE") { [ContentLine($1, value: String($0.sequence))] },
        LineGroup("CREATED") { event, name in event.created.map { [ContentLine(name, date: $0)] } ?? [] },
        LineGroup("LAST-MODIFIED") { event, name in event.lastModified.map { [ContentLine(name, date: $0)] } ?? [] },
        LineGroup(names: []) { $0.otherProperties.map { ContentLine($0.name, $0.parameters, value: $0.value) } },
    ]

    private static let modelledNames: Set<String> = Set(all.flatMap(\.names))

    func owns(_ line: ContentLine) -> Bool {
        names.isEmpty ? !Self.modelledNames.contains(line.name) : names.contains(line.name)
    }
}

extension LineGroup {
    fileprivate init(_ name: String, lines: @escaping @Sendable (Event, String) -> [ContentLine]) {
        self.init(names: [name]) { lines($0, name) }
    }
}

extension ContentLine {
    /// A URI has no escapes of its own in iCalendar, so control characters are percent-encoded.
    fileprivate init(_ name: String, _ parameters: [Parameter] = [], uri: String) {
        let encoded = uri.utf8.flatMap {
            $0 < .space ? Array(("%" + Int($0).hex(paddedTo: 2, uppercase: true)).utf8) : [$0]
        }
        self.init(name, parameters, value: String(utf8: encoded))
    }

    init(_ name: String, participant: Participant) {
        var parameters = participant.name.map { [Parameter("CN", text: $0)] } ?? []
        if participant.role != .required {
            parameters.append(Parameter("ROLE", text: participant.role.rawValue.asciiUppercased))
        }
        if name == "ATTENDEE" {
            parameters.append(Parameter("PARTSTAT", text: participant.answer.rawValue.asciiUppercased))
        }
        self.init(name, parameters, uri: participant.address)
    }

    fileprivate init(_ date: Event.ExtraDate) {
        let end: String? =
            switch date.end {
            case _ where date.start.isAllDay: nil
            case nil: nil
            case .time(let time) where time.zone == date.start.zone: Libical.string(time: time)
            case let end: Libical.string(duration: date.start.length(until: end, viewer: .utc))
            }
        let period = end == nil ? [] : [Parameter(name: "VALUE", value: "PERIOD")]
        self.init("RDATE", time: date.start, parameters: period, suffix: end.map { "/" + $0 } ?? "")
    }
}

extension Component {
    init(_ alarm: Alarm) {
        self.init(name: "VALARM")
        let trigger =
            switch alarm.trigger {
            case .afterStart(let offset): ContentLine("TRIGGER", value: Libical.string(duration: offset))
            case .afterEnd(let offset):
                ContentLine("TRIGGER", [.init(name: "RELATED", value: "END")], value: Libical.string(duration: offset))
            case .at(let date):
                ContentLine("TRIGGER", date: date, parameters: [.init(name: "VALUE", value: "DATE-TIME")])
            }
        properties = [ContentLine("ACTION", text: alarm.action), trigger]
        if let message = alarm.message { properties.append(ContentLine("DESCRIPTION", text: message)) }
        if alarm.repeatCount > 0 {
            properties.append(ContentLine("REPEAT", value: String(alarm.repeatCount)))
            properties.append(ContentLine("DURATION", value: Libical.string(duration: alarm.repeatInterval)))
        }
    }
}
