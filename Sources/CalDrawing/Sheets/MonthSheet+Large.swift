import CalDates
import CalEvents
import CalGrid
import Foundation

/// One month over the whole page, with the events in its cells.
extension MonthSheet {
    /// The room at the top of a cell for the day's number.
    private static let numberHeight: CGFloat = 19
    private static let laneHeight: CGFloat = 11.5

    func drawLarge(_ grid: MonthGrid, on page: inout Page) {
        let geometry = geometry(of: grid, in: page.body, headerHeight: 22, gutter: 16, on: page)
        shadeWeekends(geometry, on: &page)
        drawLines(geometry, on: &page)
        drawLabels(geometry, length: .full, size: 9, on: &page)

        let cellHeight = geometry.frame(row: 0, column: 0).height
        let laneCount = Int((cellHeight - Self.numberHeight - 1) / Self.laneHeight)
        // Bars come first, so that they lie above the timed events of their first day.
        let occurrences = agenda.occurrences.filter(\.isBar) + agenda.occurrences.filter { !$0.isBar }
        let rows = WeekLanes.lanes(occurrences.map(\.days), in: grid, maximumLanes: laneCount)

        drawEvents(occurrences, in: rows, geometry, on: &page)
        drawDays(geometry, rows: rows, lastLane: laneCount - 1, on: &page)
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

    private func drawEvents(
        _ occurrences: [Occurrence], in rows: [WeekLanes], _ geometry: GridGeometry, on page: inout Page
    ) {
        for (row, lanes) in rows.enumerated() {
            for bar in lanes.bars {
                let leftCell = geometry.frame(row: row, column: bar.columns.lowerBound)
                let rightCell = geometry.frame(row: row, column: bar.columns.upperBound)
                let occurrence = occurrences[bar.index]

                let strip = EventStrip(
                    occurrence: occurrence,
                    bar: bar,
                    frame: frame(ofLane: bar.lane, in: leftCell.union(rightCell)),
                    color: color(ofCalendar: occurrence.calendar))
                strip.draw(in: agenda.zone, locale: geometry.grid.options.locale, on: &page)
            }
        }
    }

    /// Each day's number, its selection and its "+N more".
    private func drawDays(_ geometry: GridGeometry, rows: [WeekLanes], lastLane: Int, on page: inout Page) {
        for (week, lanes) in zip(geometry.grid.weeks, rows) {
            for cell in week.cells where !cell.isBlank {
                guard let cellFrame = geometry.frame(of: cell.day) else { continue }
                drawNumber(of: cell, at: page.point(in: cellFrame, x: 11, y: 10), size: 10, on: &page)
                drawSelection(of: cell, in: cellFrame, on: &page)
                drawGregorianDate(of: cell, of: geometry.grid, in: cellFrame, on: &page)

                let hiddenCount = lanes.hiddenCount(on: cell.day)
                if hiddenCount > 0 {
                    drawOverflow(hiddenCount, in: frame(ofLane: lastLane, in: cellFrame), on: &page)
                }
            }
        }
    }

    /// Opposite the day's number, where that is not the Gregorian one.
    private func drawGregorianDate(of cell: DayCell, of grid: MonthGrid, in frame: CGRect, on page: inout Page) {
        guard !grid.month.system.hasGregorianMonths else { return }

        let date = grid.options.locale.dayAndMonth(of: cell.day)
        let position = page.point(in: frame, x: frame.width - 4, y: 12.5)
        let text = DrawingText(date, at: position, size: 7, color: page.theme.softInk, anchor: page.trailing)
        page.write(.gregorianDate, text)
    }

    private func drawOverflow(_ count: Int, in lane: CGRect, on page: inout Page) {
        let position = page.point(in: lane, x: EventStrip.textIndent, y: EventStrip.baseline)
        let text = DrawingText(
            "+\(count) more", at: position, size: EventStrip.textSize, color: page.theme.softInk, anchor: page.leading)
        page.write(.overflow, text)
    }

    /// A lane across `cells`, clear of the grid's lines and of the next lane.
    private func frame(ofLane index: Int, in cells: CGRect) -> CGRect {
        let top = cells.minY + Self.numberHeight + CGFloat(index) * Self.laneHeight
        return CGRect(x: cells.minX + 2.5, y: top, width: cells.width - 4.5, height: Self.laneHeight - 1)
    }
}

/// An occurrence in one lane of a large month: a bar or a dot, and then its time and title.
private struct EventStrip {
    static let textSize: CGFloat = 7.5
    static let baseline: CGFloat = 8
    /// Where text begins after a dot or a pointed end.
    static let textIndent: CGFloat = 8
    private static let textIndentInBar: CGFloat = 4
    private static let gapAfterTime: CGFloat = 2.5
    /// How long the point is in which a bar ends if it goes on in another row.
    private static let tipLength: CGFloat = 4

    let occurrence: Occurrence
    let bar: WeekLanes.Bar
    let frame: CGRect
    let color: CalendarColor

    func draw(in zone: Zone, locale: CalendarLocale, on page: inout Page) {
        if occurrence.isBar {
            page.fill(.eventBar, outline(on: page), page.theme.wash(color))
        } else {
            let center = page.point(in: frame, x: 3.5, y: 5.3)
            page.fill(.eventDot, DrawingPath(circleAt: center, radius: 2.2), color)
        }

        var items: [DisplayList.Item] = []
        var x = textStart
        let showsTime = !occurrence.isAllDay && !bar.continuesBefore
        if showsTime {
            let clockTime = locale.clockTime(zone.wallTime(at: occurrence.start))
            let time = text(clockTime, x: x, color: page.theme.softInk, on: page)
            items.append(DisplayList.Item(role: .eventTime, content: .text(time)))
            x += time.estimatedWidth + Self.gapAfterTime
        }

        let title = text(occurrence.summary, x: x, color: page.theme.ink, on: page)
        items.append(DisplayList.Item(role: .eventTitle, content: .text(title)))
        page.add(.clip, .clip(DrawingPath(frame), items))
    }

    private var hasRoundedStart: Bool { occurrence.isBar && !bar.continuesBefore }
    private var textStart: CGFloat { hasRoundedStart ? Self.textIndentInBar : Self.textIndent }
    private var leadingTip: CGFloat { bar.continuesBefore ? Self.tipLength : 0 }
    private var trailingTip: CGFloat { bar.continuesAfter ? Self.tipLength : 0 }

    /// Text from `x`, cut so that it ends a point before the strip or its tip does.
    private func text(_ string: String, x: CGFloat, color: CalendarColor, on page: Page) -> DrawingText {
        let position = page.point(in: frame, x: x, y: Self.baseline)
        let text = DrawingText(string, at: position, size: Self.textSize, color: color, anchor: page.leading)
        let endMargin = trailingTip + 1
        return text.fitted(toWidth: frame.width - x - endMargin)
    }

    private func outline(on page: Page) -> DrawingPath {
        guard bar.continuesBefore || bar.continuesAfter else { return DrawingPath(frame, cornerRadius: 2.5) }

        let start = leadingTip
        let end = frame.width - trailingTip
        let middle = frame.height / 2
        let corners = [
            page.point(in: frame, x: start, y: 0),
            page.point(in: frame, x: end, y: 0),
            page.point(in: frame, x: frame.width, y: middle),
            page.point(in: frame, x: end, y: frame.height),
            page.point(in: frame, x: start, y: frame.height),
            page.point(in: frame, x: 0, y: middle),
        ]
        return DrawingPath(through: corners, isClosed: true)
    }
}

extension Occurrence {
    /// Whether it is drawn as a bar, rather than after a dot.
    fileprivate var isBar: Bool { isAllDay || days.count > 1 }
}
