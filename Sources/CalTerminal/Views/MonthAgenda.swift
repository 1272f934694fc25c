import CalDates
import CalEvents
import CalSupport

/// The agenda of `show`: a row for each occurrence, with the day in front of its first.
struct MonthAgenda: Sendable {
    private struct BusyDay {
        let day: Day
        let label: Line
        let occurrences: [Occurrence]
    }

    private let presentation: Presentation
    private let days: [BusyDay]
    private let labelWidth: Int
    /// The columns to its left.
    private let indent: Int

    init(_ byDay: [Day: [Occurrence]], system: CalendarSystem, indent: Int, presentation: Presentation) {
        self.presentation = presentation
        self.indent = indent
        days = byDay.keys.sorted().map { day in
            BusyDay(day: day, label: presentation.label(of: day, in: system), occurrences: byDay[day] ?? [])
        }
        labelWidth = (days.map(\.label.columns).max() ?? 0) + 2
    }

    /// The rows, with `left` in the columns to their left.
    func text(beside left: [Line]) -> String {
        var text = ""
        var restOfLeft = left
        var restOfDays = days[...]
        while !restOfLeft.isEmpty, let day = restOfDays.popFirst() {
            var rows = rows(of: day)
            let besideRows = Array(restOfLeft.prefix(rows.count))
            restOfLeft.removeFirst(besideRows.count)

            rows.put(after: besideRows, width: indent)
            text += presentation.screen.render(rows)
        }

        text += presentation.screen.render(restOfLeft.beside([], width: indent))
        return text + self.text(of: restOfDays)
    }

    /// A day at a time, since the rows of a full month take much memory.
    private func text(of days: ArraySlice<BusyDay>) -> String {
        var text = ""
        for day in days {
            var rows = rows(of: day)
            rows.put(after: [], width: indent)
            text += presentation.screen.render(rows)
        }
        return text
    }

    private func rows(of busyDay: BusyDay) -> [Line] {
        var rows = presentation.rows(busyDay.occurrences, on: busyDay.day, showsIDs: false)
        rows.put(after: [busyDay.label], width: labelWidth)
        rows.truncate(to: presentation.screen.columns - indent)
        return rows
    }
}

extension Presentation {
    fileprivate func label(of day: Day, in system: CalendarSystem) -> Line {
        let label = Line(locale.shortTitle(of: day, in: system), Style(isBold: true, isReversed: day == today))
        guard !system.hasGregorianMonths else { return label }
        return label + Line(" (\(locale.dayAndMonth(of: day)))", .dim)
    }
}
