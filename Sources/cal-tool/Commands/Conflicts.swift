import CalKit
import CalTerminal

extension Command {
    static let conflicts: Command = Command(
        name: "conflicts", summary: "List busy events that overlap",
        operands: Operands("[DAY|MONTH|YEAR]", count: 0...4), options: [.from, .to],
        details: "Without dates, it looks at seven days from today.", example: "conflicts --to +2w"
    ) { context in
        let (days, zone) = (try context.chosenDays(), try context.zone)
        let conflicts = try context.source.conflicts(on: days, in: zone)
        context.console.report(cutShort: conflicts.cutShort)
        if context.wantsJSON {
            try context.console.write(jsonArray: conflicts) {
                ["first": JSON($0.first, in: zone), "second": JSON($0.second, in: zone)]
            }
        } else {
            try context.console.write(context.presentation.conflicts(conflicts, on: days))
        }
    }
}
