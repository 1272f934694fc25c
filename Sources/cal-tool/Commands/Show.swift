import CalKit
import CalTerminal

extension Option {
    fileprivate static let months: Option = Option("months", "N", help: "Show N months, from the one named")
    fileprivate static let weekNumbers: Option = Option("week-numbers", help: "Number the weeks")
    fileprivate static let rows: Option = Option(
        "rows", "natural|six", kind: .choice(MonthGrid.Rows.allCases.map(\.rawValue)),
        help: "As many rows as the month needs, or always six")
    fileprivate static let select: Option = Option("select", "DAY", help: "Mark this day as selected")
    fileprivate static let noAgenda: Option = Option("no-agenda", help: "Only the grid")
}

extension Command {
    static let show: Command = Command(
        name: "show", summary: "Show a month with its agenda, or a year (the default command)",
        operands: Operands("[DAY|MONTH|YEAR]", count: 0...4),
        options: [.months, .weekNumbers, .rows, .select, .noAgenda] + Option.drawing,
        details:
            "In the grid, [10] is today, (10) is selected, and 10• has events.\nIn the agenda, ↻ repeats, and (2/3) is the second of three days.",
        example: "show 2014-09"
    ) { context in
        let request = try MonthRequest(context)
        let agenda = try context.agenda(for: request.days)
        let isDrawn = try context.writeDrawing { style in
            var sheet = try MonthSheet(
                request.grids, agenda: agenda, calendars: context.source.calendars(), today: context.today)
            sheet.selectedDays = request.view.selected.map { [$0] } ?? []
            sheet.showsWeekNumbers = request.view.showsWeekNumbers
            return sheet.drawing(style)
        }
        if context.wantsJSON {
            let today = try context.today
            let json = { (grid: MonthGrid) in JSON(grid, agenda: agenda, today: today, selected: request.view.selected)
            }
            if request.grids.count == 1 {
                try context.console.write(json: json(request.grids[0]))
            } else {
                try context.console.write(jsonArray: request.grids, json)
            }
        } else if !isDrawn {
            try context.console.write(context.presentation.months(request.grids, agenda: agenda, options: request.view))
        }
        if let store = try context.allEvents as? EventStore, !store.exists {
            try context.console.flush()
            context.console.note("No events yet. Bring some in with `cal-tool import FILE.ics`.")
        }
    }
}

/// The grids that `show`'s arguments ask for: at least one.
private struct MonthRequest {
    let grids: [MonthGrid]
    let view: MonthViewOptions

    init(_ context: Context) throws {
        let (arguments, period, system) = (context.arguments, try context.operandPeriod(), try context.system)
        var selected = try arguments.value(of: .select, context.dates.day)
        if case .day(let day) = period { selected = selected ?? day }
        let named = try (period ?? .day(selected ?? context.today)).months(in: system)
        let count = try arguments.number(.months, in: 1...1200)
        let months = count.map { Array(sequence(first: named[0], next: \.next).prefix($0)) } ?? named
        let isYear = named.count > 1 && count == nil
        let options = MonthGrid.Options(
            locale: try context.locale, rows: arguments[.rows].flatMap(MonthGrid.Rows.init) ?? .natural)
        grids = months.filter { $0.firstDay <= Day.supported.upperBound }.map { MonthGrid($0, options: options) }
        view = MonthViewOptions(
            showsAgenda: !arguments.has(.noAgenda) && !isYear, showsWeekNumbers: arguments.has(.weekNumbers),
            selected: selected)
    }

    var days: ClosedRange<Day> { grids[0].days.lowerBound...grids[grids.count - 1].days.upperBound }
}
