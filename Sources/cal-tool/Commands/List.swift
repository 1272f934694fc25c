import CalKit
import CalSupport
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
    let source = try context.source
    var sweep = try AgendaSweep(during: context.chosenSpan(), in: context.zone, limit: limit)
    var output = try context.occurrenceOutput(format: format, listing: .agenda(sweep.days))

    do {
        try sweep.run(over: source) { try output.write($0) }
        try output.finish()
    } catch let error as FileError where error.isClosedPipe {
        // The part that was read may lack occurrences too.
        context.console.report(cutShort: sweep.cutShort)
        throw error
    }
    context.console.report(cutShort: sweep.cutShort)
}
