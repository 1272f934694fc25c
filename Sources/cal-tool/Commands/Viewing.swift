import CalKit
import CalSupport
import CalTerminal

// `show`, `day`, `week` and `stats`: the commands that lay out a span of days.

extension Option {
    fileprivate static let months = Option("months", "N", help: "Show N months, from the one named")
    fileprivate static let weekNumbers = Option("week-numbers", help: "Number the weeks")
    fileprivate static let rows = Option(
        "rows", "natural|six", kind: .choice(MonthGrid.Rows.allCases.map(\.rawValue)),
        help: "As many rows as the month needs, or always six")
    fileprivate static let select = Option("select", "DAY", help: "Mark this day as selected")
    fileprivate static let noAgenda = Option("no-agenda", help: "Only the grid")

    fileprivate static let svg = Option(
        "svg", "PATH", kind: .path, help: "Draw a page to print into this SVG file; - is stdout")
    fileprivate static let theme = Option(
        "theme", "light|dark", kind: .choice(SheetStyle.Theme.allCases.map(\.rawValue)), help: "The colours of --svg")
    fileprivate static let paper = Option(
        "paper", "a4|letter", kind: .choice(SheetStyle.Paper.allCases.map(\.rawValue)),
        help: "The paper of --svg; else the locale's")

    /// The options of a command that draws.
    fileprivate static let drawing: [Option] = [.svg, .theme, .paper]
}

extension Command {
    static let show = Command(
        name: "show",
        summary: "Show a month with its agenda, or a year (the default command)",
        operands: .date("[DAY|MONTH|YEAR]"),
        options: [.months, .weekNumbers, .rows, .select, .noAgenda, .filter] + Option.drawing,
        details: """
            In the grid, [10] is today, (10) is selected, and 10• has events.
            In the agenda, ↻ repeats, and (2/3) is the second of three days.
            """,
        example: "show 2014-09",
        run: showMonths
    )

    static let day = Command(
        name: "day",
        summary: "Show one day in sections",
        operands: .date("[DAY]"),
        options: [.filter] + Option.drawing,
        example: "day tomorrow",
        run: showDay
    )

    static let week = Command(
        name: "week",
        summary: "Show one week in columns",
        operands: .date("[DAY]"),
        options: [.filter] + Option.drawing,
        example: "week 2014-09-10",
        run: showWeek
    )

    static let stats = Command(
        name: "stats",
        summary: "Chart the busy hours of each day",
        operands: .date("[MONTH|YEAR]"),
        options: [.filter] + Option.drawing,
        details: "Events that overlap count once.",
        example: "stats 2014-09 --svg busy.svg",
        run: chartBusyHours
    )
}

extension Context {
    /// The occurrences on `days`, with a warning for each series that was cut short.
    fileprivate func agenda(for days: ClosedRange<Day>) throws -> Agenda {
        let agenda = try events.agenda(for: days, in: zone)
        console.report(cutShort: agenda.cutShort)
        return agenda
    }

    /// The open to-dos that are due on `days`, and the overdue ones if today is among those.
    fileprivate func toDos(dueOn days: ClosedRange<Day>) throws -> [ToDo] {
        try toDos.toDos(dueOn: days, today: today, in: zone)
    }

    /// Prints to-dos below a view of events, if there are any.
    func write(section toDos: [ToDo]) throws {
        if !toDos.isEmpty {
            try console.write(presentation.section(toDos, at: now))
        }
    }
}

// MARK: Months

private func showMonths(_ context: Context) throws {
    let request = try MonthRequest(context)
    if let rows = request.screenRows {
        try showFromToday(request, rows: rows, in: context)
    } else {
        try showWhole(request, in: context)
    }

    if !context.arguments.has(.file), !context.store.exists {
        // Flushing keeps the hint below the grid.
        try context.console.flush()
        context.console.note("No events yet. Bring some in with `cal-tool import FILE.ics`.")
    }
}

/// This month, and what comes from today on, as far as the screen has room for it and for the shell's prompt.
private func showFromToday(_ request: MonthRequest, rows: Int, in context: Context) throws {
    let today = try context.today
    let days = today...min(today + 29, Day.supported.upperBound)
    var view = request.view
    view.listedDays = days

    let presentation = try context.presentation
    let agenda = try context.agenda(for: request.days.lowerBound...max(request.days.upperBound, days.upperBound))
    let month = presentation.months(request.grids, agenda: agenda, options: view)
    let toDos = try presentation.section(context.toDos(dueOn: days), at: context.now)
    try context.console.write(presentation.fitted(month: month, toDos: toDos, toRows: rows - 2))
}

private func showWhole(_ request: MonthRequest, in context: Context) throws {
    let agenda = try context.agenda(for: request.days)
    let today = try context.today

    let isDrawn = try writeDrawing(in: context) { style in
        var sheet = try MonthSheet(request.grids, agenda: agenda, calendars: context.events.calendars(), today: today)
        sheet.showsWeekNumbers = request.view.showsWeekNumbers
        if let selected = request.view.selected {
            sheet.selectedDays = [selected]
        }
        return sheet.drawing(style)
    }

    if context.wantsJSON {
        let grids = request.grids.map { GridJSON($0, agenda: agenda, today: today, selected: request.view.selected) }
        if grids.count == 1 {
            try context.console.write(json: grids[0])
        } else {
            try context.console.write(jsonArray: grids) { $0 }
        }
    } else if !isDrawn {
        try context.console.write(context.presentation.months(request.grids, agenda: agenda, options: request.view))
        if request.view.showsAgenda {
            try context.write(section: context.toDos(dueOn: request.daysOfMonths))
        }
    }
}

/// The grids that `show`'s arguments ask for: at least one.
private struct MonthRequest {
    private static let maxMonths = 1200

    let grids: [MonthGrid]
    let view: MonthViewOptions
    /// The terminal's height, if `cal-tool` was called on one without a command, a date or an option of `show`.
    let screenRows: Int?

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
        if let count = try arguments.number(.months, in: 1...Self.maxMonths) {
            months = Array(sequence(first: months[0], next: \.next).prefix(count))
        }
        months.removeAll { $0.firstDay > Day.supported.upperBound }

        let isBare =
            !arguments.namesCommand && period == nil && !context.wantsJSON
            && !Command.show.options.contains(where: arguments.has)
        screenRows = isBare ? OpenFile.standardOutput.terminalSize?.rows : nil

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

private struct GridJSON: Encodable {
    struct Week: Encodable {
        let weekNumber: Int
        let days: [Cell]
    }

    struct Cell: Encodable {
        let date: String
        let day: Int
        let inMonth: Bool
        let today: Bool
        let selected: Bool
        let eventCount: Int
    }

    let title: String
    let system: String
    let firstDay: String
    let dayCount: Int
    let weekdays: [String]
    let weeks: [Week]

    init(_ grid: MonthGrid, agenda: Agenda, today: Day, selected: Day?) {
        title = grid.title
        system = grid.month.system.rawValue
        firstDay = grid.month.firstDay.description
        dayCount = grid.month.dayCount

        // The weekdays are in the order of time, like the days, whichever way the locale writes.
        let locale = grid.options.locale
        weekdays = locale.firstWeekday.week.map { locale.name(of: $0, length: .short) }

        let byDay = agenda.occurrencesByDay(in: grid.days)
        weeks = grid.weeks.map { week in
            let days = week.cells.map { cell in
                Cell(
                    date: cell.day.description, day: cell.number, inMonth: cell.isInMonth, today: cell.day == today,
                    selected: cell.day == selected, eventCount: byDay[cell.day]?.count ?? 0)
            }
            return Week(weekNumber: week.number, days: days)
        }
    }
}

// MARK: Days and weeks

private func showDay(_ context: Context) throws {
    let day = try context.operandDay()
    let agenda = try context.agenda(for: day...day)
    let source = DayDataSource(agenda, day: day)
    let toDos = try context.toDos(dueOn: day...day)
    let isDrawn = try writeTimeline(of: agenda, in: context)

    if context.wantsJSON {
        let rows = try context.json(of: toDos)
        try context.console.write(json: json(of: source, in: agenda.zone).merging(["todos": rows]))
    } else if !isDrawn {
        try context.console.write(context.presentation.day(source))
        try context.write(section: toDos)
    }
}

private func showWeek(_ context: Context) throws {
    let week = try WeekGrid(containing: context.operandDay(), in: context.system, locale: context.locale)
    let agenda = try context.agenda(for: week.days)
    let isDrawn = try writeTimeline(of: agenda, in: context)

    if context.wantsJSON {
        try context.console.write(jsonArray: week.days) { json(of: DayDataSource(agenda, day: $0), in: agenda.zone) }
    } else if !isDrawn {
        try context.console.write(context.presentation.week(week, agenda: agenda))
    }
}

private func writeTimeline(of agenda: Agenda, in context: Context) throws -> Bool {
    try writeDrawing(in: context) { style in
        var sheet = try TimelineSheet(
            agenda, calendars: context.events.calendars(), locale: context.locale, now: context.now)
        sheet.system = try context.system
        sheet.secondZone = try context.secondZone
        return sheet.drawing(style)
    }
}

private func json(of source: DayDataSource, in zone: Zone) -> some Encodable {
    let sections = source.sections.map { section in
        let rows = section.rows.map { row in
            OccurrenceJSON(row.occurrence, in: zone).merging(["dayNumber": row.dayNumber, "dayCount": row.dayCount])
        }
        return ["title": section.title].merging(["rows": rows])
    }
    return ["date": source.day.description].merging(["sections": sections])
}

// MARK: Busy hours

private func chartBusyHours(_ context: Context) throws {
    let period = try context.operandPeriod() ?? .day(context.today)
    let locale = try context.locale
    let system = try context.system

    let months = period.months(in: system)
    let loads = try context.agenda(for: months[0].firstDay...months[months.count - 1].lastDay).loads
    let title = "Busy hours, " + (months.count == 1 ? locale.title(of: months[0]) : locale.yearTitle(of: months[0]))

    let chart = BusyChart(loads, title: title, locale: locale, system: system)
    let isDrawn = try writeDrawing(in: context, chart.drawing)
    if context.wantsJSON {
        try context.console.write(jsonArray: loads) { load in
            ["date": load.day.description].merging(["busyMinutes": load.busyMinutes, "eventCount": load.eventCount])
        }
    } else if !isDrawn {
        try context.console.write(context.presentation.chart(loads, title: title, system: system))
    }
}

// MARK: SVG

/// Writes the drawing if `--svg` asks for one, and tells whether it did.
private func writeDrawing(in context: Context, _ draw: (SheetStyle) throws -> DisplayList) throws -> Bool {
    let arguments = context.arguments
    guard let path = arguments[.svg] else {
        if arguments.has(.theme) || arguments.has(.paper) {
            throw Failure.usage("--theme and --paper go with --svg PATH")
        }
        return false
    }

    let usesLetter = try ["_US", "_CA", "_MX"].contains(where: context.locale.identifier.hasSuffix)
    let paper = arguments[.paper].flatMap(SheetStyle.Paper.init) ?? (usesLetter ? .letter : .a4)
    let theme = arguments[.theme].flatMap(SheetStyle.Theme.init) ?? .light

    try write(svg: draw(SheetStyle(paper: paper, theme: theme)).svg, to: path, in: context)
    return true
}

private func write(svg: String, to path: String, in context: Context) throws {
    if path == "-" {
        guard !context.wantsJSON else {
            throw Failure.usage("--json and --svg - both want standard output; give --svg a path")
        }
        return try context.console.write(svg)
    }

    try context.requireNotStore(path)
    try FileSystem.requireFit(path, for: .svg)

    try FileSystem.replace(path) { try $0.write(Array(svg.utf8)) }
    if !context.wantsJSON {
        try context.console.say("Wrote \(path).")
    }
}
