import CalDates
import CalEvents
import CalGrid
import Foundation

/// One month over the whole page, with the events in its cells.
extension MonthSheet {
    func drawLarge(_ layout: MonthLayout, selected: Occurrence? = nil, drag: EventDrag? = nil, on page: inout Page) {
        let geometry = layout.geometry
        shadeWeekends(geometry, on: &page)
        drawLines(geometry, on: &page)
        drawLabels(geometry, length: .full, size: min(12, 9 * page.textScale), on: &page)

        let painter = EventPainter(
            agenda: agenda, calendars: calendars, locale: geometry.grid.options.locale, selected: selected, drag: drag)
        painter.drawBars(of: layout, on: &page)
        drawDays(geometry, on: &page)
    }

    private func shadeWeekends(_ geometry: GridGeometry, on page: inout Page) {
        for cell in geometry.grid.weeks.flatMap(\.cells) where cell.isWeekend {
            guard let frame = geometry.frame(of: cell.day) else { continue }
            page.fill(.background, DrawingPath(frame), page.theme.weekend)
        }
    }

    private func drawLines(_ geometry: GridGeometry, on page: inout Page) {
        let rows = geometry.grid.weeks.indices
        let columns = geometry.grid.weekdays.indices
        let lastCell = geometry.frame(row: rows.count - 1, column: columns.count - 1)
        let whole = geometry.frame(row: 0, column: 0).union(lastCell)

        // The lines across run one pixel further, to close the corner with the last line down.
        let right = whole.maxX + page.pixels.hairline
        let rowTops = rows.map { row in geometry.frame(row: row, column: 0).minY }
        for y in rowTops + [whole.maxY] {
            let line = page.pixels.horizontalHairline(y: y, from: whole.minX, to: right)
            page.stroke(.gridLine, line, page.theme.rule)
        }

        let columnLefts = columns.map { column in geometry.frame(row: 0, column: column).minX }
        for x in columnLefts + [whole.maxX] {
            let line = page.pixels.verticalHairline(x: x, from: whole.minY, to: whole.maxY)
            page.stroke(.gridLine, line, page.theme.rule)
        }
    }

    /// Each day's number and its selection.
    private func drawDays(_ geometry: GridGeometry, on page: inout Page) {
        let scale = page.textScale
        for cell in geometry.grid.weeks.flatMap(\.cells) where !cell.isBlank {
            guard let frame = geometry.frame(of: cell.day) else { continue }
            drawNumber(of: cell, at: page.point(in: frame, x: 11 * scale, y: 10 * scale), size: 10 * scale, on: &page)
            drawSelection(of: cell, in: frame, on: &page)
            drawGregorianDate(of: cell, of: geometry.grid, in: frame, on: &page)
        }
    }

    /// Opposite the day's number, where that is not the Gregorian one.
    private func drawGregorianDate(of cell: DayCell, of grid: MonthGrid, in frame: CGRect, on page: inout Page) {
        guard !grid.month.system.hasGregorianMonths else { return }

        let date = grid.options.locale.dayAndMonth(of: cell.day)
        let position = page.point(in: frame, x: frame.width - 4, y: 12.5 * page.textScale)
        let text = DrawingText(
            date, at: position, size: 7 * page.textScale, color: page.theme.softInk, anchor: page.trailing)
        page.write(.gregorianDate, text)
    }
}
