import CalKit
import CalSupport

extension Command {
    static let history: Command = Command(
        name: "history",
        summary: "List the changes that can be undone, newest first",
        example: "history",
        run: listHistory
    )
}

private func listHistory(_ context: Context) throws {
    guard !context.arguments.has(.file) else { throw Failure.usage("only the store has a history; leave out --file") }
    let steps = try context.store.history()
    let zone = try context.zone

    if context.wantsJSON {
        try context.console.write(jsonArray: steps) { step in
            ["label": .string(step.label), "at": .optional(step.date.map { zone.timestamp(for: $0) })]
        }
        return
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
