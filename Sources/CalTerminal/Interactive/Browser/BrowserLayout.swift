import CalSupport

/// Where the grid, the list and the chosen entry's details go on a terminal of some size.
struct BrowserLayout {
    static let smallGridRows: Int = MonthPaneView.headingRows + weekCount

    private static let statusRows: Int = 1
    private static let weekCount: Int = 6
    /// On a narrower terminal the list stands below the grid.
    private static let narrowestSideBySide: Int = 60
    private static let listPercent: Int = 30
    private static let listWidths: ClosedRange<Int> = 44...70
    private static let gapColumns: Int = 2
    private static let gapRows: Int = 1
    private static let smallestCellWithTitles: TerminalSize = TerminalSize(columns: 10, rows: 3)
    /// With fewer rows the list has them all.
    private static let lowestWithDetails: Int = 34

    /// The rows above the status line.
    let room: Int
    /// The size of a day in the grid.
    let cell: TerminalSize
    private(set) var listColumn: Int = 0
    private(set) var listRow: Int = 0
    private(set) var detailRows: Int = 0
    private let hasList: Bool

    init(_ size: TerminalSize, view: Board.View) {
        room = size.rows - Self.statusRows
        cell = Self.cell(on: size)
        hasList = view != .week

        if view == .month, size.columns >= Self.narrowestSideBySide {
            listColumn = 7 * cell.columns + Self.gapColumns
        } else if view == .month {
            listRow = Self.smallGridRows + Self.gapRows
        }
        if hasList, room - listRow >= Self.lowestWithDetails {
            detailRows = (room - listRow) / 4
        }
    }

    var listRows: Int { room - listRow - detailRows }

    func isInList(column: Int, row: Int) -> Bool {
        hasList && column >= listColumn && row >= listRow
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
