import CalDates
import CalEvents
import CalSupport
import Foundation

/// Turns calendar values into text for one screen and one viewer.
package struct Presentation: Sendable {
    /// How far rows stand in from their heading.
    static let rowIndent: Int = 2
    private static let widestCalendarLabel: Int = 24

    package var screen: Screen
    package let locale: CalendarLocale
    package let zone: Zone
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

    func style(ofCalendar name: String) -> Style {
        Style(color: colors[name])
    }

    func heading(for day: Day) -> Line {
        var line = Line(locale.title(of: day), .bold)
        if day == today {
            line.append(" (today)")
        }
        return line
    }

    /// "on 2014-09-02", or "from 2014-09-02 to 2014-09-08".
    func phrase(for days: ClosedRange<Day>) -> String {
        guard days.count > 1 else { return "on \(days.lowerBound)" }
        return "from \(days.lowerBound) to \(days.upperBound)"
    }

    /// What the viewer's clock shows at `date`.
    func clockTime(at date: Date) -> String {
        locale.clockTime(zone.wallTime(at: date))
    }

    /// ` [Work]`, where no colour tells several calendars apart.
    func label(ofCalendar name: String) -> Line {
        guard !screen.usesColor, calendars.count > 1 else { return Line() }
        return Line(" [\(name.truncated(toColumns: Self.widestCalendarLabel))]")
    }
}
