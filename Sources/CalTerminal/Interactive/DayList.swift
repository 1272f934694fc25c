import CalDates
import CalEvents
import CalSupport

/// The events of one day, one of which is chosen. It scrolls to keep that one in view.
struct DayList {
    private enum Entry {
        case title(String)
        case event(Int)
    }

    let day: Day
    private var occurrences: [Occurrence] = []
    private var entries: [Entry] = []
    private var choice: Int = 0
    private var top: Int = 0

    /// How many lines it may take, with its heading.
    var height: Int = 0 {
        didSet { if height != oldValue { choose(choice) } }
    }

    init(_ agenda: Agenda, day: Day) {
        self.day = day
        for section in DayDataSource(agenda, day: day).sections {
            entries.append(.title(section.title))
            entries += section.rows.indices.map { .event(occurrences.count + $0) }
            occurrences += section.rows.map(\.occurrence)
        }
    }

    var chosen: Occurrence? { occurrences.isEmpty ? nil : occurrences[choice] }

    private var room: Int { max(1, height - 1) }

    mutating func move(by step: Int, wraps: Bool) {
        choose(wraps ? (choice + step).modulo(max(1, occurrences.count)) : choice + step)
    }

    /// Chooses the event on a line, and says whether it was chosen already.
    mutating func click(line: Int) -> Bool {
        guard (1...room).contains(line), top + line <= entries.count, case .event(let index) = entries[top + line - 1]
        else { return false }
        defer { choose(index) }
        return index == choice
    }

    func lines(_ presentation: Presentation) -> [Line] {
        var heading = presentation.heading(for: day)
        guard !occurrences.isEmpty else { return [heading, Line("No events.", .dim)] }
        if entries.count > room { heading.append("  \((choice + 1).grouped)/\(occurrences.count.grouped)", .dim) }
        return [heading]
            + entries.dropFirst(top).prefix(room).map { entry in
                switch entry {
                case .title(let title): return Line(title, .dim)
                case .event(let index):
                    let row = presentation.row(occurrences[index], on: day, showsID: false)
                    return index == choice ? (Line("› ") + row).restyled { $0.isBold = true } : .blank(2) + row
                }
            }
    }

    private mutating func choose(_ index: Int) {
        choice = index.clamped(to: 0...max(0, occurrences.count - 1))
        let line = entries.firstIndex { if case .event(choice) = $0 { true } else { false } } ?? 0
        // The line above stays in view too, since it may be the section's title.
        top = max(0, min(top, line - 1, entries.count - room), line - room + 1)
    }
}
