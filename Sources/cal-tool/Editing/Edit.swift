import CalKit
import CalSupport

// `edit`, `delete` and `move`: the commands that change an event that exists.

extension Command {
    static let edit = Command(
        name: "edit",
        summary: "Change an event, or some of its occurrences",
        operands: Operands("ID", count: 1...1, kind: .names(.ids)),
        options: [.on, .scope, .title, .shift] + Option.eventFields + [.editor, .force, .dryRun],
        details: """
            An event that repeats needs --scope: this or following, with --on, or all.
            --start keeps the length; a time alone keeps the day, and a day alone keeps the
            time. Without --on, times are those of the first occurrence. If the event
            repeats, a weekday alone is that day in the week of the occurrence.
            --until or --count alone changes where the present rule stops. --alarm,
            --attendee and --category replace the whole list, and `none` empties it.
            `--repeat none` and an empty --location, --description or --url remove those.
            --editor opens the whole series as text, and takes no other change.
            """,
        example: "edit k3f9a2 --on friday --scope this --start 10:00",
        run: editEvent
    )

    static let delete = Command(
        name: "delete",
        summary: "Delete events or to-dos, or some occurrences of an event",
        operands: Operands("ID…", count: 1...Int.max, kind: .names(.ids)),
        options: [.on, .scope, .dryRun],
        details: """
            An event that repeats needs --scope: this or following, with --on, or all.
            With --scope this, --on also takes days such as 2027-04-12/2027-04-16.
            `cal-tool undo` or `cal-tool trash` brings things back.
            """,
        example: "delete k3f9a2 --on friday --scope this",
        run: deleteItems
    )

    static let move = Command(
        name: "move",
        summary: "Move an event or a to-do to another calendar",
        operands: Operands("ID CALENDAR", count: 2...2, kind: .names(.ids), laterKind: .names(.calendars)),
        options: [.dryRun],
        details: """
            A series moves whole, and its ID stays. The calendar is made if it does not
            exist, unless that would take the item off its server.
            """,
        example: "move k3f9a2 Work",
        run: moveItem
    )
}

private func editEvent(_ context: Context) throws {
    if context.arguments.has(.editor) {
        return try editInTextEditor(context)
    }

    let typed = try context.typedChanges()
    let zone = try context.zone
    guard !typed.isEmpty else {
        throw Failure.usage("nothing to change; give --title, --start or another option from `cal-tool help edit`")
    }

    let report = try context.perform([.edit(context.namedTarget(), typed)])
    try context.say(report, json: report.occurrence.map { OccurrenceJSON($0, in: zone) })
}

private func deleteItems(_ context: Context) throws {
    var seen: Set<String> = []
    let ids = context.arguments.operands.filter { seen.insert($0).inserted }

    let report = try context.perform(ids.map { .delete(try target(ofDeleting: $0, in: context)) })
    try context.say(report, json: ["deleted": ids.count])
}

/// Here `--on` may name several days.
private func target(ofDeleting id: String, in context: Context) throws -> Change.Target {
    do {
        return try context.namedTarget(id)
    } catch {
        guard let days = try? context.days(of: .on) else { throw error }
        guard context.arguments[.scope] == EditScope.this.rawValue else {
            throw Failure.usage("--on names several days, which needs --scope this")
        }
        return Change.Target(id, during: days)
    }
}

private func moveItem(_ context: Context) throws {
    let zone = try context.zone
    let now = try context.now
    let calendar = context.arguments.operands[1].trimmed
    guard !calendar.isEmpty else { throw Failure.usage("move needs a calendar's name, and was given an empty one") }

    let report = try context.perform([.move(context.arguments.operands[0], calendar: calendar)])
    if let toDo = report.toDo {
        return try context.say(report, json: context.json(of: [toDo])[0])
    }

    let occurrence =
        report.effect.events.first?.after.first?.nextOrLastOccurrence(at: now, in: zone) ?? report.occurrence
    try context.say(report, json: occurrence.map { OccurrenceJSON($0, in: zone) })
}
