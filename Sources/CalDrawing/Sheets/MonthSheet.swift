import CalDates
import CalEvents
import CalGrid
import Foundation

/// A page to print: one month with its events, or several months as small grids with a dot for each calendar.
public struct MonthSheet: Hashable, Sendable {
    /// The months.
    public var grids: [MonthGrid]
    /// The occurrences on the grids' days.
    public var agenda: Agenda
    /// Gives the calendars their colours.
    public var calendars: [CalendarInfo]
    /// The day to mark as today.
    public var today: Day?
    /// The days to mark as selected.
    public var selectedDays: Set<Day> = []
    /// Whether the rows are numbered.
    public var showsWeekNumbers = false

    /// A sheet of several months.
    public init(_ grids: [MonthGrid], agenda: Agenda, calendars: [CalendarInfo] = [], today: Day? = nil) {
        self.grids = grids
        self.agenda = agenda
        self.calendars = calendars
        self.today = today
    }

    /// A sheet of one month.
    public init(_ grid: MonthGrid, agenda: Agenda, calendars: [CalendarInfo] = [], today: Day? = nil) {
        self.init([grid], agenda: agenda, calendars: calendars, today: today)
    }

    /// The sheet as a drawing.
    public func drawing(_ style: SheetStyle = SheetStyle()) -> DisplayList {
        let isRightToLeft = grids.first?.options.locale.isRightToLeft ?? false
        var page = Page(title: title, style: style, isRightToLeft: isRightToLeft)
        if grids.count == 1, let dates = grids[0].options.locale.gregorianTitle(of: grids[0].month) {
            page.writeSubtitle(dates, as: .gregorianDate)
        }
        page.writeLegend(of: agenda, calendars: calendars)

        if grids.count == 1 {
            let geometry = geometry(of: grids[0], in: page.body, headerHeight: 22, gutter: 16, on: page)
            drawLarge(
                MonthLayout(agenda.spans, in: agenda.zone, geometry: geometry, numberHeight: 19, laneHeight: 11.5),
                on: &page)
        } else {
            drawSmallGrids(on: &page)
        }
        return page.list
    }

    /// A month as a view on a screen, without a header.
    ///
    /// - Parameters:
    ///   - layout: The layout of the agenda's `spans`.
    ///   - style: The colours and the scale.
    ///   - selected: The event to mark.
    ///   - drag: A drag to show, of the selected event or of a new one.
    /// - Returns: A drawing in the layout's coordinates.
    public func drawing(
        of layout: MonthLayout, _ style: SheetStyle = SheetStyle(), selected: Occurrence? = nil, drag: EventDrag? = nil
    ) -> DisplayList {
        let rows = layout.geometry.rowsFrame
        var page = Page(
            title: title, style: style, isRightToLeft: layout.isRightToLeft,
            viewSize: CGSize(width: rows.maxX, height: rows.maxY))
        drawLarge(layout, selected: selected, drag: drag, on: &page)
        return page.list
    }

    var isWholeYear: Bool { grids.map(\.month) == grids.first?.month.monthsOfYear }

    func color(ofCalendar name: String) -> CalendarColor { calendars.color(of: name) }

    var title: String {
        guard let first = grids.first, let last = grids.last else { return "" }
        guard grids.count > 1 else { return first.title }

        if isWholeYear {
            return first.options.locale.yearTitle(of: last.month)
        }
        return "\(first.title) – \(last.title)"
    }

}

// MARK: What large and small months share

extension MonthSheet {
    /// Lays a grid out in `frame`, with a margin for week numbers at the side where weeks begin.
    func geometry(
        of grid: MonthGrid, in frame: CGRect, headerHeight: CGFloat, gutter: CGFloat, on page: Page
    ) -> GridGeometry {
        var insets = GridInsets(top: frame.minY, left: frame.minX)
        if showsWeekNumbers, page.isRightToLeft {
            insets.right += gutter
        } else if showsWeekNumbers {
            insets.left += gutter
        }

        let size = CGSize(width: frame.maxX, height: frame.maxY)
        return GridGeometry(
            grid: grid, size: size, insets: insets, headerHeight: headerHeight, scale: page.pixels.scale)
    }

    /// The weekdays above the columns, and the numbers beside the rows.
    func drawLabels(_ geometry: GridGeometry, length: CalendarLocale.NameLength, size: CGFloat, on page: inout Page) {
        for (column, name) in geometry.grid.weekdaySymbols(length).enumerated() {
            let frame = geometry.headerFrame(column: column)
            let center = CGPoint(x: frame.midX, y: frame.midY)
            let text = DrawingText(name, centeredOn: center, size: size, color: page.theme.softInk)
            page.write(.weekday, text.fitted(toWidth: frame.width))
        }

        if showsWeekNumbers {
            drawWeekNumbers(geometry, size: size, on: &page)
        }
    }

    /// A day's number around `center`, on a disc if it is today.
    func drawNumber(of cell: DayCell, at center: CGPoint, size: CGFloat, on page: inout Page) {
        page.writeNumber(cell.number, at: center, size: size, isToday: cell.day == today, isInMonth: cell.isInMonth)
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
