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
    public var showsWeekNumbers: Bool = false

    /// A sheet of several months.
    public init(_ grids: [MonthGrid], agenda: Agenda, calendars: [CalendarInfo] = [], today: Day? = nil) {
        (self.grids, self.agenda, self.calendars, self.today) = (grids, agenda, calendars, today)
    }

    /// A sheet of one month.
    public init(_ grid: MonthGrid, agenda: Agenda, calendars: [CalendarInfo] = [], today: Day? = nil) {
        self.init([grid], agenda: agenda, calendars: calendars, today: today)
    }

    /// The sheet as a drawing.
    public func drawing(_ style: SheetStyle = SheetStyle()) -> DisplayList {
        var page = Page(title: title, style: style, isRightToLeft: grids.first?.options.locale.isRightToLeft ?? false)
        page.writeLegend(
            Set(agenda.occurrences.map(\.calendar)).sorted().prefix(16).map { ($0, color(ofCalendar: $0)) })
        if grids.count == 1 { drawLarge(grids[0], on: &page) } else { drawSmallGrids(on: &page) }
        return page.list
    }

    private var title: String {
        guard let first = grids.first, let last = grids.last else { return "" }
        if grids.count == 1 { return first.title }
        return isWholeYear ? first.options.locale.yearTitle(of: last.month) : "\(first.title) – \(last.title)"
    }

    var isWholeYear: Bool { grids.map(\.month) == grids.first?.month.monthsOfYear }

    func color(ofCalendar name: String) -> CalendarColor {
        (calendars.first { $0.name == name } ?? CalendarInfo(name: name)).displayColor
    }

    /// Lays a grid out in `frame`, with a margin for week numbers at the side where weeks begin.
    func geometry(of grid: MonthGrid, in frame: CGRect, headerHeight: CGFloat, gutter: CGFloat, on page: Page)
        -> GridGeometry
    {
        let gutter = showsWeekNumbers ? gutter : 0
        let insets = GridInsets(
            top: frame.minY, left: frame.minX + (page.isRightToLeft ? 0 : gutter),
            right: page.isRightToLeft ? gutter : 0)
        return GridGeometry(
            grid: grid, size: CGSize(width: frame.maxX, height: frame.maxY), insets: insets, headerHeight: headerHeight,
            scale: page.pixels.scale)
    }

    /// The weekdays above the columns, and the numbers beside the rows.
    func drawLabels(_ geometry: GridGeometry, length: CalendarLocale.NameLength, size: CGFloat, on page: inout Page) {
        for (column, name) in geometry.grid.weekdaySymbols(length).enumerated() {
            let frame = geometry.headerFrame(column: column)
            let text = DrawingText(
                name, at: CGPoint(x: frame.midX, y: frame.midY + size * 0.35), size: size, color: page.theme.softInk,
                anchor: .center)
            page.write(.weekday, text.fitted(toWidth: frame.width))
        }
        for week in geometry.grid.weeks where showsWeekNumbers {
            guard let frame = geometry.frame(of: week.days.lowerBound), geometry.grid.month.days.overlaps(week.days)
            else { continue }
            let position = page.point(in: frame, x: -size * 0.4, y: min(frame.height / 2, 9) + size * 0.3)
            page.write(
                .weekNumber,
                DrawingText(
                    String(week.number), at: position, size: size * 0.85, color: page.theme.faintInk,
                    anchor: page.trailing))
        }
    }

    /// A day's number around `center`, on a disc if it is today.
    func drawNumber(of cell: DayCell, at center: CGPoint, size: CGFloat, on page: inout Page) {
        let (theme, isToday) = (page.theme, cell.day == today)
        if isToday { page.fill(.today, DrawingPath(circleAt: center, radius: size * 0.78), theme.accent) }
        let text = DrawingText(
            String(cell.number), at: CGPoint(x: center.x, y: center.y + size * 0.35), size: size,
            color: isToday ? theme.paper : cell.isInMonth ? theme.ink : theme.faintInk, anchor: .center, isBold: isToday
        )
        page.write(cell.isInMonth ? .dayNumber : .adjacentDayNumber, text)
    }

    func drawSelection(of cell: DayCell, in frame: CGRect, on page: inout Page) {
        guard selectedDays.contains(cell.day) else { return }
        page.stroke(
            .selection, DrawingPath(frame.insetBy(dx: 0.5, dy: 0.5), cornerRadius: 3), page.theme.accent, width: 1)
    }
}
