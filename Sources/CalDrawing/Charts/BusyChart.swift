import CalDates
import CalEvents

/// A line chart of the busy hours of each day.
public struct BusyChart: Hashable, Sendable {

    /// The days, in order and without gaps.
    public var loads: [DayLoad]
    /// The heading.
    public var title: String
    /// Names the months, and gives the weekend and the direction.
    public var locale: CalendarLocale
    /// The system whose days and months label the axis.
    public var system: CalendarSystem

    /// A chart of `loads`, which an agenda gives.
    public init(_ loads: [DayLoad], title: String, locale: CalendarLocale = .posix, system: CalendarSystem = .gregorian)
    {
        self.loads = loads
        self.title = title
        self.locale = locale
        self.system = system
    }

    /// The chart as a drawing.
    public func drawing(_ style: SheetStyle = SheetStyle()) -> DisplayList {
        var page = Page(title: title, style: style, isRightToLeft: locale.isRightToLeft)
        page.writeLegend([LegendEntry(label: loads.summary, color: nil)])

        let plot = BusyPlot(chart: self, in: page.body)
        plot.draw(on: &page)
        return page.list
    }
}
