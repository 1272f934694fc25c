import CalKit
import CalTerminal

extension Option {
    fileprivate static let limit: Option = Option("limit", "N", help: "Only the first N occurrences")
}

extension Command {
    static let list: Command = Command(
        name: "list",
        summary: "List what is on, day by day",
        operands: .date("[DAY|MONTH|YEAR]"),
        options: [.from, .to, .limit, .format],
        details: """
            Without dates, it lists seven days from today. It also takes 'next week',
            FIRST/LAST, and times: --from now leaves out what is over.
            """,
        example: "list --from today --to +2w",
        run: listOccurrences
    )
}

private func listOccurrences(_ context: Context) throws {
    let limit = try context.arguments.number(.limit, in: 0...Int.max)
    let format = try context.rowFormat(fields: RowFormat.occurrenceFields)
    let agenda = try context.source.agenda(during: context.chosenSpan(), in: context.zone, limit: limit)
    context.console.report(cutShort: agenda.cutShort)

    if let format {
        try format.write(agenda.occurrences, to: context.console)
    } else if context.wantsJSON {
        try context.console.write(jsonArray: agenda.occurrences) { JSON($0, in: agenda.zone) }
    } else {
        try context.console.write(context.presentation.list(agenda))
    }
}
