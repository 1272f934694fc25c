/// What an item of a drawing is for. Make your own for drawings of your own.
public struct DrawingRole: RawRepresentable, Hashable, Codable, Sendable {
    /// The name.
    public let rawValue: String

    /// The role with that name.
    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    /// The paper, and the shading of weekends.
    public static let background: DrawingRole = DrawingRole(rawValue: "background")
    /// The band behind the title.
    public static let header: DrawingRole = DrawingRole(rawValue: "header")
    /// The title of a sheet, or of a small month.
    public static let title: DrawingRole = DrawingRole(rawValue: "title")
    /// The calendars' names and colours, or a chart's total.
    public static let legend: DrawingRole = DrawingRole(rawValue: "legend")
    /// The name above a column.
    public static let weekday: DrawingRole = DrawingRole(rawValue: "weekday")
    /// The number beside a row.
    public static let weekNumber: DrawingRole = DrawingRole(rawValue: "weekNumber")
    /// A line between cells, or across a chart.
    public static let gridLine: DrawingRole = DrawingRole(rawValue: "gridLine")
    /// The number of a day of the month.
    public static let dayNumber: DrawingRole = DrawingRole(rawValue: "dayNumber")
    /// The grey number of a day of another month.
    public static let adjacentDayNumber: DrawingRole = DrawingRole(rawValue: "adjacentDayNumber")
    /// A Gregorian date in a grid of another system.
    public static let gregorianDate: DrawingRole = DrawingRole(rawValue: "gregorianDate")
    /// The disc behind today's number.
    public static let today: DrawingRole = DrawingRole(rawValue: "today")
    /// The outline of a selected day.
    public static let selection: DrawingRole = DrawingRole(rawValue: "selection")
    /// The bar of an event that is all-day or lasts several days.
    public static let eventBar: DrawingRole = DrawingRole(rawValue: "eventBar")
    /// A dot in a calendar's colour.
    public static let eventDot: DrawingRole = DrawingRole(rawValue: "eventDot")
    /// The time before a title.
    public static let eventTime: DrawingRole = DrawingRole(rawValue: "eventTime")
    /// The title of an event.
    public static let eventTitle: DrawingRole = DrawingRole(rawValue: "eventTitle")
    /// "+N more".
    public static let overflow: DrawingRole = DrawingRole(rawValue: "overflow")
    /// What keeps text in its place if the font is wider than was reckoned.
    public static let clip: DrawingRole = DrawingRole(rawValue: "clip")
    /// An axis of a chart.
    public static let axis: DrawingRole = DrawingRole(rawValue: "axis")
    /// A mark on a chart's horizontal axis.
    public static let tick: DrawingRole = DrawingRole(rawValue: "tick")
    /// A label on the axis of days.
    public static let dayLabel: DrawingRole = DrawingRole(rawValue: "dayLabel")
    /// A label on the axis of hours.
    public static let hourLabel: DrawingRole = DrawingRole(rawValue: "hourLabel")
    /// A number on a line chart's horizontal axis.
    public static let xLabel: DrawingRole = DrawingRole(rawValue: "xLabel")
    /// A number on a line chart's vertical axis.
    public static let yLabel: DrawingRole = DrawingRole(rawValue: "yLabel")
    /// The line through a chart's values.
    public static let chartLine: DrawingRole = DrawingRole(rawValue: "chartLine")
    /// The area under that line.
    public static let chartArea: DrawingRole = DrawingRole(rawValue: "chartArea")
    /// The dot on one value.
    public static let chartPoint: DrawingRole = DrawingRole(rawValue: "chartPoint")
}
