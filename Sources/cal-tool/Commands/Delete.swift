import CalKit
import CalSupport

extension Command {
    static let delete: Command = Command(
        name: "delete",
        summary: "Delete an event, or some of its occurrences",
        operands: Operands("ID", count: 1...1),
        options: [.on, .scope, .dryRun],
        details: """
            An event that repeats needs --scope: this or following, with --on, or all.
            `cal-tool undo` brings it back.
            """,
        example: "delete k3f9a2 --on friday --scope this",
        run: deleteEvent
    )
}

private func deleteEvent(_ context: Context) throws {
    let outcome = try context.perform(.delete)
    guard !context.wantsJSON else { return try context.console.write(json: ["deleted": .number(1)]) }

    var subject = outcome.reach + outcome.original.summary.quoted
    if let occurrence = outcome.occurrence, outcome.scope != .all {
        subject += ": \(try context.when(occurrence))"
    }

    if context.isDryRun {
        try context.console.say("Would delete \(subject).")
    } else {
        try context.console.say("Deleted \(subject).")
    }
}
