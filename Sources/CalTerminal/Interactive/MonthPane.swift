import CalDates
import CalEvents
import CalGrid

/// A month that keys and the mouse move through, with its events. It lies at the top left of the screen.
struct MonthPane {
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
    /// The events of every day in the grid.
    private(set) var agenda: Agenda

    private let source: any EventSource
    private var byDay: [Day: [Occurrence]]
    private var slide: Slide?

    init(focus: Day, system: CalendarSystem, source: any EventSource, presentation: Presentation) throws {
        self.source = source
        self.presentation = presentation

        let options = MonthGrid.Options(locale: presentation.locale, rows: .six)
        navigator = MonthNavigator(focus: focus, system: system, options: options, selection: DaySelection(.single))
        agenda = try source.agenda(for: navigator.grid.days, in: presentation.zone)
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
        case .left, .character("h"): try move(by: -daysToTheRight, .day)
        case .right, .character("l"): try move(by: daysToTheRight, .day)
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
            guard let day = view.day(column: column, row: row) else { return }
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

    /// Reads the calendars and the events again.
    mutating func reload() throws {
        presentation = presentation.showing(try source.calendars())
        try loadEvents()
    }

    mutating func advance() {
        slide?.step += 1
        if slide?.isOver == true {
            slide = nil
        }
    }

    private var view: MonthPaneView {
        MonthPaneView(navigator: navigator, byDay: byDay, presentation: presentation, cell: cell)
    }

    /// How many days later the cell to the right is.
    private var daysToTheRight: Int {
        guard presentation.locale.isRightToLeft else { return 1 }
        return -1
    }

    private mutating func navigate(_ step: (inout MonthNavigator) -> NavigationChange) throws {
        let change = step(&navigator)

        slide = nil
        if let transition = change.transition, transition.isAnimated {
            slide = Slide(transition: transition)
        }

        if navigator.grid.days != agenda.days {
            try loadEvents()
        }
    }

    private mutating func loadEvents() throws {
        let leavingDays = agenda.days
        agenda = try source.agenda(for: navigator.grid.days, in: presentation.zone)

        // The month that slides out keeps its marks.
        let kept = byDay.filter { day, _ in leavingDays.contains(day) && !agenda.days.contains(day) }
        byDay = kept.merging(agenda.occurrencesByDay(in: agenda.days)) { _, new in new }
    }
}
