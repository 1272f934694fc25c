import CalKit
import CalSupport
import CalTerminal

extension Command {
    static let info: Command = Command(
        name: "info",
        summary: "Show one event or to-do in full",
        operands: Operands("[ID]", count: 0...1),
        options: [.on],
        details: """
            Without --on, it shows the next occurrence, or else the last. With --file and no
            ID, it describes what the file or mail holds, and what that would clash with.
            """,
        example: "info k3f9a2",
        run: showDetails
    )
}

private func showDetails(_ context: Context) throws {
    guard !context.arguments.operands.isEmpty else { return try context.describeFiles() }
    if let toDo = try context.namedToDo() {
        return try showDetails(of: toDo, in: context)
    }

    let series = try context.namedSeries()
    let zone = try context.zone
    let occurrence = try occurrenceToShow(of: series, in: context)

    if context.wantsJSON {
        try context.console.write(json: JSON(detailsOf: occurrence, in: series, zone: zone))
    } else {
        let lines = try context.presentation.details(of: occurrence, in: series)
        try context.console.write(context.screen.render(lines))
    }
}

private func showDetails(of toDo: ToDo, in context: Context) throws {
    guard !context.arguments.has(.on) else { throw Failure.usage("\(toDo.id) is a to-do; leave out --on") }

    if context.wantsJSON {
        try context.console.write(json: JSON(detailsOf: toDo, zone: context.zone))
    } else {
        try context.console.write(context.screen.render(context.presentation.details(of: toDo, at: context.now)))
    }
}

private func occurrenceToShow(of series: EventSeries, in context: Context) throws -> Occurrence {
    if let named = try context.namedOccurrence(in: series) {
        return named
    }

    let zone = try context.zone
    if let nearest = try series.nextOrLastOccurrence(at: context.now, in: zone) {
        return nearest
    }

    guard let nominal = series.nominalOccurrence(in: zone) else { throw Failure.failed("\(series.id) holds no event") }
    return nominal
}

extension JSON {
    init(detailsOf occurrence: Occurrence, in series: EventSeries, zone: Zone) {
        let event = occurrence.event
        let rule = series.main?.rules.first

        self = JSON(occurrence, in: zone).adding([
            "rule": .optional(rule?.description),
            "ruleInWords": .optional(rule.flatMap { series.main?.phrase(of: $0, for: zone) }),
            "status": .optional(event.status?.rawValue),
            "organizer": event.organizer.map(JSON.init(person:)) ?? .null,
            "attendees": .array(event.attendees.map(JSON.init(attendee:))),
            "alarms": .array(event.alarms.map { JSON(alarm: $0, zone: zone) }),
            "categories": .array(event.categories.map(JSON.string)),
            "url": .optional(event.url),
            "meetingLink": .optional(event.meetingLink),
            "sequence": .number(event.sequence),
        ])
    }

    fileprivate init(detailsOf toDo: ToDo, zone: Zone) {
        self = JSON(toDo, in: zone).adding([
            "rule": .optional(toDo.rules.first?.description),
            "ruleInWords": .optional(toDo.rules.first?.phrase(in: zone)),
            "status": .optional(toDo.status?.rawValue),
            "alarms": .array(toDo.alarms.map { JSON(alarm: $0, zone: zone) }),
            "categories": .array(toDo.categories.map(JSON.string)),
            "url": .optional(toDo.url),
        ])
    }

    private init(person: Participant) {
        self = ["address": .string(person.email), "name": .optional(person.name)]
    }

    private init(attendee: Participant) {
        self = JSON(person: attendee).adding([
            "answer": .string(attendee.answer.rawValue),
            "role": .string(attendee.role.rawValue),
        ])
    }

    private init(alarm: Alarm, zone: Zone) {
        let trigger: JSON =
            switch alarm.trigger {
            case .afterStart(let offset): ["relativeTo": .string("start"), "seconds": .number(offset.nominalSeconds)]
            case .afterEnd(let offset): ["relativeTo": .string("end"), "seconds": .number(offset.nominalSeconds)]
            case .at(let date): ["at": .string(zone.timestamp(for: date))]
            }

        self = trigger.adding([
            "action": .string(alarm.action),
            "message": .optional(alarm.message),
            "repeatCount": .number(alarm.repeatCount),
            "repeatSeconds": .number(alarm.repeatInterval.nominalSeconds),
        ])
    }
}
