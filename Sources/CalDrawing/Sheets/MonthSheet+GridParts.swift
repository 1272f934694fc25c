import CalDates
import CalEvents
import CalGrid
import Foundation

/// What a large month and a small one both have.
extension MonthSheet {
    /// How far the baseline lies below the middle of a line of text, as a share of the font's size.
    private static let baselineDrop: CGFloat = 0.35

    /// Lays a grid out in `frame`, with a margin for week numbers at the side where weeks begin.
    func geometry(
        of grid: MonthGrid, in frame: CGRect, headerHeight: CGFloat, gutter: CGFloat, on page: Page
    ) -> GridGeometry {
        var insets = GridInsets(top: frame.minY, left: frame.minX)
        if showsWeekNumbers {
            if page.isRightToLeft {
                insets.right += gutter
            } else {
                insets.left += gutter
            }
        }

        let size = CGSize(width: frame.maxX, height: frame.maxY)
        return GridGeometry(
            grid: grid, size: size, insets: insets, headerHeight: headerHeight, scale: page.pixels.scale)
    }

    /// The weekdays above the columns, and the numbers beside the rows.
    func drawLabels(_ geometry: GridGeometry, length: CalendarLocale.NameLength, size: CGFloat, on page: inout Page) {
        for (column, name) in geometry.grid.weekdaySymbols(length).enumerated() {
            let frame = geometry.headerFrame(column: column)
            let position = CGPoint(x: frame.midX, y: frame.midY + size * Self.baselineDrop)
            let text = DrawingText(name, at: position, size: size, color: page.theme.softInk, anchor: .center)
            page.write(.weekday, text.fitted(toWidth: frame.width))
        }

        if showsWeekNumbers {
            drawWeekNumbers(geometry, size: size, on: &page)
        }
    }

    /// A day's number around `center`, on a disc if it is today.
    func drawNumber(of cell: DayCell, at center: CGPoint, size: CGFloat, on page: inout Page) {
        let position = CGPoint(x: center.x, y: center.y + size * Self.baselineDrop)
        var text = DrawingText(String(cell.number), at: position, size: size, color: page.theme.ink, anchor: .center)
        var role = DrawingRole.dayNumber

        if !cell.isInMonth {
            role = .adjacentDayNumber
            text.color = page.theme.faintInk
        }
        if cell.day == today {
            page.fill(.today, DrawingPath(circleAt: center, radius: size * 0.78), page.theme.accent)
            text.color = page.theme.paper
            text.isBold = true
        }

        page.write(role, text)
    }

    func drawSelection(of cell: DayCell, in frame: CGRect, on page: inout Page) {
        guard selectedDays.contains(cell.day) else { return }

        let outline = DrawingPath(frame.insetBy(dx: 0.5, dy: 0.5), cornerRadius: 3)
        page.stroke(.selection, outline, page.theme.accent, width: 1)
    }

    private func drawWeekNumbers(_ geometry: GridGeometry, size: CGFloat, on page: inout Page) {
        let grid = geometry.grid
        for week in grid.weeks where grid.month.days.overlaps(week.days) {
            guard let firstCell = geometry.frame(of: week.days.lowerBound) else { continue }

            // In the middle of a low row, and near the top of a tall one.
            let middle = min(firstCell.height / 2, 9)
            let position = page.point(in: firstCell, x: -size * 0.4, y: middle + size * 0.3)
            let text = DrawingText(
                String(week.number), at: position, size: size * 0.85, color: page.theme.faintInk, anchor: page.trailing)
            page.write(.weekNumber, text)
        }
    }
}
