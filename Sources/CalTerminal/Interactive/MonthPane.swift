import CalDates
import CalEvents
import CalGrid

/// A month that keys and the mouse move through, with its events. It lies at the top left of the screen.
struct MonthPane {
    private static let framesPerSlide: Int = 8

    let presentation: Presentation
    /// The size of a day. With more than one row, it shows titles.
    var cell: TerminalSize = MonthPaneView.smallCell
    private(set) var navigator: MonthNavigator
    /// The events of every day in the grid.
    private(set) var agenda: Agenda

    private let source: any EventSource
    private var byDay: [Day: [Occurrence]]
    private var slide: (transition: MonthTransition, frame: Int)?

    init(focus: Day, system: CalendarSystem, source: any EventSource, presentation: Presentation) throws {
        (self.source, self.presentation) = (source, presentation)
        let options = MonthGrid.Options(locale: presentation.locale, rows: .six)
        navigator = MonthNavigator(focus: focus, system: system, options: options, selection: DaySelection(.single))
        agenda = try source.agenda(for: navigator.grid.days, in: presentation.zone)
        byDay = agenda.occurrencesByDay(in: agenda.days)
    }

    var focus: Day { navigator.focus }
    var isSliding: Bool { slide != nil }

    var sheet: MonthPaneView {
        MonthPaneView(navigator: navigator, byDay: byDay, presentation: presentation, cell: cell)
    }

    var lines: [Line] {
        sheet.lines(sliding: slide.map { $0.transition.frame(at: Double($0.frame) / Double(Self.framesPerSlide)) })
    }

    /// Ignores keys that are not about moving.
    mutating func handle(_ key: Key, isRepeat: Bool) throws {
        let rightward = presentation.locale.isRightToLeft ? -1 : 1
        let (month, today) = (navigator.grid.month, presentation.today)
        switch key {
        case .left, .character("h"): try navigate { $0.move(by: -rightward, .day, isRepeat: isRepeat) }
        case .right, .character("l"): try navigate { $0.move(by: rightward, .day, isRepeat: isRepeat) }
        case .up, .character("k"): try navigate { $0.move(by: -1, .week, isRepeat: isRepeat) }
        case .down, .character("j"): try navigate { $0.move(by: 1, .week, isRepeat: isRepeat) }
        case .pageUp, .character("p"): try navigate { $0.move(by: -1, .month, isRepeat: isRepeat) }
        case .pageDown, .character("n"): try navigate { $0.move(by: 1, .month, isRepeat: isRepeat) }
        case .character("P"): try navigate { $0.move(by: -1, .year, isRepeat: isRepeat) }
        case .character("N"): try navigate { $0.move(by: 1, .year, isRepeat: isRepeat) }
        case .wheel(let step, _, _): try navigate { $0.move(by: step, .month, isRepeat: isRepeat) }
        case .home: try go(to: month.firstDay)
        case .end: try go(to: month.lastDay)
        case .character("t"): try go(to: today)
        case .click(let column, let row):
            if let day = sheet.day(column: column, row: row) { try go(to: day) }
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

    mutating func advance() {
        slide = slide.flatMap { $0.frame + 1 < Self.framesPerSlide ? ($0.transition, $0.frame + 1) : nil }
    }

    private mutating func navigate(_ step: (inout MonthNavigator) -> NavigationChange) throws {
        slide = step(&navigator).transition.flatMap { $0.isAnimated ? ($0, 1) : nil }
        guard navigator.grid.days != agenda.days else { return }
        // The month that slides out keeps its marks.
        let leaving = byDay.filter { agenda.days.contains($0.key) }
        agenda = try source.agenda(for: navigator.grid.days, in: presentation.zone)
        byDay = leaving.filter { !agenda.days.contains($0.key) }
            .merging(agenda.occurrencesByDay(in: agenda.days)) { _, new in new }
    }
}
