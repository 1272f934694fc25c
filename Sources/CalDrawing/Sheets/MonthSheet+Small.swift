import CalEvents
import CalGrid
import CalSupport
import Foundation

extension MonthSheet {
    private static let mostDots: Int = 3

    /// The months in rows and columns, as large as the page allows.
    func drawSmallGrids(on page: inout Page) {
        guard !grids.isEmpty else { return }
        let body = page.body.insetBy(dx: 0, dy: 4)
        func tile(columns: Int) -> CGSize {
            let (width, height) = (
                body.width / CGFloat(columns), body.height / CGFloat(grids.count.ceilDivided(by: columns))
            )
            return CGSize(width: min(width, height * 1.3), height: min(height, width))
        }
        let columns =
            (1...grids.count).max {
                tile(columns: $0).width * tile(columns: $0).height < tile(columns: $1).width * tile(columns: $1).height
            } ?? 1
        let (size, pitch) = (tile(columns: columns), body.width / CGFloat(columns))
        let marks = DayMarks(agenda, calendars: calendars)
        for (index, grid) in grids.enumerated() {
            let center = page.point(
                in: body, x: (CGFloat(index % columns) + 0.5) * pitch, y: CGFloat(index / columns) * size.height)
            let frame = CGRect(x: center.x - size.width / 2, y: center.y, width: size.width, height: size.height)
            drawSmall(grid, in: frame.insetBy(dx: size.width * 0.06, dy: size.height * 0.02), marks: marks, on: &page)
        }
    }

    private func drawSmall(_ grid: MonthGrid, in frame: CGRect, marks: DayMarks, on page: inout Page) {
        // A title, the weekdays and six rows, so that rows line up from month to month.
        let rowHeight = frame.height / 8
        let size = min(rowHeight * 0.44, 13)
        let name = isWholeYear ? grid.options.locale.name(of: grid.month) : grid.title
        let position = CGPoint(x: frame.midX, y: frame.minY + rowHeight * 0.8)
        page.write(
            .title,
            DrawingText(name, at: position, size: size * 1.3, color: page.theme.accent, anchor: .center, isBold: true)
                .fitted(toWidth: frame.width))
        let area = CGRect(
            x: frame.minX, y: frame.minY + rowHeight, width: frame.width,
            height: rowHeight * CGFloat(grid.weeks.count + 1))
        let geometry = geometry(of: grid, in: area, headerHeight: rowHeight, gutter: size * 1.6, on: page)
        drawLabels(
            geometry, length: grid.weekdaySymbols().contains { $0.columns > 3 } ? .narrow : .short, size: size * 0.85,
            on: &page)
        let header = geometry.headerFrame
        page.stroke(
            .gridLine,
            page.pixels.horizontalHairline(y: header.maxY - rowHeight * 0.12, from: header.minX, to: header.maxX),
            page.theme.rule)
        // A neighbour's days stand in its own grid, so they are left out here.
        for cell in grid.weeks.flatMap(\.cells) where cell.isInMonth {
            guard let frame = geometry.frame(of: cell.day) else { continue }
            let center = CGPoint(x: frame.midX, y: frame.minY + frame.height * 0.4)
            drawNumber(of: cell, at: center, size: size, on: &page)
            drawSelection(of: cell, in: frame, on: &page)
            let colors = marks[cell.day].colors.prefix(Self.mostDots)
            for (index, color) in colors.enumerated() {
                let x = center.x + (CGFloat(index) - CGFloat(colors.count - 1) / 2) * size * 0.45
                page.fill(
                    .eventDot, DrawingPath(circleAt: CGPoint(x: x, y: center.y + size * 1.02), radius: size * 0.16),
                    color)
            }
        }
    }
}
