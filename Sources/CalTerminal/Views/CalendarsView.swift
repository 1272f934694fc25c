import CalEvents
import CalSupport

extension Presentation {
    private static let widestCalendarName: Int = 60

    /// A row for each calendar, with its size and the colour that was chosen for it.
    package func calendarTable() -> String {
        let longestName = calendars.map { Line($0.name).columns }.max() ?? 0
        let nameWidth = min(longestName, Self.widestCalendarName)
        let countWidth = calendars.map(\.eventCount.grouped.count).max() ?? 0

        let rows = calendars.map { calendar in
            var line = Line("● ", style(ofCalendar: calendar.name))
            line += Line(calendar.name, .bold).fitted(to: nameWidth + 2)
            line += Line(calendar.eventCount.grouped).rightAligned(in: countWidth)
            line.append(unit(after: calendar.eventCount))
            line.append(calendar.color?.description ?? "", .dim)
            return line
        }
        return screen.render(rows)
    }

    /// Both forms are equally wide, to keep the next column in line.
    private func unit(after eventCount: Int) -> String {
        guard eventCount == 1 else { return " events  " }
        return " event   "
    }
}
