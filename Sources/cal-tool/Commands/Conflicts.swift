import CalKit
import CalTerminal

extension Command {
    static let conflicts: Command = Command(
        name: "conflicts",
        summary: "List busy events that overlap",
        operands: .date("[DAY|MONTH|YEAR]"),
        options: [.from, .to],
        details: "Without dates, it looks at seven days from today.",
        example: "conflicts --to +2w",
        run: listConflicts
    )
}

private func listConflicts(_ context: Context) throws {
    let span = try context.chosenSpan()
    let zone = try context.zone

    let conflicts = try context.source.conflicts(during: span, in: zone)
    context.console.report(cutShort: conflicts.cutShort)

    if context.wantsJSON {
        try context.console.write(jsonArray: conflicts) { conflict in
            ["first": JSON(conflict.first, in: zone), "second": JSON(conflict.second, in: zone)]
        }
    } else {
        try context.console.write(context.presentation.conflicts(conflicts, on: span.days))
    }
}
