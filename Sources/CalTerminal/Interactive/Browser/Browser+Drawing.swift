import CalSupport

extension Browser {
    private static let mostNoticeRows: Int = 4

    /// The view or a page, and over its last rows a dialog or the status line.
    package var lines: [Line] {
        let body = page?.linesInView ?? viewLines
        let foot = foot.lines

        let above = (0..<size.rows - foot.count).map { body[row: $0] }
        return (above + foot).truncated(to: size.columns)
    }

    package var cursor: Position? {
        let foot = foot
        guard let cursor = foot.cursor else { return nil }
        return Position(column: min(cursor.column, size.columns - 1), row: size.rows - foot.lines.count + cursor.row)
    }

    var weekPane: WeekPane {
        WeekPane(board, size: TerminalSize(columns: size.columns, rows: layout.room))
    }

    private var foot: Panel {
        let panel = dialogs.last?.panel ?? Panel(lines: statusLines)
        return panel.cut(toRows: size.rows)
    }

    // MARK: The view

    private var viewLines: [Line] {
        guard board.view != .week else { return weekPane.lines }

        let layout = layout
        var side = list.lines(of: board)
        if layout.detailRows > 0, !details.isEmpty {
            let rule = Line.repeating("─", count: size.columns - layout.listColumn, .dim)
            side = (0..<layout.listRows).map { side[row: $0] } + [rule] + details
        }

        guard board.view == .month else { return side }
        guard layout.listRow == 0 else { return board.pane.lines + [Line()] + side }
        return (board.pane.lines + belowGrid).beside(side, width: layout.listColumn)
    }

    /// Under a small grid, the next month if there is room for it, and then the calendars.
    private var belowGrid: [Line] {
        let month = board.pane.navigator.grid.month
        let gridRows = BrowserLayout.smallGridRows + 1
        guard layout.cell == MonthPaneView.smallCell else { return [] }

        var lines: [Line] = []
        if layout.room >= 2 * gridRows - 1, month.advanced(by: 1) != month {
            lines = [Line()] + board.pane.smallLines(of: month.advanced(by: 1))
        }

        let legend = board.presentation.calendars.map { calendar in
            board.presentation.legend(of: calendar.name, isShown: board.filter.shows(calendar.name)).indented(by: 1)
        }
        return lines + [Line()] + legend.truncated(to: layout.listColumn - 1)
    }

    // MARK: The status line

    private var statusLines: [Line] {
        guard let notice else { return [status] }

        let rows = notice.text.wrapped(toColumns: size.columns, mostLines: Self.mostNoticeRows)
        return rows.filter { !$0.isEmpty }.map { Line($0, Style(isBold: notice.isFailure)) }
    }

    private var status: Line {
        if let page {
            return Line(keys(of: page), .dim)
        }

        if let days = board.range {
            let span = "\(days.lowerBound) to \(days.upperBound), \(days.count.counted("day"))"
            return Line(span, .bold) + Line("  a adds an event  Esc drops the range", .dim)
        }

        if let line = sync.line(columns: size.columns) {
            return line
        }

        var line = Line()
        if let series = board.pane.agenda.cutShort.first {
            line.append("\(series.summary.quoted) repeats too often to show in full  ", .bold)
        }
        if workspace.readOnlyReason != nil {
            line.append("Read-only  ", .bold)
        }
        return line + hints(columns: size.columns - line.columns)
    }

    private func keys(of page: Page) -> String {
        var keys = ["Esc back"]
        if page.hasMoreBelow {
            keys.insert("↓ more", at: 0)
        }
        if page.subject == .details {
            keys += editingHints
        }
        return keys.joined(separator: "  ")
    }

    /// As many as fit, the most useful first.
    private func hints(columns: Int) -> Line {
        var hints = ["? help", "q quit"]
        if board.entries.count > 1 {
            hints.append("Tab next")
        }
        if workspace.readOnlyReason == nil {
            hints += ["a add"] + editingHints
        }
        hints += ["/ search", "1-4 views"]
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

        switch board.chosen {
        case nil: return []
        case .toDo: return ["e edit", "x done", "d delete"]
        case .event(let occurrence) where occurrence.awaitsAnswer: return ["r answer", "e edit", "d delete"]
        case .event: return ["e edit", "d delete"]
        }
    }
}
