import CalDates
import CalEvents
import CalGrid

/// Lets keys and the mouse choose a day or a range in the month grid.
package struct DayScreen: InteractiveScreen {
    package var size: TerminalSize = .standard
    package private(set) var isFinished: Bool = false
    /// What was accepted.
    package private(set) var choice: ClosedRange<Day>?

    private var pane: MonthPane
    private let picksRange: Bool
    private let limits: SelectionLimits

    /// With an `end`, a range from `start` is already stretched to it.
    package init(
        start: Day, end: Day?, picksRange: Bool, limits: SelectionLimits, system: CalendarSystem,
        source: any EventSource, presentation: Presentation
    ) throws {
        (self.picksRange, self.limits) = (picksRange, limits)
        let focus = MonthNavigator(focus: start, selection: DaySelection(limits: limits)).focus
        pane = try MonthPane(focus: focus, system: system, source: source, presentation: presentation)
        try pane.select(DaySelection(end == nil ? .single : .range, limits: limits))
        if let end { try pane.go(to: end) }
    }

    package var isAnimating: Bool { pane.isSliding }

    package var lines: [Line] {
        let caption = isStretching ? "\(days.lowerBound)/\(days.upperBound)" : pane.focus.description
        let action = isStretching ? "accept  Space start again" : picksRange ? "first day" : "accept"
        return pane.lines + [
            Line(), Line(" " + caption, .bold), Line(" ←→↑↓ move  n/p month  Enter \(action)  Esc cancel", .dim),
        ]
    }

    package mutating func advance() { pane.advance() }

    package mutating func handle(_ key: Key, isRepeat: Bool) throws {
        switch key {
        case .enter where picksRange && !isStretching, .character(" ") where picksRange:
            try pane.select(DaySelection(.range, limits: limits))
        case .enter: (choice, isFinished) = (days, true)
        case .escape, .character("q"): isFinished = true
        default: try pane.handle(key, isRepeat: isRepeat)
        }
    }

    private var isStretching: Bool { pane.navigator.selection.mode == .range }
    private var days: ClosedRange<Day> { pane.navigator.selection.range ?? pane.focus...pane.focus }
}
