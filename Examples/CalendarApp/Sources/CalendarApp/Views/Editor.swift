import CGtk
import CalKit
import Foundation

/// The form for a new or a changed event.
final class Editor {
    let title = Widget(gtk_entry_new())
    private(set) lazy var widget = makeCard()

    private let model: CalendarModel
    private let occurrence: Occurrence?
    private let location = Widget(gtk_entry_new())
    private let allDay = Widget(gtk_check_button_new_with_label("All day"))
    private let calendar: Widget
    private let calendarNames: [String]
    private let start: WheelPicker
    private let end: WheelPicker
    private var span: EventSpan

    init(_ draft: CalendarModel.Draft, _ model: CalendarModel) {
        (self.model, occurrence, span) = (model, draft.occurrence, draft.span)
        let dates = span.pickerDates(in: model.zone)
        let pickers = [dates.first, dates.last].map { date in
            let wheels = DateWheels(
                draft.span.isAllDay ? .date : .dateAndTime, date: date, zone: model.zone, locale: model.locale,
                system: model.system)
            return WheelPicker(wheels, theme: model.theme)
        }
        (start, end) = (pickers[0], pickers[1])

        // Without a calendar, the store puts a new event where `cal-tool add` would.
        calendarNames = model.content.calendars.map(\.name)
        let names = gtk_string_list_new(nil)
        for name in calendarNames + (occurrence == nil ? ["Default calendar"] : []) {
            gtk_string_list_append(names, name)
        }
        calendar = Widget(gtk_drop_down_new(names, nil))
        gtk_drop_down_set_selected(
            calendar.c(), guint(calendarNames.firstIndex { $0 == draft.occurrence?.calendar } ?? calendarNames.count))

        start.onChange = { [unowned self] in show(span.starting(at: $0, in: model.zone)) }
        end.onChange = { [unowned self] in show(ending: $0) }
    }

    func save() {
        start.finish()
        end.finish()

        // Only what was touched, so that an edit of a whole series leaves the rest of each occurrence as it is.
        func edited(_ entry: Widget, from old: String?) -> String? {
            let text = String(cString: gtk_editable_get_text(entry.c()))
            return text == old ?? "" ? nil : text
        }

        var details = EventChanges(
            summary: edited(title, from: occurrence?.summary), location: edited(location, from: occurrence?.location))
        let name = calendarNames.dropFirst(Int(gtk_drop_down_get_selected(calendar.c()))).first
        details.calendar = name == occurrence?.calendar ? nil : name
        model.save(CalendarModel.Draft(occurrence: occurrence, span: span, details: details))
    }

    private func show(ending date: Date) {
        let isAllDay = gtk_check_button_get_active(allDay.c()) != 0
        show(EventSpan(from: span.pickerDates(in: model.zone).first, to: date, isAllDay: isAllDay, in: model.zone))
    }

    private func show(_ span: EventSpan) {
        self.span = span
        let dates = span.pickerDates(in: model.zone)
        start.show(dates.first, as: span.isAllDay ? .date : .dateAndTime)
        end.show(dates.last, as: span.isAllDay ? .date : .dateAndTime)
    }

    private func makeCard() -> Widget {
        for (entry, name, text) in [
            (title, "Title", occurrence?.summary), (location, "Location", occurrence?.location),
        ] {
            gtk_entry_set_placeholder_text(entry.c(), name)
            gtk_editable_set_text(entry.c(), text ?? "")
            entry.describe(as: AccessibilityElement(label: name))
            entry.on("activate") { [unowned self] _ in save() }
        }
        gtk_check_button_set_active(allDay.c(), span.isAllDay ? 1 : 0)
        allDay.on("toggled") { [unowned self] _ in show(ending: span.pickerDates(in: model.zone).last) }

        let delete = occurrence.map { occurrence in
            Widget.button("Delete") { [model] in model.delete(occurrence) }.adding(class: "destructive-action")
        }
        let buttons = [
            delete, Widget.row([]).expanding(), .button("Cancel") { [model] in model.draft = nil },
            Widget.button("Save") { [unowned self] in save() }.adding(class: "suggested-action"),
        ]
        let wheels = [("Starts", start), ("Ends", end)].map { Widget.column([.label($0, "soft"), $1.widget]) }
        return .column(
            spacing: 12,
            [
                .label(occurrence == nil ? "New event" : "Edit event", "heading"), title, location,
                .row([allDay.expanding(), calendar]), .row(spacing: 28, wheels), .row(buttons.compactMap(\.self)),
            ])
    }
}
