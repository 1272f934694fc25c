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
        name: "show",
        summary: "Show a month with its agenda, or a year (the default command)",
        operands: .date("[DAY|MONTH|YEAR]"),
        options: [.months, .weekNumbers, .rows, .select, .noAgenda] + Option.drawing,
        details: """
            In the grid, [10] is today, (10) is selected, and 10• has events.
            In the agenda, ↻ repeats, and (2/3) is the second of three days.
            """,
        example: "show 2014-09",
        run: showMonths
    )
}

private func showMonths(_ context: Context) throws {
    let request = try MonthRequest(context)
    let agenda = try context.agenda(for: request.days)

    let isDrawn = try context.writeDrawing { style in
        try sheet(for: request, agenda: agenda, in: context).drawing(style)
    }
    if context.wantsJSON {
        try writeJSON(for: request, agenda: agenda, in: context)
    } else if !isDrawn {
        try context.console.write(context.presentation.months(request.grids, agenda: agenda, options: request.view))
        if request.view.showsAgenda {
            try context.write(section: context.toDos(dueOn: request.daysOfMonths))
        }
    }

    if let store = try context.allEvents as? EventStore, !store.exists {
        // Flushing keeps the hint below the grid.
        try context.console.flush()
        context.console.note("No events yet. Bring some in with `cal-tool import FILE.ics`.")
    }
}

private func sheet(for request: MonthRequest, agenda: Agenda, in context: Context) throws -> MonthSheet {
    let calendars = try context.source.calendars()
    var sheet = try MonthSheet(request.grids, agenda: agenda, calendars: calendars, today: context.today)
    sheet.showsWeekNumbers = request.view.showsWeekNumbers
    if let selected = request.view.selected {
        sheet.selectedDays = [selected]
    }
    return sheet
}

/// One month is an object, and several are an array.
private func writeJSON(for request: MonthRequest, agenda: Agenda, in context: Context) throws {
    let today = try context.today
    func json(of grid: MonthGrid) -> JSON {
        JSON(grid, agenda: agenda, today: today, selected: request.view.selected)
    }

    if request.grids.count == 1 {
        try context.console.write(json: json(of: request.grids[0]))
    } else {
        try context.console.write(jsonArray: request.grids, json)
    }
}

/// The grids that `show`'s arguments ask for: at least one.
private struct MonthRequest {
    private static let mostMonths: Int = 1200

    let grids: [MonthGrid]
    let view: MonthViewOptions

    init(_ context: Context) throws {
        let arguments = context.arguments
        let period = try context.operandPeriod()

        var selected = try arguments.value(of: .select, context.dates.day)
        if selected == nil, case .day(let day) = period {
            selected = day
        }

        let shownPeriod = try period ?? .day(selected ?? context.today)
        var months = try shownPeriod.months(in: context.system)
        let isYear = months.count > 1 && !arguments.has(.months)
        if let count = try arguments.number(.months, in: 1...Self.mostMonths) {
            months = Array(sequence(first: months[0], next: \.next).prefix(count))
        }
        months.removeAll { $0.firstDay > Day.supported.upperBound }

        let rows = arguments[.rows].flatMap(MonthGrid.Rows.init) ?? .natural
        let options = MonthGrid.Options(locale: try context.locale, rows: rows)
        grids = months.map { MonthGrid($0, options: options) }
        view = MonthViewOptions(
            showsAgenda: !arguments.has(.noAgenda) && !isYear,
            showsWeekNumbers: arguments.has(.weekNumbers),
            selected: selected
        )
    }

    var days: ClosedRange<Day> { grids[0].days.lowerBound...grids[grids.count - 1].days.upperBound }

    /// Without the days of other months that fill the grids.
    var daysOfMonths: ClosedRange<Day> { grids[0].month.firstDay...grids[grids.count - 1].month.days.upperBound }
}
