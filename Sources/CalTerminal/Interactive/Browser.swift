import CalDates
import CalEvents
import CalGrid
import CalSupport

/// The month grid with the selected day's events.
package struct Browser: InteractiveScreen {
    private enum Mode {
        case month
        case prompt(DatePrompt)
        /// Scrolled down by `top` lines.
        case page(Page, top: Int)
    }

    private enum Page {
        case keys
        case details(Occurrence)
        case lastSync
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
        "s, S               Sync; show how the last sync went",
        "?                  Show the keys",
        "q                  Leave",
    ]

    package private(set) var isFinished: Bool = false
    package var size: TerminalSize = .standard {
        didSet { fit() }
    }

    private var pane: MonthPane
    private var list: DayList
    private var sync: SyncStatus
    private var mode: Mode = .month
    private var isRanging: Bool = false

    package init(
        focus: Day, system: CalendarSystem, source: any EventSource, presentation: Presentation,
        sync: (any BackgroundJob)? = nil
    ) throws {
        self.sync = SyncStatus(sync)
        pane = try MonthPane(focus: focus, system: system, source: source, presentation: presentation)
        list = DayList(pane.agenda, day: pane.focus)
        fit()
    }

    package var isAnimating: Bool { pane.isSliding }
    package var tickInterval: Duration? { sync.tickInterval }

    package var lines: [Line] {
        let body = body
        let filled = (0..<room).map { body[row: $0] }
        return (filled + [status]).truncated(to: size.columns)
    }

    package mutating func advance() {
        pane.advance()
    }

    package mutating func tick() throws {
        let hasSyncEnded = sync.update()
        if hasSyncEnded {
            try reload()
        }
    }

    package mutating func handle(_ key: Key, isRepeat: Bool) throws {
        switch mode {
        case .month: try handleInMonth(key, isRepeat: isRepeat)
        case .page(let page, let top): handleInPage(key, page: page, top: top)
        case .prompt(let prompt): try handleInPrompt(key, prompt: prompt)
        }

        if list.day != pane.focus {
            list = DayList(pane.agenda, day: pane.focus)
        }
        fit()
    }

    /// Shows the events as the source has them now.
    private mutating func reload() throws {
        let wasChosen = list.chosen
        try pane.reload()
        list.reload(from: pane.agenda)

        guard case .page(.details, let top) = mode else { return }
        if let chosen = list.chosen, chosen.seriesID == wasChosen?.seriesID {
            scroll(.details(chosen), to: top)
        } else {
            mode = .month
        }
    }

    // MARK: Drawing

    private var layout: BrowserLayout { BrowserLayout(size) }
    /// The rows above the status line.
    private var room: Int { size.rows - BrowserLayout.statusRows }

    private var body: [Line] {
        if case .page(let page, let top) = mode {
            return Array(lines(of: page).dropFirst(top))
        }
        return layout.arrange(grid: pane.lines, list: list.lines(pane.presentation))
    }

    private var status: Line {
        switch mode {
        case .month:
            return monthStatus
        case .prompt(let prompt):
            return prompt.line
        case .page(let page, let top):
            let hasMoreBelow = lines(of: page).count - top > room
            guard hasMoreBelow else { return Line("Esc back", .dim) }
            return Line("↓ more  Esc back", .dim)
        }
    }

    private var monthStatus: Line {
        if isRanging, let days = pane.navigator.selection.range {
            let span = "\(days.lowerBound) to \(days.upperBound), \(days.count.counted("day"))"
            return Line(span, .bold) + Line("  Esc drops the range", .dim)
        }

        if let line = sync.line(columns: size.columns) {
            return line
        }

        var line = Line()
        if let series = pane.agenda.cutShort.first {
            line.append("\(series.summary.quoted) repeats too often to show in full  ", .bold)
        }
        line.append("? help  q quit  n/p month  t today  g go to  s sync  Tab event  Enter details", .dim)
        return line
    }

    private func lines(of page: Page) -> [Line] {
        var presentation = pane.presentation
        let columns = min(size.columns, Self.widestPage)
        presentation.screen = Screen(columns: columns, usesColor: presentation.screen.usesColor)

        switch page {
        case .keys: return [Line("Keys", .bold), Line()] + Self.help.map { Line($0) }
        case .details(let occurrence): return presentation.details(of: occurrence)
        case .lastSync: return sync.page(columns: presentation.screen.columns)
        }
    }

    private mutating func fit() {
        pane.cell = layout.cell
        list.height = room - layout.listRow
    }

    // MARK: Keys

    private mutating func handleInMonth(_ key: Key, isRepeat: Bool) throws {
        sync.dismissGoodNews()

        switch key {
        case .character("q"): isFinished = true
        case .character("?"): mode = .page(.keys, top: 0)
        case .character("s"): sync.start()
        case .character("S"):
            sync.dismiss()
            mode = .page(.lastSync, top: 0)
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
        mode = .page(.details(chosen), top: 0)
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

    private mutating func handleInPage(_ key: Key, page: Page, top: Int) {
        var newTop = top
        switch key {
        case .up, .character("k"): newTop -= 1
        case .down, .character("j"): newTop += 1
        case .pageUp: newTop -= room
        case .pageDown, .character(" "): newTop += room
        case .home: newTop = 0
        case .end: newTop = .max
        case .wheel(let step, _, _): newTop += step * Self.linesPerWheelStep
        case .escape, .enter, .backspace, .click, .character("q"), .character("?"):
            mode = .month
            return
        default: break
        }

        scroll(page, to: newTop)
    }

    private mutating func scroll(_ page: Page, to top: Int) {
        let lastTop = max(0, lines(of: page).count - room)
        mode = .page(page, top: top.clamped(to: 0...lastTop))
    }
}
