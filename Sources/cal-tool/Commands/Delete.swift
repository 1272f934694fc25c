import CalKit
import CalSupport

extension Command {
    static let delete: Command = Command(
        name: "delete", summary: "Delete an event, or some of its occurrences", operands: Operands("ID", count: 1...1),
        options: [.on, .scope, .dryRun],
        details: """
            An event that repeats needs --scope: this or following, with --on, or all.
            `cal-tool undo` brings it back.
            """,
        example: "delete k3f9a2 --on friday --scope this"
    ) { context in
        var subject = ""
        try context.changeNamedSeries(action: "deleting") { series in
            let (scope, occurrence) = (try context.scope(for: series), try context.namedOccurrence(in: series))
            subject = scope.phrase(for: series) + series.summary.quoted
            if let occurrence, scope != .all { subject += ": " + (try context.when(occurrence)) }
            return try context.editor.delete(occurrence, from: series, scope: scope).map { [$0] } ?? []
        }
        guard !context.wantsJSON else { return try context.console.write(json: ["deleted": .number(1)]) }
        try context.console.say("\(context.arguments.has(.dryRun) ? "Would delete" : "Deleted") \(subject).")
    }
}
