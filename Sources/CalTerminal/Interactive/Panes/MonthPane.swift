import CalDates
import CalEvents
import CalGrid

/// A month that keys and the mouse move through, with its events. It lies at the top left of the screen.
struct MonthPane {
    /// How many days beyond the grid are read too.
    struct Margin: Equatable {
        var before: Int = 0
        var after: Int = 0

        func around(_ days: ClosedRange<Day>) -> ClosedRange<Day> {
            ((days.lowerBound - before)...(days.upperBound + after)).clamped(to: Day.supported)
        }
    }

    /// One month giving way to the next.
    private struct Slide {
        private static let stepCount: Int = 8

        let transition: MonthTransition
        var step: Int = 1

        var isOver: Bool { step >= Self.stepCount }
        var frame: MonthTransition.Frame { transition.frame(at: Double(step) / Double(Self.stepCount)) }
    }

    private(set) var presentation: Presentation
    /// The size of a day. With more than one row, it shows titles.
    var cell: TerminalSize = MonthPaneView.smallCell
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

        let options = MonthGrid.Options(locale: presentation.locale, rows: .six)
        navigator = MonthNavigator(focus: focus, system: system, options: options, selection: DaySelection(.single))
        agenda = try source.agenda(for: margin.around(navigator.grid.days), in: presentation.zone)
        byDay = agenda.occurrencesByDay(in: agenda.days)
    }

    var focus: Day { navigator.focus }
    var isSliding: Bool { slide != nil }

    var lines: [Line] { view.lines(sliding: slide?.frame) }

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

    func day(column: Int, row: Int) -> Day? {
        view.day(column: column, row: row)
    }

    /// A month in small, without a selection.
    func smallLines(of month: Month) -> [Line] {
        view.smallLines(of: month)
    }

    mutating func advance() {
        slide?.step += 1
        if slide?.isOver == true {
            slide = nil
        }
    }

    private var view: MonthPaneView {
        MonthPaneView(
            navigator: navigator, byDay: byDay, toDosByDay: toDosByDay, presentation: presentation, cell: cell)
    }

    /// How many days later the cell to the right is.
    private var daysToTheRight: Int {
        guard presentation.locale.isRightToLeft else { return 1 }
        return -1
    }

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
