import CalKit
import CalTerminal

extension Command {
    static let day: Command = Command(
        name: "day", summary: "Show one day in sections", operands: Operands("[DAY]", count: 0...4),
        example: "day tomorrow"
    ) { context in
        let day = try context.operandDay()
        let agenda = try context.agenda(for: day...day)
        let source = DayDataSource(agenda, day: day)
        if context.wantsJSON {
            try context.console.write(json: JSON(source, in: agenda.zone))
        } else {
            try context.console.write(context.presentation.day(source))
        }
    }
}
