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
    let change = try context.changeNamedSeries(action: "deleting") { series in
        try deletion(from: series, in: context)
    }

    if context.wantsJSON {
        try context.console.write(json: ["deleted": .number(1)])
    } else if context.isDryRun {
        try context.console.say("Would delete \(change.report).")
    } else {
        try context.console.say("Deleted \(change.report).")
    }
}

/// Its report names what is deleted.
private func deletion(from series: EventSeries, in context: Context) throws -> SeriesChange<String> {
    let scope = try context.scope(for: series)
    let occurrence = try context.namedOccurrence(in: series)

    var subject = scope.phrase(for: series) + series.summary.quoted
    if let occurrence, scope != .all {
        subject += ": \(try context.when(occurrence))"
    }

    guard let rest = try context.editor.delete(occurrence, from: series, scope: scope) else {
        return SeriesChange(replacements: [], report: subject)
    }
    return SeriesChange(replacements: [rest], report: subject)
}
