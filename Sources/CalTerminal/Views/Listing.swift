import CalDates
import CalEvents
import CalSupport

/// Occurrences under a heading for each day, with their IDs. It writes a day as soon as that is whole.
package struct Listing {
    package enum Kind {
        /// All that is on these days.
        case agenda(ClosedRange<Day>)
        /// What a search for this text has found.
        case found(String)
    }

    /// In a longer agenda a continuing event stands once, or a single one could fill millions of lines.
    private static let mostDaysListedInFull: Int = 366
    /// Where clocks are put back, a later instant can be on an earlier day, but not by more than this.
    private static let mostDaysPutBack: Int = 2

    private let kind: Kind
    private let presentation: Presentation
    /// The occurrences that stand under a day which is not written yet, in order.
    private var held: [Occurrence] = []
    private var firstUnwrittenDay: Day
    private var isEmpty: Bool = true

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
        try writeDays(through: last.days.lowerBound - (Self.mostDaysPutBack + 1), write)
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
        if case .agenda(let allDays) = kind, allDays.count <= Self.mostDaysListedInFull {
            guard days.overlaps(allDays) else { return [:] }
            defer { held.removeAll { $0.days.upperBound <= days.upperBound } }
            return held.byDay(in: days.clamped(to: allDays))
        }

        defer { held.removeAll { $0.days.lowerBound <= days.upperBound } }
        let ready = held.lazy.filter { $0.days.lowerBound <= days.upperBound }
        return Dictionary(grouping: ready) { max($0.days.lowerBound, days.lowerBound) }
    }
}
