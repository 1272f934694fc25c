import CalKit
import CalTerminal

extension Command {
    static let week: Command = Command(
        name: "week",
        summary: "Show one week in columns",
        operands: .date("[DAY]"),
        example: "week 2014-09-10",
        run: showWeek
    )
}

private func showWeek(_ context: Context) throws {
    let week = try WeekGrid(containing: context.operandDay(), in: context.system, locale: context.locale)
    let agenda = try context.agenda(for: week.days)

    if context.wantsJSON {
        try context.console.write(jsonArray: week.days) { day in
            JSON(DayDataSource(agenda, day: day), in: agenda.zone)
        }
    } else {
        try context.console.write(context.presentation.week(week, agenda: agenda))
    }
}
