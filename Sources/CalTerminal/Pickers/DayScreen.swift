import CalDates
import CalEvents
import CalGrid

/// Lets keys and the mouse choose a day or a range in the month grid.
package struct DayScreen: InteractiveScreen {
    package var size: TerminalSize = .standard
    package private(set) var isFinished = false
    /// What was accepted.
    package private(set) var choice: ClosedRange<Day>?

    private var pane: MonthPane
    private let picksRange: Bool
    private let limits: SelectionLimits

    /// With an `end`, a range from `start` is already stretched to it.
    package init(
        start: Day,
        end: Day?,
        picksRange: Bool,
        limits: SelectionLimits,
        system: CalendarSystem,
        source: any EventSource,
        presentation: Presentation
    ) throws {
        self.picksRange = picksRange
        self.limits = limits

        // A navigator moves its focus within the limits.
        let focus = MonthNavigator(focus: start, selection: DaySelection(limits: limits)).focus
        pane = try MonthPane(focus: focus, system: system, source: source, presentation: presentation)

        if let end {
            try startRange()
            try pane.go(to: end)
        } else {
            try pane.select(DaySelection(.single, limits: limits))
        }
    }

    package var isAnimating: Bool { pane.isSliding }

    package var lines: [Line] {
        let keys = " ←→↑↓ move  n/p month  \(choosingKeys)  Esc cancel"
        return pane.lines.fitted(toRows: BrowserLayout.smallGridRows) + [
            Line(), Line(" " + caption, .bold), Line(keys, .dim),
        ]
    }

    package mutating func advance() {
        pane.advance()
    }

    package mutating func handle(_ key: Key, isRepeat: Bool) throws {
        switch key {
        case .enter where needsFirstDay, .character(" ") where picksRange:
            try startRange()
        case .enter:
            choice = days
            isFinished = true
        case .escape, .character("q"):
            isFinished = true
        default:
            try pane.handle(key, isRepeat: isRepeat)
        }
    }

    /// Whether a range has its first day, and follows the focus.
    private var isStretching: Bool { pane.navigator.selection.mode == .range }
    private var needsFirstDay: Bool { picksRange && !isStretching }
    private var days: ClosedRange<Day> { pane.navigator.selection.range ?? pane.focus...pane.focus }

    private var caption: String { isStretching ? "\(days.lowerBound)/\(days.upperBound)" : pane.focus.description }

    private var choosingKeys: String {
        if isStretching {
            return "Enter accept  Space start again"
        }
        if needsFirstDay {
            return "Enter first day"
        }
        return "Enter accept"
    }

    private mutating func startRange() throws {
        try pane.select(DaySelection(.range, limits: limits))
    }
}
