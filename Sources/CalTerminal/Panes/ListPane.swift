import CalDates
import CalEvents
import CalSupport

/// The browser's entries as rows under a heading. It scrolls to keep the chosen one in view.
struct ListPane {
    /// Only the rows in view are drawn.
    private enum Row: Equatable {
        case heading(Day)
        case note(String)
        case entry(EntryPath)
        case blank

        var isHeading: Bool {
            if case .heading = self { true } else { false }
        }
    }

    private static let headingRows = 1

    private var rows: [Row] = []
    /// The index of the first row in view.
    private var top = 0
    /// The lines below the heading.
    private var room = 1
    private var view: BrowserModel.View?
    private var day: Day?

    /// Lists the entries again, and scrolls no more than it must.
    mutating func update(from model: BrowserModel, height: Int) {
        let anchor = rows.dropFirst(top).firstIndex(where: \.isHeading).map { (rows[$0], $0 - top) }
        room = max(1, height - Self.headingRows)

        switch model.view {
        case .month: rows = rowsFromFocus(of: model)
        case .week, .day: rows = []
        case .agenda: rows = Self.agendaRows(of: model)
        case .toDos: rows = Self.toDoRows(of: model)
        }

        let isAnotherList = model.view != view || (model.view == .month && model.focus != day)
        if isAnotherList {
            top = rows.firstIndex(of: .heading(model.focus)) ?? 0
        } else if model.view == .agenda, let (heading, distance) = anchor {
            // Days come and go above as other months are read.
            top = (rows.firstIndex(of: heading) ?? rows.count) - distance
        }

        view = model.view
        day = model.focus
        scroll(to: Self.path(of: model), otherwise: .heading(model.focus))
    }

    func path(atLine line: Int) -> EntryPath? {
        let offset = line - Self.headingRows
        guard (0..<rowsInView.count).contains(offset) else { return nil }

        switch rows[top + offset] {
        case .entry(let path): return path
        case .heading(let day): return EntryPath(day: day)
        case .note, .blank: return nil
        }
    }

    func lines(of model: BrowserModel) -> [Line] {
        // A day with many overdue to-dos is listed once, not for each of its rows.
        let days = Set(rowsInView.compactMap { if case .entry(let path) = $0 { path.day } else { nil } })
        let entries = Dictionary(uniqueKeysWithValues: days.map { ($0, model.entries(on: $0)) })
        return [heading(of: model)] + rowsInView.map { line(for: $0, of: model, entriesByDay: entries) }
    }

    // MARK: Rows

    /// The chosen day under its sections' titles, and as many of the days after it as there is room for.
    private func rowsFromFocus(of model: BrowserModel) -> [Row] {
        var rows: [Row] = []
        var index = 0
        func append(_ title: String, count: Int) {
            guard count > 0 else { return }
            rows.append(.note(title))
            rows += (index..<index + count).map { .entry(EntryPath(day: model.focus, index: $0)) }
            index += count
        }

        for section in model.sections {
            append(section.title, count: section.rows.count)
        }
        append("To do", count: model.entries.count - index)
        if rows.isEmpty {
            rows = [.note("No events.")]
        }

        var isAfterEntries = true
        for day in model.pane.agenda.days where day > model.focus && rows.count < room {
            let dayRows = Self.rows(of: model, on: day)
            if isAfterEntries {
                rows.append(.blank)
            }
            rows += dayRows
            isAfterEntries = dayRows.count > 1
        }
        return rows
    }

    private static func agendaRows(of model: BrowserModel) -> [Row] {
        let days = model.pane.agenda.days.filter { day in
            model.isBusy(on: day) || day == model.focus || day == model.presentation.today
        }
        return days.flatMap { rows(of: model, on: $0) }
    }

    private static func toDoRows(of model: BrowserModel) -> [Row] {
        guard !model.entries.isEmpty else { return [.note("Nothing is open. T adds a to-do.")] }
        return model.entries.indices.map { .entry(EntryPath(day: nil, index: $0)) }
    }

    private static func rows(of model: BrowserModel, on day: Day) -> [Row] {
        [.heading(day)] + model.entries(on: day).indices.map { .entry(EntryPath(day: day, index: $0)) }
    }

    private static func path(of model: BrowserModel) -> EntryPath {
        EntryPath(day: model.view == .toDos ? nil : model.focus, index: model.choice)
    }

    private mutating func scroll(to path: EntryPath, otherwise fallback: Row) {
        let chosen = rows.firstIndex(of: .entry(path)) ?? rows.firstIndex(of: fallback) ?? 0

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

    private func heading(of model: BrowserModel) -> Line {
        var heading: Line
        switch model.view {
        case .agenda: return Line("Agenda", .bold) + Line("  " + model.pane.navigator.grid.title)
        case .toDos: heading = Line("To-dos", .bold)
        case .month, .week, .day: heading = model.presentation.heading(for: model.focus)
        }

        let last = Row.entry(EntryPath(day: Self.path(of: model).day, index: model.entries.count - 1))
        let scrolls = rows.firstIndex(of: last) ?? 0 >= room
        if scrolls {
            heading.append("  \((model.choice + 1).grouped)/\(model.entries.count.grouped)", .dim)
        }
        return heading
    }

    private func line(for row: Row, of model: BrowserModel, entriesByDay: [Day: [BrowserEntry]]) -> Line {
        switch row {
        case .blank:
            return Line()
        case .note(let text):
            return Line(text, .dim)
        case .heading(let day):
            return heading(for: day, of: model)
        case .entry(let path):
            let entries = path.day.flatMap { entriesByDay[$0] } ?? model.entries
            guard let index = path.index, entries.indices.contains(index) else { return Line() }

            let line = model.presentation.row(
                entries[index], on: path.day, depth: path.day == nil ? model.toDoTree.rows[index].depth : 0)
            return line.pointedAt(path == Self.path(of: model))
        }
    }

    private func heading(for day: Day, of model: BrowserModel) -> Line {
        let heading = model.presentation.heading(for: day)

        if model.view == .agenda, model.isSelected(day) {
            return heading.restyled(as: .highlighted) + Line(" ◂")
        }
        return model.isBusy(on: day) ? heading : heading.restyled(as: .dim)
    }
}
