import CalDates
import CalEvents
import CalGrid

/// A page to print: one month with its events, or several months as small grids with a dot for each calendar.
public struct MonthSheet: Hashable, Sendable {
    private static let mostLegendEntries: Int = 16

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
        page.writeLegend(legend)

        if grids.count == 1 {
            drawLarge(grids[0], on: &page)
        } else {
            drawSmallGrids(on: &page)
        }
        return page.list
    }

    var isWholeYear: Bool { grids.map(\.month) == grids.first?.month.monthsOfYear }

    func color(ofCalendar name: String) -> CalendarColor {
        let calendar = calendars.first { $0.name == name } ?? CalendarInfo(name: name)
        return calendar.displayColor
    }

    private var title: String {
        guard let first = grids.first, let last = grids.last else { return "" }
        guard grids.count > 1 else { return first.title }

        if isWholeYear {
            return first.options.locale.yearTitle(of: last.month)
        }
        return "\(first.title) – \(last.title)"
    }

    /// The calendars that have occurrences, by name.
    private var legend: [LegendEntry] {
        let names = Set(agenda.occurrences.map(\.calendar)).sorted()
        return names.prefix(Self.mostLegendEntries).map { name in
            LegendEntry(label: name, color: color(ofCalendar: name))
        }
    }
}
