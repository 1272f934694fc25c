import CalDates
import CalEvents
import CalSupport

/// The events of one day, one of which is chosen. It scrolls to keep that one in view.
struct DayList {
    /// A line below the heading.
    private enum Entry: Equatable {
        case title(String)
        /// By its index in `occurrences`.
        case event(Int)
    }

    private static let headingRows: Int = 1
    private static let pointer: Line = Line("› ")

    let day: Day
    private var occurrences: [Occurrence] = []
    private var entries: [Entry] = []
    /// The index of the chosen occurrence.
    private var choice: Int = 0
    /// The index of the first entry in view.
    private var top: Int = 0

    /// How many lines it may take, with its heading.
    var height: Int = 0 {
        didSet {
            guard height != oldValue else { return }
            scrollToChoice()
        }
    }

    init(_ agenda: Agenda, day: Day) {
        self.day = day

        for section in DayDataSource(agenda, day: day).sections {
            entries.append(.title(section.title))
            for row in section.rows {
                entries.append(.event(occurrences.count))
                occurrences.append(row.occurrence)
            }
        }
    }

    var chosen: Occurrence? {
        guard !occurrences.isEmpty else { return nil }
        return occurrences[choice]
    }

    /// Takes the day's events anew. The chosen one stays chosen, or else its place in the list does.
    mutating func reload(from agenda: Agenda) {
        var list = DayList(agenda, day: day)
        list.height = height
        list.top = top

        let siblings = list.occurrences.indices.filter { list.occurrences[$0].seriesID == chosen?.seriesID }
        let same = siblings.first { list.occurrences[$0].start == chosen?.start }
        list.choose(same ?? siblings.first ?? choice)
        self = list
    }

    /// Moves the choice, and stops at the ends.
    mutating func move(by step: Int) {
        choose(choice + step)
    }

    /// Moves the choice, and goes on from one end to the other.
    mutating func cycle(by step: Int) {
        choose((choice + step).modulo(max(1, occurrences.count)))
    }

    /// Chooses the event on a line, and says whether it was chosen already.
    mutating func click(line: Int) -> Bool {
        let row = line - Self.headingRows
        guard (0..<entriesInView.count).contains(row), case .event(let index) = entries[top + row] else { return false }

        let wasChosen = index == choice
        choose(index)
        return wasChosen
    }

    func lines(_ presentation: Presentation) -> [Line] {
        var heading = presentation.heading(for: day)
        guard !occurrences.isEmpty else { return [heading, Line("No events.", .dim)] }

        let scrolls = entries.count > room
        if scrolls {
            heading.append("  \((choice + 1).grouped)/\(occurrences.count.grouped)", .dim)
        }
        return [heading] + entriesInView.map { line(for: $0, presentation) }
    }

    /// The lines below the heading.
    private var room: Int { max(1, height - Self.headingRows) }

    private var entriesInView: ArraySlice<Entry> { entries.dropFirst(top).prefix(room) }

    private func line(for entry: Entry, _ presentation: Presentation) -> Line {
        switch entry {
        case .title(let title):
            return Line(title, .dim)
        case .event(let index):
            let row = presentation.row(occurrences[index], on: day, showsID: false)
            guard index == choice else { return row.indented(by: Self.pointer.columns) }
            return (Self.pointer + row).restyled { $0.isBold = true }
        }
    }

    private mutating func choose(_ index: Int) {
        choice = index.clamped(to: 0...max(0, occurrences.count - 1))
        scrollToChoice()
    }

    private mutating func scrollToChoice() {
        let line = entries.firstIndex(of: .event(choice)) ?? 0

        // The line above stays in view too, since it may be the section's title.
        let latestTop = min(line - 1, entries.count - room)
        let earliestTop = max(0, line - room + 1)
        top = max(earliestTop, min(top, latestTop))
    }
}
