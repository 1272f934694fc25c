import CalDates
import CalEvents
import CalGrid
import Foundation

extension MonthSheet {
    private static let numberHeight: CGFloat = 19
    private static let laneHeight: CGFloat = 11.5
    private static let textSize: CGFloat = 7.5

    /// One month over the whole page, with the events in its cells.
    func drawLarge(_ grid: MonthGrid, on page: inout Page) {
        let geometry = geometry(of: grid, in: page.body, headerHeight: 22, gutter: 16, on: page)
        let cells = grid.weeks.flatMap(\.cells).compactMap { cell in
            geometry.frame(of: cell.day).map { (cell: cell, frame: $0) }
        }
        for (cell, frame) in cells where cell.isWeekend {
            page.fill(.background, DrawingPath(frame), page.theme.weekend)
        }
        drawLines(geometry, on: &page)
        drawLabels(geometry, length: .full, size: 9, on: &page)

        let laneCount = Int((geometry.frame(row: 0, column: 0).height - Self.numberHeight - 1) / Self.laneHeight)
        // Bars come first, so that they lie above the timed events of their first day.
        let occurrences = agenda.occurrences.filter(\.isBar) + agenda.occurrences.filter { !$0.isBar }
        let rows = WeekLanes.lanes(occurrences.map(\.days), in: grid, maximumLanes: laneCount)
        for (row, lanes) in rows.enumerated() {
            for bar in lanes.bars {
                let span = geometry.frame(row: row, column: bar.columns.lowerBound).union(
                    geometry.frame(row: row, column: bar.columns.upperBound))
                draw(
                    occurrences[bar.index], as: bar, in: lane(bar.lane, of: span), locale: grid.options.locale,
                    on: &page)
            }
        }
        for (index, (cell, frame)) in cells.enumerated() where !cell.isBlank {
            drawNumber(of: cell, at: page.point(in: frame, x: 11, y: 10), size: 10, on: &page)
            drawSelection(of: cell, in: frame, on: &page)
            let hidden = rows[index / 7].hiddenCount(on: cell.day)
            guard hidden > 0 else { continue }
            let position = page.point(in: lane(laneCount - 1, of: frame), x: 8, y: 8)
            page.write(
                .overflow,
                DrawingText(
                    "+\(hidden) more", at: position, size: Self.textSize, color: page.theme.softInk,
                    anchor: page.leading))
        }
    }

    private func drawLines(_ geometry: GridGeometry, on page: inout Page) {
        let rowCount = geometry.grid.weeks.count
        let whole = geometry.frame(row: 0, column: 0).union(geometry.frame(row: rowCount - 1, column: 6))
        for y in (0..<rowCount).map({ geometry.frame(row: $0, column: 0).minY }) + [whole.maxY] {
            page.stroke(
                .gridLine,
                page.pixels.horizontalHairline(y: y, from: whole.minX, to: whole.maxX + page.pixels.hairline),
                page.theme.rule)
        }
        for x in (0..<7).map({ geometry.frame(row: 0, column: $0).minX }) + [whole.maxX] {
            page.stroke(
                .gridLine, page.pixels.verticalHairline(x: x, from: whole.minY, to: whole.maxY), page.theme.rule)
        }
    }

    private func lane(_ index: Int, of cells: CGRect) -> CGRect {
        let top = cells.minY + Self.numberHeight + CGFloat(index) * Self.laneHeight
        return CGRect(x: cells.minX + 2.5, y: top, width: cells.width - 4.5, height: Self.laneHeight - 1)
    }

    private func draw(
        _ occurrence: Occurrence, as bar: WeekLanes.Bar, in frame: CGRect, locale: CalendarLocale, on page: inout Page
    ) {
        let (theme, color) = (page.theme, color(ofCalendar: occurrence.calendar))
        if occurrence.isBar {
            page.fill(.eventBar, outline(of: bar, in: frame, on: page), theme.wash(color))
        } else {
            page.fill(.eventDot, DrawingPath(circleAt: page.point(in: frame, x: 3.5, y: 5.3), radius: 2.2), color)
        }
        var x: CGFloat = occurrence.isBar && !bar.continuesBefore ? 4 : 8
        var items: [DisplayList.Item] = []
        func add(_ role: DrawingRole, _ string: String, _ color: CalendarColor) {
            let text = DrawingText(
                string, at: page.point(in: frame, x: x, y: 8), size: Self.textSize, color: color, anchor: page.leading
            )
            .fitted(toWidth: frame.width - x - (bar.continuesAfter ? 5 : 1))
            items.append(DisplayList.Item(role, .text(text)))
            x += text.estimatedWidth + 2.5
        }
        if !occurrence.isAllDay, !bar.continuesBefore {
            add(.eventTime, locale.clockTime(agenda.zone.wallTime(at: occurrence.start)), theme.softInk)
        }
        add(.eventTitle, occurrence.summary, theme.ink)
        page.list.items.append(DisplayList.Item(.clip, .clip(DrawingPath(frame), items)))
    }

    /// An end that goes on in another row comes to a point.
    private func outline(of bar: WeekLanes.Bar, in frame: CGRect, on page: Page) -> DrawingPath {
        guard bar.continuesBefore || bar.continuesAfter else { return DrawingPath(frame, cornerRadius: 2.5) }
        let (start, end): (CGFloat, CGFloat) = (bar.continuesBefore ? 4 : 0, frame.width - (bar.continuesAfter ? 4 : 0))
        let middle = frame.height / 2
        let corners = [
            (start, 0), (end, 0), (frame.width, middle), (end, frame.height), (start, frame.height), (0, middle),
        ]
        return DrawingPath(through: corners.map { page.point(in: frame, x: $0, y: $1) }, isClosed: true)
    }
}

extension Occurrence {
    fileprivate var isBar: Bool { isAllDay || days.count > 1 }
}
