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

    private static let widestPage: Int = 100
    private static let linesPerWheelStep: Int = 3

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
        let body = body
        let filled = (0..<room).map { body[row: $0] }
        return (filled + [status]).truncated(to: size.columns)
    }

    package mutating func advance() {
        pane.advance()
    }

    package mutating func handle(_ key: Key, isRepeat: Bool) throws {
        switch mode {
        case .month: try handleInMonth(key, isRepeat: isRepeat)
        case .page(let occurrence, let top): handleInPage(key, occurrence: occurrence, top: top)
        case .prompt(let prompt): try handleInPrompt(key, prompt: prompt)
        }

        if list.day != pane.focus {
            list = DayList(pane.agenda, day: pane.focus)
        }
        fit()
    }

    // MARK: Drawing

    private var layout: BrowserLayout { BrowserLayout(size) }
    /// The rows above the status line.
    private var room: Int { size.rows - BrowserLayout.statusRows }

    private var body: [Line] {
        if case .page(let occurrence, let top) = mode {
            return Array(page(for: occurrence).dropFirst(top))
        }
        return layout.arrange(grid: pane.lines, list: list.lines(pane.presentation))
    }

    private var status: Line {
        switch mode {
        case .month:
            return monthStatus
        case .prompt(let prompt):
            return prompt.line
        case .page(let occurrence, let top):
            let hasMoreBelow = page(for: occurrence).count - top > room
            guard hasMoreBelow else { return Line("Esc back", .dim) }
            return Line("↓ more  Esc back", .dim)
        }
    }

    private var monthStatus: Line {
        if isRanging, let days = pane.navigator.selection.range {
            let span = "\(days.lowerBound) to \(days.upperBound), \(days.count.counted("day"))"
            return Line(span, .bold) + Line("  Esc drops the range", .dim)
        }

        var line = Line()
        if let series = pane.agenda.cutShort.first {
            line.append("\(series.summary.quoted) repeats too often to show in full  ", .bold)
        }
        line.append("? help  q quit  n/p month  t today  g go to  v range  Tab event  Enter details", .dim)
        return line
    }

    private func page(for occurrence: Occurrence?) -> [Line] {
        guard let occurrence else { return [Line("Keys", .bold), Line()] + Self.help.map { Line($0) } }

        var presentation = pane.presentation
        let columns = min(size.columns, Self.widestPage)
        presentation.screen = Screen(columns: columns, usesColor: presentation.screen.usesColor)
        return presentation.details(of: occurrence)
    }

    private mutating func fit() {
        pane.cell = layout.cell
        list.height = room - layout.listRow
    }

    // MARK: Keys

    private mutating func handleInMonth(_ key: Key, isRepeat: Bool) throws {
        switch key {
        case .character("q"): isFinished = true
        case .character("?"): mode = .page(nil, top: 0)
        case .character("g"): mode = .prompt(DatePrompt(today: pane.presentation.today))
        case .character("v") where !isRanging: try startSelection(.range)
        case .character("v"), .escape: try startSelection(.single)
        case .tab: list.cycle(by: 1)
        case .backTab: list.cycle(by: -1)
        case .character("J"): list.move(by: 1)
        case .character("K"): list.move(by: -1)
        case .enter: showDetails()
        case .wheel(let step, let column, let row) where layout.isInList(column: column, row: row):
            list.move(by: step)
        case .click(let column, let row) where layout.isInList(column: column, row: row):
            let wasChosen = list.click(line: row - layout.listRow)
            if wasChosen {
                showDetails()
            }
        default: try pane.handle(key, isRepeat: isRepeat)
        }
    }

    private mutating func startSelection(_ selectionMode: DaySelection.Mode) throws {
        isRanging = selectionMode == .range
        try pane.select(DaySelection(selectionMode))
    }

    private mutating func showDetails() {
        guard let chosen = list.chosen else { return }
        mode = .page(chosen, top: 0)
    }

    private mutating func handleInPrompt(_ key: Key, prompt: DatePrompt) throws {
        var prompt = prompt
        if let day = prompt.handle(key) {
            mode = .month
            try pane.go(to: day)
        } else if key == .escape {
            mode = .month
        } else {
            mode = .prompt(prompt)
        }
    }

    private mutating func handleInPage(_ key: Key, occurrence: Occurrence?, top: Int) {
        let lastTop = max(0, page(for: occurrence).count - room)

        var newTop = top
        switch key {
        case .up, .character("k"): newTop -= 1
        case .down, .character("j"): newTop += 1
        case .pageUp: newTop -= room
        case .pageDown, .character(" "): newTop += room
        case .home: newTop = 0
        case .end: newTop = lastTop
        case .wheel(let step, _, _): newTop += step * Self.linesPerWheelStep
        case .escape, .enter, .backspace, .click, .character("q"), .character("?"):
            mode = .month
            return
        default: break
        }

        mode = .page(occurrence, top: newTop.clamped(to: 0...lastTop))
    }
}
