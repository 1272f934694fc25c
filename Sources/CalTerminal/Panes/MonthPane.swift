import CalDates
import CalEvents
import CalGrid
import CalSupport

/// A month that keys and the mouse move through, with its events. It lies at the top left of the screen.
struct MonthPane {
    /// How many days beyond the grid are read too.
    struct Margin: Equatable {
        var before = 0
        var after = 0

        func around(_ days: ClosedRange<Day>) -> ClosedRange<Day> {
            ((days.lowerBound - before)...(days.upperBound + after)).clamped(to: Day.supported)
        }
    }

    /// One month giving way to the next.
    private struct Slide {
        private static let stepCount = 8

        let transition: MonthTransition
        var step = 1

        var isOver: Bool { step >= Self.stepCount }
        var frame: MonthTransition.Frame { transition.frame(at: Double(step) / Double(Self.stepCount)) }
    }

    private(set) var presentation: Presentation
    /// The size of a day. With more than one row, it shows titles.
    var cell = MonthPane.smallCell
    private(set) var navigator: MonthNavigator
    /// The events of every day in the grid, and of the margin around it.
    private(set) var agenda: Agenda
    private(set) var byDay: [Day: [Occurrence]]
    /// What is to be done on each day.
    var toDosByDay: [Day: [ToDo]] = [:]

    private var source: any EventSource
    private var margin: Margin
    private var slide: Slide?

    init(
        focus: Day, system: CalendarSystem, source: any EventSource, presentation: Presentation,
        margin: Margin = Margin()
    ) throws {
        self.margin = margin
        self.source = source
        self.presentation = presentation

        let options = MonthGrid.Options(locale: presentation.locale)
        navigator = MonthNavigator(focus: focus, system: system, options: options, selection: DaySelection(.single))
        agenda = try source.agenda(for: margin.around(navigator.grid.days), in: presentation.zone)
        byDay = agenda.occurrencesByDay(in: agenda.days)
    }

    var focus: Day { navigator.focus }
    var isSliding: Bool { slide != nil }

    /// The events that touch `days`, each once, and then the to-dos.
    func entries(on days: ClosedRange<Day>) -> [BrowserEntry] {
        let events = days.flatMap { day in
            byDay[day, default: []].filter { day == days.lowerBound || day == $0.days.lowerBound }
        }
        return events.map(BrowserEntry.event) + days.flatMap { toDosByDay[$0, default: []] }.map(BrowserEntry.toDo)
    }

    /// Ignores keys that are not about moving.
    mutating func handle(_ key: Key, isRepeat: Bool) throws {
        func move(by count: Int, _ unit: MonthNavigator.Step) throws {
            try navigate { $0.move(by: count, unit, isRepeat: isRepeat) }
        }

        switch key {
        case .left, .wordLeft, .character("h"): try move(by: -daysToTheRight, .day)
        case .right, .wordRight, .character("l"): try move(by: daysToTheRight, .day)
        case .up, .character("k"): try move(by: -1, .week)
        case .down, .character("j"): try move(by: 1, .week)
        case .pageUp, .character("p"): try move(by: -1, .month)
        case .pageDown, .character("n"): try move(by: 1, .month)
        case .character("P"): try move(by: -1, .year)
        case .character("N"): try move(by: 1, .year)
        case .wheel(let step, _, _): try move(by: step, .month)
        case .home: try go(to: navigator.grid.month.firstDay)
        case .end: try go(to: navigator.grid.month.lastDay)
        case .character("t"): try go(to: presentation.today)
        case .click(let column, let row):
            guard let day = day(column: column, row: row) else { return }
            try go(to: day)
        default: break
        }
    }

    mutating func go(to day: Day) throws {
        try navigate { $0.go(to: day) }
    }

    /// Starts a new selection at the focus. A range then stretches to wherever the focus goes.
    mutating func select(_ selection: DaySelection) throws {
        navigator.selection = selection
        try navigate { $0.tap($0.focus) }
    }

    /// Reads the events again.
    mutating func reload(from source: any EventSource, presentation: Presentation, margin: Margin) throws {
        self.source = source
        self.presentation = presentation
        self.margin = margin
        try loadEvents()
    }

    mutating func advance() {
        slide?.step += 1
        if slide?.isOver == true {
            slide = nil
        }
    }

    /// How many days later the cell to the right is.
    private var daysToTheRight: Int { presentation.locale.isRightToLeft ? -1 : 1 }

    private mutating func navigate(_ step: (inout MonthNavigator) -> NavigationChange) throws {
        let before = navigator
        let change = step(&navigator)

        if margin.around(navigator.grid.days) != agenda.days {
            do {
                try loadEvents()
            } catch {
                // Days whose events are unknown must not show as free.
                navigator = before
                throw error
            }
        }

        slide = nil
        if let transition = change.transition, transition.isAnimated {
            slide = Slide(transition: transition)
        }
    }

    private mutating func loadEvents() throws {
        let leavingDays = agenda.days
        agenda = try source.agenda(for: margin.around(navigator.grid.days), in: presentation.zone)

        // The month that slides out keeps its marks.
        let kept = byDay.filter { day, _ in leavingDays.contains(day) && !agenda.days.contains(day) }
        byDay = kept.merging(agenda.occurrencesByDay(in: agenda.days)) { _, new in new }
    }
}

// MARK: Drawing

extension MonthPane {
    static let smallCell = TerminalSize(columns: GridView.cellWidth, rows: 1)
    /// The title and the weekdays.
    static let headingRows = 2

    /// Text cannot fade, so a sliding row shows once it is half opaque.
    private static let minVisibleAlpha = 0.5
    /// Far beyond any screen, and safe to add to.
    private static let maxRow = 1 << 20
    private static let minCellWidthWithTimes = 18

    /// The day under the mouse.
    func day(column: Int, row: Int) -> Day? {
        let gridRow = (row - Self.headingRows).floorDivided(by: cell.rows)
        let gridColumn = column.floorDivided(by: cell.columns)
        return grid.cell(row: gridRow, column: gridColumn)?.day
    }

    /// The month at rest, or part of the way through a slide.
    var lines: [Line] {
        guard let frame = slide?.frame else { return heading + grid.weeks.flatMap(lines(of:)) }

        var body = [Line](repeating: Line(), count: grid.weeks.count * cell.rows)
        for sliding in frame.rows where sliding.alpha >= Self.minVisibleAlpha {
            let exactTop = sliding.position * Double(cell.rows)
            let top = Int(flooring: exactTop + 0.5, limit: Self.maxRow)
            for (row, line) in zip(top..., lines(of: sliding.week)) where body.indices.contains(row) {
                body[row] = line
            }
        }
        return heading + body
    }

    /// A month in small, without a selection.
    func smallLines(of month: Month) -> [Line] {
        let options = MonthGrid.Options(locale: presentation.locale)
        return GridView(grid: MonthGrid(month, options: options), today: presentation.today, mark: mark).lines
    }

    private var grid: MonthGrid { navigator.grid }
    private var showsTitles: Bool { cell.rows > 1 }

    private var smallView: GridView {
        GridView(grid: grid, today: presentation.today, isSelected: isSelected, mark: mark)
    }

    private var heading: [Line] {
        guard showsTitles else { return Array(smallView.lines.prefix(Self.headingRows)) }

        var title = Line(grid.title, .bold)
        if let dates = presentation.locale.gregorianTitle(of: grid.month) {
            title += Line("  " + dates, .dim)
        }

        let weekdays = grid.weekdaySymbols(.full).map { Line(" " + $0, .dim).fitted(to: cell.columns) }
        return [title.centered(in: 7 * cell.columns), weekdays.concatenated()]
    }

    private func isSelected(_ day: Day) -> Bool {
        day == navigator.focus || navigator.selection.contains(day)
    }

    private func mark(on day: Day) -> Style? {
        guard let calendar = byDay[day]?.first?.calendar ?? toDosByDay[day]?.first?.calendar else { return nil }
        return presentation.style(ofCalendar: calendar)
    }

    private func lines(of week: WeekGrid) -> [Line] {
        guard showsTitles else { return [smallView.line(week)] }

        let entries = entries(on: week.days)
        let lanes = WeekLanes(entries.compactMap { $0.days(presentation) }, in: week, maximumLanes: cell.rows - 1)
        let cells = week.cellsFromLeft

        func overflow(inColumn column: Int, lane: Int) -> Line {
            let count = lanes.hiddenCount(on: cells[column].day)
            return count > 0 && lane == cell.rows - 2 ? Line("+\(count.grouped) more", .dim) : Line()
        }

        let titles = (0..<cell.rows - 1).map { lane in
            Line.lane(
                of: lanes.bars.filter { $0.lane == lane }, widths: cells.map { _ in cell.columns - 1 },
                before: .blank(1),
                empty: { overflow(inColumn: $0, lane: lane) },
                text: { bar, width in
                    let line = title(of: entries[bar.index], in: bar, width: width - 1)
                    return bar.days.overlaps(grid.month.days) ? line : line.restyled(as: .dim)
                })
        }
        return [cells.map(top).concatenated()] + titles
    }

    /// A rule with the day's number. A blank column parts it from the next.
    private func top(of dayCell: DayCell) -> Line {
        var line = rule(over: dayCell, width: cell.columns - 1)
        if isSelected(dayCell.day) {
            line = line.restyled(as: .highlighted)
        } else if !dayCell.isInMonth {
            line = line.restyled(as: .dim)
        }
        return line.truncated(to: cell.columns - 1).fitted(to: cell.columns)
    }

    private func rule(over dayCell: DayCell, width: Int) -> Line {
        let number = Line(dayCell.day == presentation.today ? "[\(dayCell.number)]" : " \(dayCell.number) ", .bold)
        let stroke: Character = isSelected(dayCell.day) ? "━" : "─"

        var date = Line()
        if !grid.month.system.hasGregorianMonths {
            date = Line(" " + presentation.locale.dayAndMonth(of: dayCell.day), .dim)
        }
        return number + .repeating(stroke, count: width - number.columns - date.columns, .dim) + date
    }

    /// What lasts several days is one bar across them.
    private func title(of entry: BrowserEntry, in bar: WeekLanes.Bar, width: Int) -> Line {
        guard let occurrence = entry.occurrence else { return presentation.label(of: entry).truncated(to: width) }
        guard occurrence.days.count == 1 else { return presentation.bar(bar, of: entry, width: width) }

        let showsTime = cell.columns >= Self.minCellWidthWithTimes && !occurrence.isAllDay
        let time = showsTime ? Line(presentation.clockTime(at: occurrence.start) + " ", .dim) : Line()
        return (time + Line(occurrence.title, presentation.style(ofCalendar: occurrence.calendar))).truncated(to: width)
    }
}
