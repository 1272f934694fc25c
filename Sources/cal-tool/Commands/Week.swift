import CalKit
import CalTerminal

extension Command {
    static let week: Command = Command(
        name: "week", summary: "Show one week in columns", operands: Operands("[DAY]", count: 0...4),
        example: "week 2014-09-10"
    ) { context in
        let week = try WeekGrid(containing: context.operandDay(), in: context.system, locale: context.locale)
        let agenda = try context.agenda(for: week.days)
        if context.wantsJSON {
            try context.console.write(jsonArray: week.days) { JSON(DayDataSource(agenda, day: $0), in: agenda.zone) }
        } else {
            try context.console.write(context.presentation.week(week, agenda: agenda))
        }
    }
}
