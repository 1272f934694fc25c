import CalDates
import CalEvents
import CalSupport

extension Presentation {
    /// A series that fills a day is summed up after this many rows, so that the other events can be found.
    private static let mostRowsPerSeriesAndDay: Int = 24

    func rows(_ occurrences: [Occurrence], on day: Day, showsIDs: Bool) -> [Line] {
        let limit = Self.mostRowsPerSeriesAndDay
        let totals = Dictionary(occurrences.map { ($0.seriesID, 1) }, uniquingKeysWith: +)

        var lines: [Line] = []
        var seenCounts: [String: Int] = [:]
        for occurrence in occurrences {
            let total = totals[occurrence.seriesID, default: 0]
            let seenCount = seenCounts[occurrence.seriesID, default: 0] + 1
            seenCounts[occurrence.seriesID] = seenCount

            // The summary takes a row itself, so it would save nothing in place of one.
            if seenCount <= limit || total == limit + 1 {
                lines.append(row(occurrence, on: day, showsID: showsIDs))
            } else if seenCount == limit + 1 {
                lines.append(Line("… and \((total - limit).grouped) more of \(occurrence.summary)", .dim))
            }
        }
        return lines
    }

    /// `09:00-09:15 Stand-up ↻ @ Room 4`.
    func row(_ occurrence: Occurrence, on day: Day, showsID: Bool) -> Line {
        var line = showsID ? Line(occurrence.seriesID + "  ", .dim) : Line()
        line += Line(times(of: occurrence, on: day)).fitted(to: timesWidth)
        line.append(occurrence.title, style(ofCalendar: occurrence.calendar))

        if occurrence.days.count > 1 {
            let dayNumber = day - occurrence.days.lowerBound + 1
            line.append(" (\(dayNumber)/\(occurrence.days.count))", .dim)
        }
        if occurrence.isRecurring {
            line.append(" ↻", .dim)
        }
        line += label(ofCalendar: occurrence.calendar)
        if let place = occurrence.location, !place.isEmpty {
            line.append(" @ " + place, .dim)
        }
        return line
    }

    /// The part of an occurrence that lies on `day`. An arrow stands for an end that is on another day.
    func times(of occurrence: Occurrence, on day: Day) -> String {
        let startsOnDay = day <= occurrence.days.lowerBound
        let endsOnDay = day >= occurrence.days.upperBound
        guard !occurrence.isAllDay, startsOnDay || endsOnDay else { return "all day" }

        let start = clockTime(at: occurrence.start)
        let end = clockTime(at: occurrence.end)
        guard endsOnDay else { return start + " →" }
        guard startsOnDay else { return "→ " + end }
        guard occurrence.start != occurrence.end else { return start }
        return start + "-" + end
    }

    /// Room for two times, the dash between them and a space.
    var timesWidth: Int { 2 * clockWidth + 2 }
}

extension Occurrence {
    /// The summary, or words in place of an empty one. A declined occurrence says so first, where no cut hides it.
    var title: String {
        var title = summary
        if summary.trimmed.isEmpty {
            title = "(no title)"
        }
        guard event.isDeclined else { return title }
        return "(declined) " + title
    }
}
