import CalKit
import CalSupport

extension Command {
    static let move: Command = Command(
        name: "move",
        summary: "Move an event or a to-do to another calendar",
        operands: Operands("ID CALENDAR", count: 2...2),
        details: "A series moves whole, and its ID stays. The calendar is made if it does not exist.",
        example: "move k3f9a2 Work",
        run: moveItem
    )
}

private func moveItem(_ context: Context) throws {
    let store = try context.storeToChange()
    let zone = try context.zone
    let now = try context.now
    let calendar = context.arguments.operands[1].trimmed
    guard !calendar.isEmpty else { throw Failure.usage("move needs a calendar's name, and was given an empty one") }

    func move(_ id: String, titled title: String, from origin: String) throws {
        let known = try store.calendars().map(\.name)
        do {
            try store.move(id, to: calendar)
        } catch let error as EventError {
            throw Failure.failed(error.description)
        }

        if !known.contains(calendar), let similar = calendar.nearest(in: known) {
            context.console.note(
                "cal-tool: \(calendar.quoted) is a new calendar; if you meant \(similar.quoted), "
                    + "run `cal-tool undo` and give that name")
        }
        guard !context.wantsJSON else { return }
        guard origin != calendar else {
            return try context.console.say("\(title.quoted) is in \(origin.quoted) already.")
        }
        try context.console.say("Moved \(title.quoted) from \(origin.quoted) to \(calendar.quoted).")
    }

    if let toDo = try context.namedToDo() {
        try move(toDo.id, titled: toDo.summary, from: toDo.calendar)
        guard context.wantsJSON else { return }
        return try context.console.write(json: JSON(store.toDo(identifiedBy: toDo.id), in: zone))
    }

    var series = try context.namedSeries()
    try move(series.id, titled: series.summary, from: series.calendar)

    series.calendar = calendar
    let occurrence = series.nextOrLastOccurrence(at: now, in: zone) ?? series.nominalOccurrence(in: zone)
    if context.wantsJSON, let occurrence {
        try context.console.write(json: JSON(occurrence, in: zone))
    }
}
