import CalKit
import CalSupport
import CalTerminal

extension Command {
    static let info = Command(
        name: "info",
        summary: "Show one event or to-do in full",
        operands: Operands("[ID]", count: 0...1, kind: .names(.ids)),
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
    if context.arguments.operands.isEmpty {
        try previewFiles(context)
    } else if let toDo = try context.namedToDo() {
        try showDetails(of: toDo, in: context)
    } else {
        try showDetails(of: context.namedSeries(), in: context)
    }
}

private func showDetails(of series: EventSeries, in context: Context) throws {
    let zone = try context.zone
    let occurrence =
        try context.namedOccurrence(in: series) ?? series.nextOrLastOccurrence(at: context.now, in: zone)
        ?? series.nominalOccurrence(in: zone)
    guard let occurrence else { throw Failure.failed("\(series.id) holds no event") }

    let lines = try context.presentation.details(of: occurrence, in: series)
    try context.write(context.screen.render(lines), json: detailsJSON(of: occurrence, in: series, zone: zone))
}

private func showDetails(of toDo: ToDo, in context: Context) throws {
    guard !context.arguments.has(.on) else { throw Failure.usage("\(toDo.id) is a to-do; leave out --on") }

    let lines = try context.presentation.details(of: toDo, at: context.now)
    try context.write(context.screen.render(lines), json: detailsJSON(of: toDo, in: context))
}

// MARK: Files and mail

private let maxPreviews = 20
private let maxConflictsNamed = 5

/// `info --file PATH`, with no ID.
private func previewFiles(_ context: Context) throws {
    guard let file = try context.source as? ICSFile else {
        throw Failure.usage("info needs ID, as in `cal-tool info k3f9a2`, or --file PATH to describe a file or mail")
    }
    guard !context.arguments.has(.on) else { throw Failure.usage("--on needs an ID, to say of which event") }

    // Here --calendar narrows what the file is compared with.
    let names = Set(context.arguments.values(of: .calendar))
    let calendar: any EventSource = names.isEmpty ? context.store : context.store.restricted(toCalendars: names)

    let zone = try context.zone
    let found = try file.previews(beside: calendar, at: context.now, in: zone, limit: maxPreviews)
    if found.omittedCount > 0 {
        context.console.warn("\(found.omittedCount.counted("more event")) left out; see `cal-tool list --file PATH`")
    }

    let toDos = file.toDos().prefix(maxPreviews)
    if context.wantsJSON {
        let events = ["events": found.previews.map { $0.json(in: zone) }]
        return try context.console.write(json: events.merging(["todos": context.json(of: Array(toDos))]))
    }

    let presentation = try context.makePresentation(calendars: file.calendars())
    var blocks = found.previews.map { $0.lines(in: presentation) }
    blocks += try toDos.map { try presentation.details(of: $0, at: context.now) }
    if blocks.isEmpty {
        blocks = [[Line("The file holds no event or to-do.")]]
    }
    try context.console.write(context.screen.render(Array(blocks.joined(separator: [Line()]))))
}

extension EventPreview {
    fileprivate func lines(in presentation: Presentation) -> [Line] {
        var lines = heading.map { [Line($0.printable)] } ?? []
        lines += presentation.details(of: occurrence, in: series)
        lines.append(Line())
        return lines + comparison(in: presentation).map { Line($0.printable) }
    }

    fileprivate func json(in zone: Zone) -> some Encodable {
        detailsJSON(of: occurrence, in: series, zone: zone)
            .merging(["message": kindOfMessage])
            .merging(["known": known.map { OccurrenceJSON($0, in: zone) }])
            .merging(["conflicts": conflicts.map { OccurrenceJSON($0, in: zone) }])
    }

    private var kindOfMessage: String? {
        switch message {
        case nil: nil
        case .cancelled: "cancellation"
        case .answered: "answer"
        case .arrived, .moved, .changed: "invitation"
        }
    }

    private var heading: String? {
        guard let kindOfMessage else { return nil }

        let event = occurrence.event
        let sender = message == .answered ? event.attendees.first : event.organizer
        let reach = series.main == nil ? " for one occurrence" : ""
        let origin = sender.map { " from \($0.name ?? $0.email)" } ?? ""
        return kindOfMessage.prefix(1).uppercased() + kindOfMessage.dropFirst() + reach + origin + ":"
    }

    /// Sentences on whether the store has the event, and what it clashes with.
    private func comparison(in presentation: Presentation) -> [String] {
        var sentences = ["It is not in your calendar."]
        if let known {
            let time = isMoved ? ", at another time: \(presentation.when(known))" : ""
            sentences = ["It is in \(known.calendar.quoted) as \(known.seriesID)\(time)."]
        }

        sentences += conflicts.prefix(maxConflictsNamed).map { other in
            "It clashes with \(other.summary.quoted) (\(other.seriesID)): \(presentation.when(other))."
        }
        if conflicts.count > maxConflictsNamed {
            sentences.append("It clashes with \((conflicts.count - maxConflictsNamed).counted("more occurrence")).")
        } else if conflicts.isEmpty, message != .answered, occurrence.isBusy {
            sentences.append("It clashes with nothing.")
        }
        return sentences
    }
}

// MARK: JSON

/// What `info` adds to the JSON of both events and to-dos.
private struct DetailsJSON: Encodable {
    @Nullable var rule: String?
    @Nullable var ruleInWords: String?
    @Nullable var status: String?
    @Nullable var url: String?
    let alarms: [AlarmJSON]
}

private func detailsJSON(of occurrence: Occurrence, in series: EventSeries, zone: Zone) -> some Encodable {
    let event = occurrence.event
    let rule = series.main?.rules.first
    let details = DetailsJSON(
        rule: rule?.description, ruleInWords: rule.flatMap { series.main?.phrase(of: $0, for: zone) },
        status: event.status?.rawValue, url: event.url,
        alarms: event.alarms.map { AlarmJSON($0, in: zone) })

    let attendees = event.attendees.map {
        [
            "address": $0.email, "name": $0.name, "answer": $0.answer.rawValue, "role": $0.role.rawValue,
            "comment": $0.comment,
        ]
    }

    return OccurrenceJSON(occurrence, in: zone).merging(details)
        .merging(["attendees": attendees])
        .merging(["sequence": event.sequence])
}

private func detailsJSON(of toDo: ToDo, in context: Context) throws -> some Encodable {
    let zone = try context.zone
    let details = DetailsJSON(
        rule: toDo.rules.first?.description, ruleInWords: toDo.rules.first?.phrase(in: zone),
        status: toDo.status?.rawValue, url: toDo.url,
        alarms: toDo.alarms.map { AlarmJSON($0, in: zone) })
    return try context.json(of: [toDo])[0].merging(details)
}

/// It has either `relativeTo` and `seconds`, or `at`.
private struct AlarmJSON: Encodable {
    var relativeTo: String?
    var seconds: Int?
    var at: String?
    let action: String
    @Nullable var message: String?
    let repeatCount: Int
    let repeatSeconds: Int

    init(_ alarm: Alarm, in zone: Zone) {
        action = alarm.action
        message = alarm.message
        repeatCount = alarm.repeatCount
        repeatSeconds = alarm.repeatInterval.nominalSeconds

        switch alarm.trigger {
        case .afterStart(let offset): (relativeTo, seconds) = ("start", offset.nominalSeconds)
        case .afterEnd(let offset): (relativeTo, seconds) = ("end", offset.nominalSeconds)
        case .at(let date): at = zone.timestamp(for: date)
        }
    }
}
