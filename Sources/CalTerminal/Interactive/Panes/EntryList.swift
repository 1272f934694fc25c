import CalDates
import CalEvents
import CalSupport

/// A board's entries as rows under a heading. It scrolls to keep the chosen one in view.
struct EntryList {
    /// Only the rows in view are drawn.
    private enum Row: Equatable {
        case heading(Day)
        case note(String)
        case entry(Spot)
        case blank
    }

    private static let headingRows: Int = 1

    private var rows: [Row] = []
    /// The index of the first row in view.
    private var top: Int = 0
    /// The lines below the heading.
    private var room: Int = 1
    private var view: Board.View?
    private var day: Day?

    /// Takes the board's entries anew, and scrolls no more than it must.
    mutating func update(from board: Board, height: Int) {
        let anchor = rows.indices.dropFirst(top).first { isDayHeading(rows[$0]) }.map { (rows[$0], $0 - top) }
        room = max(1, height - Self.headingRows)

        switch board.view {
        case .month: rows = rowsFromFocus(of: board)
        case .week: rows = []
        case .agenda: rows = Self.agendaRows(of: board)
        case .toDos: rows = Self.toDoRows(of: board)
        }

        let isAnotherList = board.view != view || (board.view == .month && board.focus != day)
        if isAnotherList {
            top = rows.firstIndex(of: .heading(board.focus)) ?? 0
        } else if board.view == .agenda, let (heading, distance) = anchor {
            // Days come and go above as other months are read.
            top = (rows.firstIndex(of: heading) ?? rows.count) - distance
        }

        view = board.view
        day = board.focus
        scroll(to: Self.spot(of: board), otherwise: .heading(board.focus))
    }

    func spot(atLine line: Int) -> Spot? {
        let offset = line - Self.headingRows
        guard (0..<rowsInView.count).contains(offset) else { return nil }

        switch rows[top + offset] {
        case .entry(let spot): return spot
        case .heading(let day): return Spot(day: day)
        case .note, .blank: return nil
        }
    }

    func lines(of board: Board) -> [Line] {
        [heading(of: board)] + rowsInView.map { line(for: $0, of: board) }
    }

    // MARK: Rows

    /// The chosen day under its sections' titles, and as many of the days after it as there is room for.
    private func rowsFromFocus(of board: Board) -> [Row] {
        var rows: [Row] = []
        var index = 0
        func append(_ title: String, count: Int) {
            guard count > 0 else { return }
            rows.append(.note(title))
            rows += (index..<index + count).map { .entry(Spot(day: board.focus, index: $0)) }
            index += count
        }

        for section in board.sections {
            append(section.title, count: section.rows.count)
        }
        append("To do", count: board.entries.count - index)
        if rows.isEmpty {
            rows = [.note("No events.")]
        }

        var isAfterEntries = true
        for day in board.pane.agenda.days where day > board.focus && rows.count < room {
            let dayRows = Self.rows(of: board, on: day)
            if isAfterEntries {
                rows.append(.blank)
            }
            rows += dayRows
            isAfterEntries = dayRows.count > 1
        }
        return rows
    }

    private static func agendaRows(of board: Board) -> [Row] {
        let days = board.pane.agenda.days.filter { day in
            board.isBusy(on: day) || day == board.focus || day == board.presentation.today
        }
        return days.flatMap { rows(of: board, on: $0) }
    }

    private static func toDoRows(of board: Board) -> [Row] {
        guard !board.entries.isEmpty else { return [.note("Nothing is open. T adds a to-do.")] }
        return board.entries.indices.map { .entry(Spot(day: nil, index: $0)) }
    }

    private static func rows(of board: Board, on day: Day) -> [Row] {
        [.heading(day)] + board.entries(on: day).indices.map { .entry(Spot(day: day, index: $0)) }
    }

    private static func spot(of board: Board) -> Spot {
        guard board.view != .toDos else { return Spot(day: nil, index: board.choice) }
        return Spot(day: board.focus, index: board.choice)
    }

    private func isDayHeading(_ row: Row) -> Bool {
        guard case .heading = row else { return false }
        return true
    }

    private mutating func scroll(to spot: Spot, otherwise fallback: Row) {
        let chosen = rows.firstIndex(of: .entry(spot)) ?? rows.firstIndex(of: fallback) ?? 0

        // The row above stays in view too, since it may be a title.
        var latestTop = chosen
        if rows.indices.contains(chosen), rows[chosen] != fallback {
            latestTop -= 1
        }
        if view != .agenda {
            latestTop = min(latestTop, rows.count - room)
        }
        top = max(0, chosen - room + 1, min(top, latestTop))
    }

    // MARK: Drawing

    private var rowsInView: ArraySlice<Row> { rows.dropFirst(top).prefix(room) }

    private func heading(of board: Board) -> Line {
        var heading: Line
        switch board.view {
        case .agenda: return Line("Agenda", .bold) + Line("  " + board.pane.navigator.grid.title)
        case .toDos: heading = Line("To-dos", .bold)
        case .month, .week: heading = board.presentation.heading(for: board.focus)
        }

        let last = Row.entry(Spot(day: Self.spot(of: board).day, index: board.entries.count - 1))
        let scrolls = rows.firstIndex(of: last) ?? 0 >= room
        if scrolls {
            heading.append("  \((board.choice + 1).grouped)/\(board.entries.count.grouped)", .dim)
        }
        return heading
    }

    private func line(for row: Row, of board: Board) -> Line {
        switch row {
        case .blank:
            return Line()
        case .note(let text):
            return Line(text, .dim)
        case .heading(let day):
            return heading(for: day, of: board)
        case .entry(let spot):
            let entries = spot.day.map(board.entries(on:)) ?? board.entries
            guard let index = spot.index, entries.indices.contains(index) else { return Line() }

            let line = board.presentation.row(entries[index], on: spot.day)
            return line.pointedAt(spot == Self.spot(of: board))
        }
    }

    private func heading(for day: Day, of board: Board) -> Line {
        let heading = board.presentation.heading(for: day)

        let isSelected = day == board.focus || board.range?.contains(day) == true
        if isSelected, board.view == .agenda {
            return heading.restyled(as: .highlighted) + Line(" ◂")
        }
        guard board.isBusy(on: day) else { return heading.restyled(as: .dim) }
        return heading
    }
}
