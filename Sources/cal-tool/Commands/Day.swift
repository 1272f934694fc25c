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
    let toDos = try context.toDos(dueOn: day...day)

    if context.wantsJSON {
        let rows = toDos.map { JSON($0, in: agenda.zone) }
        try context.console.write(json: JSON(source, in: agenda.zone).adding(["todos": .array(rows)]))
    } else {
        try context.console.write(context.presentation.day(source))
        try context.write(section: toDos)
    }
}
