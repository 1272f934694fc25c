import CGtk
import CalKit
import Foundation

/// The chosen day's events in sections. Rows that come and go slide open and shut.
final class DayTable {
    let widget: Widget

    private let model: CalendarModel
    private let title = Widget.label("", "heading")
    private let empty = Widget.label("No events", "soft", "section")
    private let list = Widget.column(spacing: 0, [])
    private var table: DayDataSource?
    private var sections: [(header: Widget, rows: [Widget])] = []

    init(_ model: CalendarModel) {
        self.model = model
        let scroller = Widget(gtk_scrolled_window_new()).expanding(across: false, down: true)
        gtk_scrolled_window_set_policy(scroller.c(), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
        gtk_scrolled_window_set_child(scroller.c(), list.c())
        widget = Widget.column(spacing: 0, [title, empty, scroller]).adding(class: "table")
    }

    func update() {
        // Until the new month has been read, its days must not show as free.
        guard model.content.agenda.days.contains(model.day) else { return }
        let new = DayDataSource(model.content.agenda, day: model.day)
        gtk_label_set_text(title.c(), model.locale.shortTitle(of: model.day, in: model.system))
        empty.show(new.sections.isEmpty)

        let changes = table.map(new.changes)
        var kept = removeRows(of: changes)[...]
        let arriving = Set((changes?.insertedRows ?? []) + (changes?.movedRows.map(\.to) ?? []))
        var previous: Widget?

        func place(_ old: Widget?, reloads: Bool = false, content: () -> Widget) -> Widget {
            let row = old ?? Widget(gtk_revealer_new())
            if old == nil || reloads {
                gtk_revealer_set_child(row.c(), content().c())
            }
            if old == nil {
                gtk_box_insert_child_after(list.c(), row.c(), previous?.c())
                gtk_revealer_set_reveal_child(row.c(), 1)
            }
            previous = row
            return row
        }

        sections = new.sections.enumerated().map { number, section in
            let old = changes?.insertedSections.contains(number) == false ? kept.popFirst() : nil
            var oldRows = old?.rows[...] ?? []
            let header = place(old?.header) { .label(section.title, "soft", "section") }
            let rows = section.rows.enumerated().map { index, row in
                let path: IndexPath = [number, index]
                return place(
                    arriving.contains(path) ? nil : oldRows.popFirst(),
                    reloads: changes?.reloadedRows.contains(path) == true
                ) { view(of: row) }
            }
            return (header, rows)
        }
        table = new
    }

    /// Slides shut what is deleted or moved, and returns the rest.
    private func removeRows(of changes: DayChanges?) -> [(header: Widget, rows: [Widget])] {
        guard let changes else { return [] }
        let leaving = Set(changes.deletedRows + changes.movedRows.map(\.from))

        func stays(_ row: Widget, if isKept: Bool) -> Bool {
            if !isKept {
                gtk_revealer_set_reveal_child(row.c(), 0)
                after(milliseconds: 300) { gtk_box_remove(self.list.c(), row.c()) }
            }
            return isKept
        }

        return sections.enumerated().compactMap { number, section in
            let isKept = !changes.deletedSections.contains(number)
            let rows = section.rows.enumerated().filter { stays($1, if: isKept && !leaving.contains([number, $0])) }
            return stays(section.header, if: isKept) ? (section.header, rows.map(\.element)) : nil
        }
    }

    private func view(of row: DayRow) -> Widget {
        let occurrence = row.occurrence
        let stripe = Widget.canvas(draw: { [model] renderer in
            let calendar = model.content.calendars.first { $0.name == occurrence.calendar }
            renderer.paint(calendar?.displayColor ?? model.theme.accent)
        })

        let time =
            occurrence.isAllDay && row.dayCount == 1
            ? nil : model.locale.shortTitle(of: occurrence.span, in: model.zone)
        let lines =
            [Widget.label(occurrence.title)] + [time, occurrence.location].compactMap { $0.map { .label($0, "soft") } }
        let button = Widget.button("") { self.model.edit(occurrence) }.adding(class: "flat")
        gtk_button_set_child(
            button.c(), Widget.row(spacing: 8, [stripe.sized(width: 3), .column(spacing: 1, lines)]).c())
        button.describe(as: occurrence.accessibility(in: model.zone, locale: model.locale))
        return button
    }
}
