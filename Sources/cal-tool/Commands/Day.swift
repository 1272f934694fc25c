import CalKit
import CalTerminal

extension Command {
    static let day: Command = Command(
        name: "day",
        summary: "Show one day in sections",
        operands: .date("[DAY]"),
        example: "day tomorrow",
        run: showDay
    )
}

private func showDay(_ context: Context) throws {
    let day = try context.operandDay()
    let agenda = try context.agenda(for: day...day)
    let source = DayDataSource(agenda, day: day)

    if context.wantsJSON {
        try context.console.write(json: JSON(source, in: agenda.zone))
    } else {
        try context.console.write(context.presentation.day(source))
    }
}
