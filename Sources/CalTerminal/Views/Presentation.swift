import CalDates
import CalEvents
import CalSupport

/// Turns calendar values into text for one screen and one viewer.
package struct Presentation: Sendable {
    package var screen: Screen
    package let locale: CalendarLocale
    package let zone: Zone
    package let today: Day
    let calendars: [CalendarInfo]
    private let colors: [String: CalendarColor]

    package init(screen: Screen, locale: CalendarLocale, zone: Zone, today: Day, calendars: [CalendarInfo]) {
        (self.screen, self.locale, self.zone, self.today, self.calendars) = (screen, locale, zone, today, calendars)
        colors = Dictionary(calendars.map { ($0.name, $0.displayColor) }) { first, _ in first }
    }

    package func calendarTable() -> String {
        let nameWidth = min(calendars.map { Line($0.name).columns }.max() ?? 0, 60)
        let countWidth = calendars.map(\.eventCount.grouped.count).max() ?? 0
        return screen.render(
            calendars.map { calendar in
                let count = Line(calendar.eventCount.grouped).rightAligned(in: countWidth)
                return Line("● ", style(ofCalendar: calendar.name))
                    + Line(calendar.name, .bold).fitted(to: nameWidth + 2) + count
                    + Line(calendar.eventCount == 1 ? " event   " : " events  ")
                    + Line(calendar.color?.description ?? "", .dim)
            })
    }

    func style(ofCalendar name: String) -> Style {
        Style(color: colors[name])
    }
}
