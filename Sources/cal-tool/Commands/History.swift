import CalKit
import CalSupport

extension Command {
    static let undo = Command(
        name: "undo",
        summary: "Take back the last change to the store",
        options: [.dryRun],
        details: """
            An import or a removed calendar is taken back like any other change, but a sync
            is not. Run it again to go further back, by up to \(EventStore.undoLimit) changes. `redo` takes
            an undo back.
            """,
        example: "undo",
        run: undoLastChange
    )

    static let redo = Command(
        name: "redo",
        summary: "Take back the last undo",
        options: [.dryRun],
        details: "It works once for each undo, until you make another change.",
        example: "redo",
        run: redoLastUndo
    )

    static let history = Command(
        name: "history",
        summary: "List the changes that can be undone, newest first",
        example: "history",
        run: listHistory
    )
}

private func undoLastChange(_ context: Context) throws {
    let report = try context.perform([.undo])
    try context.say(report, json: ["undone": report.effect.label])
}

private func redoLastUndo(_ context: Context) throws {
    let report = try context.perform([.redo])
    try context.say(report, json: ["redone": report.effect.label])
}

private func listHistory(_ context: Context) throws {
    guard !context.arguments.has(.file) else { throw Failure.usage("only the store has a history; leave out --file") }
    let steps = try context.store.history()
    let zone = try context.zone

    if context.wantsJSON {
        return try context.console.write(jsonArray: steps) { step in
            ["label": step.label, "at": step.date.map { zone.timestamp(for: $0) }]
        }
    }

    let locale = try context.locale
    let times = steps.map { step in
        guard let time = step.date.map({ zone.wallTime(at: $0) }) else { return "earlier" }
        return "\(time.day) \(locale.clockTime(time))"
    }
    let width = times.map(\.columns).max() ?? 0

    for (step, time) in zip(steps, times) {
        try context.console.say(time + String(repeating: " ", count: width - time.columns + 2) + step.label)
    }
    if steps.isEmpty {
        try context.console.say("There is nothing to undo.")
    }
}
