import CalSupport

/// Where the grid and the day's list go on a terminal of some size. The last row is the status line.
struct BrowserLayout {
    let cell: TerminalSize
    let listColumn: Int
    let listRow: Int

    init(_ size: TerminalSize) {
        let listWidth = (size.columns * 3 / 10).clamped(to: 44...70)
        let large = TerminalSize(
            columns: (size.columns - listWidth) / 7, rows: (size.rows - 1 - MonthPaneView.headingRows) / 6)
        cell = large.columns >= 10 && large.rows >= 3 ? large : MonthPaneView.smallCell
        let isBeside = size.columns >= 60
        listColumn = isBeside ? 7 * cell.columns + 2 : 0
        listRow = isBeside ? 0 : MonthPaneView.headingRows + 7
    }

    func isInList(column: Int, row: Int) -> Bool {
        column >= listColumn && row >= listRow
    }

    func arrange(grid: [Line], list: [Line]) -> [Line] {
        listRow == 0 ? grid.beside(list, width: listColumn) : grid + [Line()] + list
    }
}
