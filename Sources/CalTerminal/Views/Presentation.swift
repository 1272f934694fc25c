import CalDates
import CalEvents
import CalSupport
import Foundation

/// Turns calendar values into text for one screen and one viewer.
package struct Presentation: Sendable {
    /// How far rows stand in from their heading.
    static let rowIndent = 2
    private static let maxCalendarLabelWidth = 24

    package var screen: Screen
    package let locale: CalendarLocale
    package let zone: Zone
    /// The zone of a second ruler beside the hours.
    package var secondZone: Zone?
    package let today: Day
    let calendars: [CalendarInfo]
    /// The most columns that a time takes. Morning and afternoon may have names of different lengths.
    let clockWidth: Int
    private let colors: [String: CalendarColor]

    package init(screen: Screen, locale: CalendarLocale, zone: Zone, today: Day, calendars: [CalendarInfo]) {
        self.screen = screen
        self.locale = locale
        self.zone = zone
        self.today = today
        self.calendars = calendars
        clockWidth = [10, 22].map { locale.clockTime(WallTime(today, hour: $0)).columns }.reduce(0, max)
        colors = Dictionary(calendars.map { ($0.name, $0.displayColor) }) { first, _ in first }
    }

    /// The same, on a screen of another width.
    func resized(toColumns columns: Int) -> Presentation {
        var presentation = self
        presentation.screen = Screen(columns: columns, usesColor: screen.usesColor)
        return presentation
    }

    // MARK: Days and times

    func heading(for day: Day) -> Line {
        var line = Line(locale.title(of: day), .bold)
        if day == today {
            line.append(" (today)")
        }
        return line
    }

    /// "on 2014-09-02", or "from 2014-09-02 to 2014-09-08".
    func phrase(for days: ClosedRange<Day>) -> String {
        days.count > 1 ? "from \(days.lowerBound) to \(days.upperBound)" : "on \(days.lowerBound)"
    }

    /// What the viewer's clock shows at `date`.
    func clockTime(at date: Date) -> String {
        locale.clockTime(zone.wallTime(at: date))
    }

    /// "Tuesday 2 September 2014, 09:00".
    func dayAndTime(at date: Date) -> String {
        let time = zone.wallTime(at: date)
        return "\(locale.title(of: time.day)), \(locale.clockTime(time))"
    }

    /// A day, with the time on the viewer's clock if it has one.
    package func words(for time: EventTime) -> String {
        time.isAllDay ? locale.title(of: time.wallTime.day) : dayAndTime(at: time.date(for: zone))
    }

    /// "; repeats every week", to follow a date.
    func repeatsClause(for rules: [RecurrenceRule]) -> String {
        rules.map { "; repeats " + $0.phrase(in: zone) }.joined()
    }

    // MARK: Calendars

    func style(ofCalendar name: String) -> Style {
        Style(color: colors[name])
    }

    /// A calendar's name after a dot in its colour, which is hollow while the calendar is hidden.
    func legend(of calendar: String, isShown: Bool) -> Line {
        guard isShown else { return Line("○ \(calendar) (hidden)", .dim) }
        return Line("● ", style(ofCalendar: calendar)) + Line(calendar)
    }

    /// ` [Work]`, where no colour tells several calendars apart.
    func label(ofCalendar name: String) -> Line {
        guard !screen.usesColor, calendars.count > 1 else { return Line() }
        return Line(" [\(name.truncated(toColumns: Self.maxCalendarLabelWidth))]")
    }
}
