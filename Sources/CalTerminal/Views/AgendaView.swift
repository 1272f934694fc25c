import CalDates
import CalEvents
import CalSupport

extension Presentation {
    /// A series that fills a day is summed up after this many rows, so that the other events can be found.
    private static let maxRowsPerSeriesAndDay = 24

    func rows(_ occurrences: [Occurrence], on day: Day, showsIDs: Bool) -> [Line] {
        let limit = Self.maxRowsPerSeriesAndDay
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
        switch (startsOnDay, endsOnDay) {
        case (_, false): return start + " →"
        case (false, true): return "→ " + end
        case (true, true): return occurrence.start == occurrence.end ? start : start + "-" + end
        }
    }

    /// Room for two times, the dash between them and a space.
    var timesWidth: Int { 2 * clockWidth + 2 }
}

extension Presentation {
    /// One day under its sections' titles.
    package func day(_ source: DayDataSource) -> String {
        var lines = [heading(for: source.day)]
        if source.sections.isEmpty {
            lines.append(Line("No events.", .dim))
        }

        for section in source.sections {
            let rows = rows(section.rows.map(\.occurrence), on: source.day, showsIDs: true)
            lines += [Line(), Line(section.title, Style(isUnderlined: true))]
            lines += rows.indented(by: Self.rowIndent)
        }
        return screen.render(lines)
    }
}

/// Occurrences under a heading for each day, with their IDs. It writes a day as soon as that is whole.
package struct Listing {
    package enum Kind {
        /// All that is on these days.
        case agenda(ClosedRange<Day>)
        /// What a search for this text has found.
        case found(String)
    }

    /// In a longer agenda a continuing event stands once, or a single one could fill millions of lines.
    private static let maxDaysListedInFull = 366
    /// Where clocks are put back, a later instant can be on an earlier day, but not by more than this.
    private static let maxDaysPutBack = 2

    private let kind: Kind
    private let presentation: Presentation
    /// The occurrences that stand under a day which is not written yet, in order.
    private var held: [Occurrence] = []
    private var firstUnwrittenDay: Day
    private var isEmpty = true

    package init(_ kind: Kind, presentation: Presentation) {
        self.kind = kind
        self.presentation = presentation
        switch kind {
        case .agenda(let days): firstUnwrittenDay = days.lowerBound
        case .found: firstUnwrittenDay = Day(number: -Day.limit)
        }
    }

    /// Takes the next occurrences in order.
    package mutating func add(_ batch: [Occurrence], writing write: (String) throws -> Void) rethrows {
        guard let last = batch.last else { return }
        held += batch
        try writeDays(through: last.days.lowerBound - (Self.maxDaysPutBack + 1), write)
    }

    package mutating func finish(writing write: (String) throws -> Void) rethrows {
        try writeDays(through: Day(number: Day.limit), write)
        guard isEmpty else { return }

        switch kind {
        case .agenda(let days): try write("No events \(presentation.phrase(for: days)).\n")
        case .found(let text): try write("No events match \(text.quoted).".printable + "\n")
        }
    }

    private mutating func writeDays(through lastDay: Day, _ write: (String) throws -> Void) rethrows {
        guard firstUnwrittenDay <= lastDay else { return }
        let byDay = takeOccurrences(listedOn: firstUnwrittenDay...lastDay)
        firstUnwrittenDay = lastDay + 1

        for (day, occurrences) in byDay.sorted(by: { $0.key < $1.key }) {
            if !isEmpty {
                try write("\n")
            }
            isEmpty = false

            let rows = presentation.rows(occurrences, on: day, showsIDs: true).indented(by: Presentation.rowIndent)
            try write(presentation.screen.render([presentation.heading(for: day)] + rows))
        }
    }

    private mutating func takeOccurrences(listedOn days: ClosedRange<Day>) -> [Day: [Occurrence]] {
        if case .agenda(let allDays) = kind, allDays.count <= Self.maxDaysListedInFull {
            guard days.overlaps(allDays) else { return [:] }
            defer { held.removeAll { $0.days.upperBound <= days.upperBound } }
            return held.byDay(in: days.clamped(to: allDays))
        }

        defer { held.removeAll { $0.days.lowerBound <= days.upperBound } }
        let ready = held.lazy.filter { $0.days.lowerBound <= days.upperBound }
        return Dictionary(grouping: ready) { max($0.days.lowerBound, days.lowerBound) }
    }
}
