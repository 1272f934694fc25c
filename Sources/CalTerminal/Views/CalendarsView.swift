import CalEvents
import CalSupport

/// Where a synced calendar comes from, and how it stands.
package struct CalendarOrigin: Hashable, Sendable {
    package let remote: String
    /// How many of its items wait to be sent.
    package let pendingCount: Int
    package let isReadOnly: Bool

    package init(remote: String, pendingCount: Int, isReadOnly: Bool) {
        self.remote = remote
        self.pendingCount = pendingCount
        self.isReadOnly = isReadOnly
    }

    fileprivate var line: Line {
        var line = Line("from " + remote)
        if isReadOnly {
            line.append(", read-only")
        }
        if pendingCount > 0 {
            line.append(", \(pendingCount.grouped) to send", .bold)
        }
        return line
    }
}

extension Presentation {
    private static let maxCalendarNameWidth = 60

    /// A row for each calendar, with its size, the colour that was chosen for it, and its origin if it has one.
    package func calendarTable(origins: [String: CalendarOrigin] = [:]) -> String {
        let nameWidth = min(calendars.map { Line($0.name).columns }.max() ?? 0, Self.maxCalendarNameWidth)
        let countWidth = calendars.map(\.eventCount.grouped.count).max() ?? 0
        let colorWidth = calendars.compactMap { $0.color?.description.count }.max().map { $0 + 2 } ?? 0

        let rows = calendars.map { calendar in
            var line = Line("● ", style(ofCalendar: calendar.name))
            line += Line(calendar.name, .bold).fitted(to: nameWidth + 2)
            line += Line(calendar.eventCount.grouped).rightAligned(in: countWidth)
            line.append(calendar.eventCount == 1 ? " event   " : " events  ")

            let color = Line(calendar.color?.description ?? "", .dim)
            guard let origin = origins[calendar.name] else { return line + color }
            return line + color.fitted(to: colorWidth) + origin.line
        }
        return screen.render(rows)
    }
}
