import CalDates
import CalEvents
import CalGrid
import CalSupport
import Foundation

/// Several months as small grids, with a dot for each calendar that has events on a day.
extension MonthSheet {
    private static let maxDots = 3
    /// A title, the weekdays and six weeks, so that rows line up from month to month.
    private static let rowsPerTile: CGFloat = 8
    /// A month's tile is at least as wide as it is high, and at most this many times.
    private static let maxTileRatio: CGFloat = 1.3
    private static let maxTextSize: CGFloat = 13
    /// The most characters of a weekday's name that fit above a column.
    private static let maxWeekdayNameWidth = 3

    /// The months in rows and columns, as large as the page allows.
    func drawSmallGrids(on page: inout Page) {
        let body = page.body.insetBy(dx: 0, dy: 4)
        let columnCount = bestColumnCount(in: body)
        let columnWidth = body.width / CGFloat(columnCount)
        let marks = DayMarks(agenda, calendars: calendars)

        for (index, grid) in grids.enumerated() {
            let size = tileSize(columnCount: columnCount, in: body)
            let column = CGFloat(index % columnCount)
            let row = CGFloat(index / columnCount)
            let topCenter = page.point(in: body, x: (column + 0.5) * columnWidth, y: row * size.height)

            let tile = CGRect(x: topCenter.x - size.width / 2, y: topCenter.y, width: size.width, height: size.height)
            let frame = tile.insetBy(dx: size.width * 0.06, dy: size.height * 0.02)
            drawSmall(grid, in: frame, marks: marks, on: &page)
        }
    }

    /// The fewest columns that give the largest tiles.
    private func bestColumnCount(in body: CGRect) -> Int {
        var bestCount = 1
        var largestArea: CGFloat = 0
        for columnCount in stride(from: 1, through: grids.count, by: 1) {
            let size = tileSize(columnCount: columnCount, in: body)
            let area = size.width * size.height
            if area > largestArea {
                bestCount = columnCount
                largestArea = area
            }
        }
        return bestCount
    }

    private func tileSize(columnCount: Int, in body: CGRect) -> CGSize {
        let rowCount = grids.count.ceilDivided(by: columnCount)
        let width = body.width / CGFloat(columnCount)
        let height = body.height / CGFloat(rowCount)
        return CGSize(width: min(width, height * Self.maxTileRatio), height: min(height, width))
    }

    private func drawSmall(_ grid: MonthGrid, in frame: CGRect, marks: DayMarks, on page: inout Page) {
        let rowHeight = frame.height / Self.rowsPerTile
        let textSize = min(rowHeight * 0.44, Self.maxTextSize)

        var titlePosition = CGPoint(x: frame.midX, y: frame.minY + rowHeight * 0.8)
        if let dates = grid.options.locale.gregorianTitle(of: grid.month) {
            let position = CGPoint(x: frame.midX, y: frame.minY + rowHeight * 1.05)
            let text = DrawingText(
                dates, at: position, size: textSize * 0.8, color: page.theme.softInk, anchor: .center)
            page.write(.gregorianDate, text.fitted(toWidth: frame.width))
            titlePosition.y = position.y - textSize * 1.1
        }

        let title = DrawingText(
            smallTitle(of: grid), at: titlePosition, size: textSize * 1.3, color: page.theme.accent, anchor: .center,
            isBold: true)
        page.write(.title, title.fitted(toWidth: frame.width))

        let gridHeight = rowHeight * CGFloat(grid.weeks.count + 1)
        let area = CGRect(x: frame.minX, y: frame.minY + rowHeight, width: frame.width, height: gridHeight)
        let geometry = geometry(of: grid, in: area, headerHeight: rowHeight, gutter: textSize * 1.6, on: page)
        drawLabels(geometry, length: weekdayLength(for: grid), size: textSize * 0.85, on: &page)

        let header = geometry.headerFrame
        let rule = page.pixels.horizontalHairline(y: header.maxY - rowHeight * 0.12, from: header.minX, to: header.maxX)
        page.stroke(.gridLine, rule, page.theme.rule)

        // A neighbour's days stand in its own grid, so they are left out here.
        for cell in grid.weeks.flatMap(\.cells) where cell.isInMonth {
            guard let cellFrame = geometry.frame(of: cell.day) else { continue }
            let center = CGPoint(x: cellFrame.midX, y: cellFrame.minY + cellFrame.height * 0.4)
            drawNumber(of: cell, at: center, size: textSize, on: &page)
            drawSelection(of: cell, in: cellFrame, on: &page)
            drawDots(marks[cell.day].colors, below: center, textSize: textSize, on: &page)
        }
    }

    /// The sheet of a whole year names that in its own title, so its months do not.
    private func smallTitle(of grid: MonthGrid) -> String {
        isWholeYear ? grid.options.locale.name(of: grid.month) : grid.title
    }

    private func weekdayLength(for grid: MonthGrid) -> CalendarLocale.NameLength {
        grid.weekdaySymbols(.short).allSatisfy { $0.columns <= Self.maxWeekdayNameWidth } ? .short : .narrow
    }

    /// A row of dots, centred under the number at `center`.
    private func drawDots(_ colors: [CalendarColor], below center: CGPoint, textSize: CGFloat, on page: inout Page) {
        let shown = colors.prefix(Self.maxDots)
        let middleIndex = CGFloat(shown.count - 1) / 2
        let y = center.y + textSize * 1.02

        for (index, color) in shown.enumerated() {
            let x = center.x + (CGFloat(index) - middleIndex) * textSize * 0.45
            page.fill(.eventDot, DrawingPath(circleAt: CGPoint(x: x, y: y), radius: textSize * 0.16), color)
        }
    }
}
