import CalSupport

extension Browser {
    /// The view or a page, and over its last rows a dialog or the status line.
    package var lines: [Line] {
        let body = pager?.linesInView ?? viewLines
        let foot = foot.lines

        return (body.fitted(toRows: size.rows - foot.count) + foot).truncated(to: size.columns)
    }

    package var cursor: Position? {
        let foot = foot
        guard let cursor = foot.cursor else { return nil }
        return Position(column: min(cursor.column, size.columns - 1), row: size.rows - foot.lines.count + cursor.row)
    }

    var timelinePane: TimelinePane {
        TimelinePane(model, size: TerminalSize(columns: size.columns, rows: layout.room))
    }

    private var foot: TextBlock {
        let block = dialogs.last?.textBlock ?? TextBlock(lines: statusLines)
        return block.cut(toRows: size.rows)
    }

    // MARK: The view

    private var viewLines: [Line] {
        guard !model.view.isTimeline else { return timelinePane.lines }

        let layout = layout
        var side = list.lines(of: model)
        if layout.detailRows > 0, !details.isEmpty {
            side = side.fitted(toRows: layout.listRows) + [.rule(width: size.columns - layout.listColumn)] + details
        }

        guard model.view == .month else { return side }
        guard layout.listRow == 0 else { return model.pane.lines + [Line()] + side }
        return (model.pane.lines + belowGrid).beside(side, width: layout.listColumn)
    }

    /// Under a small grid, the next month if there is room for it, and then the calendars.
    private var belowGrid: [Line] {
        let month = model.pane.navigator.grid.month
        let gridRows = BrowserLayout.smallGridRows + 1
        guard layout.cell == MonthPane.smallCell else { return [] }

        var lines: [Line] = []
        if layout.room >= 2 * gridRows - 1, month.advanced(by: 1) != month {
            lines = [Line()] + model.pane.smallLines(of: month.advanced(by: 1))
        }

        let legend = model.presentation.calendars.map { calendar in
            model.presentation.legend(of: calendar.name, isShown: model.filter.shows(calendar.name)).indented(by: 1)
        }
        return lines + [Line()] + legend.truncated(to: layout.listColumn - 1)
    }

    // MARK: The status line

    private var statusLines: [Line] {
        guard let notice else { return [status] }
        return notice.text.message(toColumns: size.columns, Style(isBold: notice.isFailure))
    }

    private var status: Line {
        if let pager {
            return Line(keys(of: pager), .dim)
        }

        if let days = model.range {
            let span = "\(days.lowerBound) to \(days.upperBound), \(days.count.counted("day"))"
            return Line(span, .bold) + Line("  a adds an event  Esc drops the range", .dim)
        }

        if let line = sync.line(columns: size.columns) {
            return line
        }

        var line = Line()
        if let series = model.pane.agenda.cutShort.first {
            line.append("\(series.summary.quoted) repeats too often to show in full  ", .bold)
        }
        if let query = model.query {
            line.append("Where \(query)  ", .bold)
        }
        if workspace.readOnlyReason != nil {
            line.append("Read-only  ", .bold)
        }
        return line + hints(columns: size.columns - line.columns)
    }

    private func keys(of pager: Pager) -> String {
        var keys = ["Esc back"]
        if pager.hasMoreBelow {
            keys.insert("↓ more", at: 0)
        }
        if pager.subject == .details {
            keys += editingHints
        }
        return keys.joined(separator: "  ")
    }

    /// As many as fit, the most useful first.
    private func hints(columns: Int) -> Line {
        var hints = ["? help", "q quit"]
        if model.entries.count > 1 {
            hints.append("Tab next")
        }
        if workspace.readOnlyReason == nil {
            hints += ["a add"] + editingHints
        }
        hints += ["/ search", "1-5 views"]
        if workspace.readOnlyReason == nil {
            hints += ["s sync", "T to-do", "u undo", "m move"]
        }
        hints += ["t today", "g go to", "Enter details", "n/p month", "v range", "c calendars"]

        while hints.count > 1, hints.joined(separator: "  ").count > columns {
            hints.removeLast()
        }
        return Line(hints.joined(separator: "  "), .dim)
    }

    private var editingHints: [String] {
        guard workspace.readOnlyReason == nil else { return [] }

        switch model.chosen {
        case nil: return []
        case .toDo: return ["e edit", "x done", "d delete"]
        case .event(let occurrence) where occurrence.awaitsAnswer: return ["r answer", "e edit", "d delete"]
        case .event: return ["e edit", "d delete"]
        }
    }
}

/// Where the grid, the list and the chosen entry's details go on a terminal of some size.
struct BrowserLayout {
    static let smallGridRows = MonthPane.headingRows + maxWeekCount

    private static let statusRows = 1
    private static let maxWeekCount = 6
    /// On a narrower terminal the list stands below the grid.
    private static let minWidthSideBySide = 60
    private static let listPercent = 30
    private static let listWidths = 44...70
    private static let gapColumns = 2
    private static let gapRows = 1
    private static let minCellWithTitles = TerminalSize(columns: 10, rows: 3)
    /// With fewer rows the list has them all.
    private static let minRowsWithDetails = 34

    /// The rows above the status line.
    let room: Int
    /// The size of a day in the grid.
    let cell: TerminalSize
    private(set) var listColumn = 0
    private(set) var listRow = 0
    private(set) var detailRows = 0
    private let hasList: Bool

    init(_ size: TerminalSize, view: BrowserModel.View, weekCount: Int) {
        room = size.rows - Self.statusRows
        cell = Self.cell(on: size, weekCount: weekCount)
        hasList = !view.isTimeline

        if view == .month, size.columns >= Self.minWidthSideBySide {
            listColumn = 7 * cell.columns + Self.gapColumns
        } else if view == .month {
            listRow = MonthPane.headingRows + weekCount + Self.gapRows
        }
        if hasList, room - listRow >= Self.minRowsWithDetails {
            detailRows = (room - listRow) / 4
        }
    }

    var listRows: Int { room - listRow - detailRows }

    func isInList(column: Int, row: Int) -> Bool {
        hasList && column >= listColumn && row >= listRow
    }

    /// As large as the list leaves room for, if that is enough for titles.
    private static func cell(on size: TerminalSize, weekCount: Int) -> TerminalSize {
        let listWidth = (size.columns * listPercent / 100).clamped(to: listWidths)
        let rowsForWeeks = size.rows - statusRows - MonthPane.headingRows
        let largest = TerminalSize(columns: (size.columns - listWidth) / 7, rows: rowsForWeeks / weekCount)

        let fitsTitles =
            largest.columns >= minCellWithTitles.columns && rowsForWeeks / maxWeekCount >= minCellWithTitles.rows
        return fitsTitles ? largest : MonthPane.smallCell
    }
}

/// Text that takes the whole screen, and scrolls.
struct Pager {
    enum Subject {
        case keys, lastSync
        /// Of the chosen entry.
        case details
    }

    static let maxColumns = 100
    private static let linesPerWheelStep = 3

    let subject: Subject
    var lines: [Line] = []
    var height = 1
    private var top = 0

    init(_ subject: Subject) {
        self.subject = subject
    }

    var linesInView: [Line] { Array(lines.dropFirst(min(top, lastTop))) }
    var hasMoreBelow: Bool { top < lastTop }

    /// Says whether it had a use for the key.
    mutating func scroll(by key: Key) -> Bool {
        switch key {
        case .up, .character("k"): top -= 1
        case .down, .character("j"): top += 1
        case .pageUp: top -= height
        case .pageDown, .character(" "): top += height
        case .home: top = 0
        case .end: top = lastTop
        case .wheel(let step, _, _): top += step * Self.linesPerWheelStep
        default: return false
        }

        top = top.clamped(to: 0...lastTop)
        return true
    }

    private var lastTop: Int { max(0, lines.count - height) }
}
