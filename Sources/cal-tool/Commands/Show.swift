import CalKit
import CalTerminal

extension Option {
    fileprivate static let noAgenda: Option = Option("no-agenda", help: "Only the grid")
}

extension Command {
    static let show: Command = Command(
        name: "show", summary: "Show a month with its agenda (the default command)",
        operands: Operands("[DAY|MONTH]", count: 0...4), options: [.noAgenda], example: "show 2014-09"
    ) { context in
        let (period, today) = (try context.operandPeriod(), try context.today)
        let month = Month(containing: period?.days.lowerBound ?? today, in: try context.system)
        let grid = MonthGrid(month, options: MonthGrid.Options(locale: try context.locale))
        let agenda = try context.agenda(for: grid.days)
        if context.wantsJSON {
            try context.console.write(json: JSON(grid, agenda: agenda, today: today, selected: nil))
        } else {
            let showsAgenda = !context.arguments.has(.noAgenda)
            try context.console.write(context.presentation.month(grid, agenda: agenda, showsAgenda: showsAgenda))
        }
        if let store = try context.allEvents as? EventStore, !store.exists {
            try context.console.flush()
            context.console.note("No events yet. Bring some in with `cal-tool import FILE.ics`.")
        }
    }
}
