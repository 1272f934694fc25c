import CalDates
import CalEvents
import CalGrid
import CalSupport

/// The month grid with the selected day's events.
package struct Browser: InteractiveScreen {
    private enum Mode {
        case month
        case prompt(DatePrompt)
        /// An event's details, or else the keys, scrolled down by `top` lines.
        case page(Occurrence?, top: Int)
    }

    /// The keys, for the screen and for the command's help.
    package static let help: [String] = [
        "Arrows, h j k l    Move by a day or a week",
        "PgUp PgDn, p n     Move by a month",
        "P N                Move by a year",
        "Home End           First or last day of the month",
        "t                  Today",
        "g                  Go to a date",
        "v                  Start or drop a range of days",
        "Tab, J K           Choose an event",
        "Enter              Show the event's details",
        "Click              Choose a day or an event; again for details",
        "Wheel              Move by a month, or through the list",
        "?                  Show the keys",
        "q                  Leave",
    ]

    package private(set) var isFinished: Bool = false
    package var size: TerminalSize = .standard {
        didSet { fit() }
    }

    private var pane: MonthPane
    private var list: DayList
    private var mode: Mode = .month
    private var isRanging: Bool = false

    package init(focus: Day, system: CalendarSystem, source: any EventSource, presentation: Presentation) throws {
        pane = try MonthPane(focus: focus, system: system, source: source, presentation: presentation)
        list = DayList(pane.agenda, day: pane.focus)
        fit()
    }

    package var isAnimating: Bool { pane.isSliding }

    package var lines: [Line] {
        let body: [Line]
        if case .page(let occurrence, let top) = mode {
            body = Array(page(for: occurrence).dropFirst(top))
        } else {
            body = layout.arrange(grid: pane.lines, list: list.lines(pane.presentation))
        }
        let filled = (body + [Line](repeating: Line(), count: room)).prefix(room)
        return (filled + [status]).map { $0.truncated(to: size.columns) }
    }

    package mutating func advance() {
        pane.advance()
    }

    package mutating func handle(_ key: Key, isRepeat: Bool) throws {
        switch mode {
        case .month: try handleInMonth(key, isRepeat: isRepeat)
        case .page(let occurrence, let top): handleInPage(key, occurrence: occurrence, top: top)
        case .prompt(var prompt):
            let day = prompt.handle(key)
            mode = day != nil || key == .escape ? .month : .prompt(prompt)
            if let day { try pane.go(to: day) }
        }
        if list.day != pane.focus { list = DayList(pane.agenda, day: pane.focus) }
        fit()
    }

    private var layout: BrowserLayout { BrowserLayout(size) }
    /// The rows above the status line.
    private var room: Int { size.rows - 1 }

    private var status: Line {
        switch mode {
        case .prompt(let prompt): return prompt.line
        case .page(let occurrence, let top):
            return Line(page(for: occurrence).count - top > room ? "↓ more  Esc back" : "Esc back", .dim)
        case .month:
            if isRanging, let days = pane.navigator.selection.range {
                let span = "\(days.lowerBound) to \(days.upperBound), \(days.count.counted("day"))"
                return Line(span, .bold) + Line("  Esc drops the range", .dim)
            }
            let warning = pane.agenda.cutShort.first.map { "\($0.summary.quoted) repeats too often to show in full  " }
            return Line(warning ?? "", .bold)
                + Line("? help  q quit  n/p month  t today  g go to  v range  Tab event  Enter details", .dim)
        }
    }

    private func page(for occurrence: Occurrence?) -> [Line] {
        guard let occurrence else { return [Line("Keys", .bold), Line()] + Self.help.map { Line($0) } }
        var presentation = pane.presentation
        presentation.screen = Screen(columns: min(size.columns, 100), usesColor: presentation.screen.usesColor)
        return presentation.details(of: occurrence)
    }

    private mutating func fit() {
        pane.cell = layout.cell
        list.height = room - layout.listRow
    }

    private mutating func handleInMonth(_ key: Key, isRepeat: Bool) throws {
        switch key {
        case .character("q"): isFinished = true
        case .character("?"): mode = .page(nil, top: 0)
        case .character("g"): mode = .prompt(DatePrompt(today: pane.presentation.today))
        case .character("v"), .escape:
            isRanging = key != .escape && !isRanging
            try pane.select(DaySelection(isRanging ? .range : .single))
        case .tab: list.move(by: 1, wraps: true)
        case .backTab: list.move(by: -1, wraps: true)
        case .character("J"): list.move(by: 1, wraps: false)
        case .character("K"): list.move(by: -1, wraps: false)
        case .enter: showDetails()
        case .wheel(let step, let column, let row) where layout.isInList(column: column, row: row):
            list.move(by: step, wraps: false)
        case .click(let column, let row) where layout.isInList(column: column, row: row):
            if list.click(line: row - layout.listRow) { showDetails() }
        default: try pane.handle(key, isRepeat: isRepeat)
        }
    }

    private mutating func showDetails() {
        if let chosen = list.chosen { mode = .page(chosen, top: 0) }
    }

    private mutating func handleInPage(_ key: Key, occurrence: Occurrence?, top: Int) {
        let last = max(0, page(for: occurrence).count - room)
        let step: Int
        switch key {
        case .up, .character("k"): step = -1
        case .down, .character("j"): step = 1
        case .pageUp: step = -room
        case .pageDown, .character(" "): step = room
        case .home: step = -top
        case .end: step = last
        case .wheel(let turn, _, _): step = 3 * turn
        case .escape, .enter, .backspace, .click, .character("q"), .character("?"):
            mode = .month
            return
        default: step = 0
        }
        mode = .page(occurrence, top: (top + step).clamped(to: 0...last))
    }
}
