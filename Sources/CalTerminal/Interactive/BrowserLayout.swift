import CalSupport

/// Where the grid and the day's list go on a terminal of some size. The last row is the status line.
struct BrowserLayout {
    static let statusRows: Int = 1

    private static let weekCount: Int = 6
    /// On a narrower terminal the list stands below the grid.
    private static let narrowestSideBySide: Int = 60
    private static let listPercent: Int = 30
    private static let listWidths: ClosedRange<Int> = 44...70
    private static let gapColumns: Int = 2
    private static let gapRows: Int = 1
    private static let smallestCellWithTitles: TerminalSize = TerminalSize(columns: 10, rows: 3)

    /// The size of a day in the grid.
    let cell: TerminalSize
    let listColumn: Int
    let listRow: Int

    init(_ size: TerminalSize) {
        cell = Self.cell(on: size)

        if size.columns >= Self.narrowestSideBySide {
            listColumn = 7 * cell.columns + Self.gapColumns
            listRow = 0
        } else {
            listColumn = 0
            listRow = MonthPaneView.headingRows + Self.weekCount + Self.gapRows
        }
    }

    func isInList(column: Int, row: Int) -> Bool {
        column >= listColumn && row >= listRow
    }

    func arrange(grid: [Line], list: [Line]) -> [Line] {
        let isListBelow = listRow > 0
        guard isListBelow else { return grid.beside(list, width: listColumn) }
        return grid + [Line()] + list
    }

    /// As large as the list leaves room for, if that is enough for titles.
    private static func cell(on size: TerminalSize) -> TerminalSize {
        let listWidth = (size.columns * listPercent / 100).clamped(to: listWidths)
        let rowsForWeeks = size.rows - statusRows - MonthPaneView.headingRows
        let largest = TerminalSize(columns: (size.columns - listWidth) / 7, rows: rowsForWeeks / weekCount)

        let fitsTitles =
            largest.columns >= smallestCellWithTitles.columns && largest.rows >= smallestCellWithTitles.rows
        guard fitsTitles else { return MonthPaneView.smallCell }
        return largest
    }
}
