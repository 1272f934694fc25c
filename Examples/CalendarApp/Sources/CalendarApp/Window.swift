import CGtk
import CalKit
import Foundation

/// The window: its bar, its views, the cards that lie over them, and its keys.
final class Window {
    let widget = Widget(gtk_window_new())

    private let model: CalendarModel
    private let canvas: EventCanvas
    private let strip: DayStrip
    private let months: MonthScroller
    private let table: DayTable
    private let editorLayer = Layer()
    private let questionLayer = Layer()
    private let styles = Widget(gtk_css_provider_new())
    private let title = Widget.label("", "title")
    private lazy var undo = Widget.button("Undo", icon: "edit-undo") { self.model.perform(.undo) }
    private lazy var redo = Widget.button("Redo", icon: "edit-redo") { self.model.perform(.redo) }
    private lazy var tabs = CalendarModel.View.allCases.map { view in
        Widget.button(view.rawValue.capitalized) { self.model.view = view }
    }
    private lazy var body = makeBody()
    private var editor: Editor?
    private var theme: SheetStyle.Theme?
    private var heldKey: Int32?

    init(_ model: CalendarModel) {
        self.model = model
        (canvas, strip, months, table) = (EventCanvas(model), DayStrip(model), MonthScroller(model), DayTable(model))

        gtk_style_context_add_provider_for_display(
            gdk_display_get_default(), styles.c(), guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))
        gtk_window_set_default_size(widget.c(), 1180, 760)
        gtk_window_set_titlebar(widget.c(), makeBar().c())
        gtk_window_set_child(widget.c(), Widget.overlay(body, editorLayer.widget, questionLayer.widget).c())
        gtk_widget_grab_focus(canvas.area.c())

        let keys = widget.add(gtk_event_controller_key_new(), goesFirst: true)
        keys.on("key-released") { _ in self.heldKey = nil }
        keys.handle("key-pressed") { [self] arguments in
            defer { heldKey = arguments.key }
            return keys.holds(GDK_CONTROL_MASK)
                ? handle(shortcut: arguments.key) : handle(key: arguments.key, isRepeat: heldKey == arguments.key)
        }

        model.onChange = update
        update(nil)
        // For the line for now, and for midnight.
        every(milliseconds: 60_000) { [self] in
            update(nil)
            return true
        }
    }

    private func makeBar() -> Widget {
        let arrows = [arrow("Earlier", icon: "go-previous", step: -1), arrow("Later", icon: "go-next", step: 1)]
        let leading = Widget.row([
            Widget.row(spacing: 0, arrows).adding(class: "linked"),
            .button("Today") { self.model.go(to: self.model.today) }, title,
        ])
        let trailing = Widget.row([
            Widget.row(spacing: 0, tabs).adding(class: "linked"),
            Widget.row(spacing: 0, [undo, redo]).adding(class: "linked"),
            .button("New event", icon: "list-add", action: addEvent),
            .button("Print to PDF", icon: "document-print", action: printToPDF),
            .button("Light or dark", icon: "weather-clear-night", action: switchTheme),
        ])

        let bar = Widget(gtk_header_bar_new())
        gtk_header_bar_set_title_widget(bar.c(), Widget.row([]).c())
        gtk_header_bar_set_decoration_layout(bar.c(), ":close")
        gtk_header_bar_pack_start(bar.c(), leading.c())
        gtk_header_bar_pack_end(bar.c(), trailing.c())
        return bar
    }

    /// A button that pages, and goes on doing so while it is held.
    private func arrow(_ name: String, icon: String, step: Int) -> Widget {
        let button = Widget.button(name, icon: icon) { self.model.page(by: step) }
        let hold = button.add(gtk_gesture_long_press_new(), goesFirst: true)
        hold.on("pressed") { _ in
            gtk_gesture_set_state(hold.c(), GTK_EVENT_SEQUENCE_CLAIMED)
            every(milliseconds: 90) { [self] in
                guard gtk_gesture_is_active(hold.c()) != 0 else { return false }
                model.page(by: step, isRepeat: true)
                return true
            }
        }
        return button
    }

    private func makeBody() -> Widget {
        let side = Widget.column([months.widget, table.widget]).expanding(across: false).sized(width: 250).adding(
            class: "side")
        return Widget.row(spacing: 0, [.column(spacing: 0, [strip.widget, canvas.widget]), side]).sized(
            width: 760, height: 440
        ).adding(class: "paper")
    }

    // MARK: Showing the model

    private func update(_ transition: MonthTransition?) {
        if theme != model.theme {
            theme = model.theme
            prefer_dark_theme(model.theme == .dark ? 1 : 0)
            gtk_css_provider_load_from_data(styles.c(), model.theme.styleSheet, -1)
        }

        let name = model.view == .month ? model.navigator.grid.title : model.locale.title(of: model.shownDays)
        gtk_label_set_text(title.c(), name)
        gtk_window_set_title(widget.c(), name)
        for (tab, view) in zip(tabs, CalendarModel.View.allCases) {
            (view == model.view ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(tab.c(), "suggested-action")
        }
        for (button, verb, label) in [(undo, "Undo", model.content.undo), (redo, "Redo", model.content.redo)] {
            gtk_widget_set_sensitive(button.c(), label == nil || isCovered ? 0 : 1)
            gtk_widget_set_tooltip_text(button.c(), "\(verb) \(label ?? "")")
        }

        strip.widget.show(model.view == .day)
        canvas.update(transition)
        strip.update()
        months.update()
        table.update()
        updateCards()
    }

    private var isCovered: Bool { model.draft != nil || model.question != nil }

    private func updateCards() {
        let wasCovered = editorLayer.isShown || questionLayer.isShown
        gtk_widget_set_can_focus(body.c(), isCovered ? 0 : 1)
        gtk_widget_set_can_focus(editorLayer.widget.c(), model.question == nil ? 1 : 0)

        if editorLayer.isShown != (model.draft != nil) {
            let new = model.draft.map { Editor($0, model) }
            editorLayer.show(new?.widget, focus: new?.title)
            editor = new
        }
        if questionLayer.isShown != (model.question != nil) {
            let choices = model.question.map { $0.choices + [($0.choices.isEmpty ? "Close" : "Cancel", {})] } ?? []
            let buttons = choices.map { title, action in
                Widget.button(title) { [model] in
                    model.question = nil
                    action()
                }
            }
            let card = model.question.map { question in
                let text = Widget(gtk_label_new(question.text))
                gtk_label_set_wrap(text.c(), 1)
                gtk_label_set_max_width_chars(text.c(), 56)
                return Widget.column(spacing: 18, [text, .row(buttons.map { $0.expanding() })])
            }
            questionLayer.show(card, focus: buttons.first ?? editor?.title)
        }
        if wasCovered, !isCovered {
            gtk_widget_grab_focus(canvas.area.c())
        }
    }

    // MARK: Keys and buttons

    private func handle(key: Int32, isRepeat: Bool) -> Bool {
        let toTheRight = model.locale.isRightToLeft ? -1 : 1
        let isOnCanvas = gtk_widget_is_focus(canvas.area.c()) != 0
        switch key {
        case GDK_KEY_Escape where model.question != nil: model.question = nil
        case GDK_KEY_Escape where model.draft != nil: model.draft = nil
        case _ where isCovered: return false
        case GDK_KEY_Escape: canvas.cancelDrag()
        case GDK_KEY_1, GDK_KEY_2, GDK_KEY_3: model.view = CalendarModel.View.allCases[Int(key - GDK_KEY_1)]
        case GDK_KEY_t: model.go(to: model.today)
        case GDK_KEY_Left, GDK_KEY_Right:
            model.move(by: key == GDK_KEY_Right ? toTheRight : -toTheRight, .day, isRepeat: isRepeat)
        case GDK_KEY_Up, GDK_KEY_Down: model.move(by: key == GDK_KEY_Down ? 1 : -1, .week, isRepeat: isRepeat)
        case GDK_KEY_Page_Up, GDK_KEY_Page_Down: model.page(by: key == GDK_KEY_Page_Down ? 1 : -1, isRepeat: isRepeat)
        case _ where !isOnCanvas: return false
        case GDK_KEY_Tab, GDK_KEY_ISO_Left_Tab: return canvas.moveFocus(by: key == GDK_KEY_Tab ? 1 : -1)
        case GDK_KEY_Return: model.selected.map(model.edit) ?? addEvent()
        case GDK_KEY_Delete: model.selected.map(model.delete)
        default: return false
        }
        return true
    }

    private func handle(shortcut key: Int32) -> Bool {
        switch key {
        case GDK_KEY_Return where model.question == nil: editor?.save()
        case _ where isCovered: return false
        case GDK_KEY_z: model.perform(.undo)
        case GDK_KEY_Z, GDK_KEY_y: model.perform(.redo)
        case GDK_KEY_n: addEvent()
        case GDK_KEY_p: printToPDF()
        case GDK_KEY_d: switchTheme()
        case GDK_KEY_q: gtk_window_close(widget.c())
        default: return false
        }
        return true
    }

    private func addEvent() {
        guard !isCovered else { return }
        model.add(CalendarSpot.cell(model.day).newSpan(in: model.zone))
    }

    private func switchTheme() { model.theme = model.theme == .light ? .dark : .light }

    private func printToPDF() {
        let chooser = Widget(
            gtk_file_chooser_native_new("Print to PDF", widget.c(), GTK_FILE_CHOOSER_ACTION_SAVE, nil, nil))
        gtk_file_chooser_set_current_name(chooser.c(), "\(model.view.rawValue)-\(model.day).pdf")
        chooser.on("response") { [model] arguments in
            defer { g_object_unref(UnsafeMutableRawPointer(chooser.c() as OpaquePointer)) }
            guard arguments.count == GTK_RESPONSE_ACCEPT.rawValue, let file = gtk_file_chooser_get_file(chooser.c())
            else { return }
            defer { g_object_unref(UnsafeMutableRawPointer(file)) }
            do {
                guard let path = g_file_peek_path(file) else { throw CocoaError(.fileWriteUnsupportedScheme) }
                try CairoRenderer.pdf(of: model.sheet()).write(
                    to: URL(filePath: String(cString: path)), options: .atomic)
            } catch {
                model.question = CalendarModel.Question(text: error.localizedDescription)
            }
        }
        gtk_native_dialog_set_modal(chooser.c(), 1)
        gtk_native_dialog_show(chooser.c())
    }
}

/// Dims the window, and holds a card in its middle.
private final class Layer {
    let widget = Widget(gtk_center_box_new()).adding(class: "dimmed")
    private(set) var isShown = false

    init() { widget.show(false) }

    func show(_ card: Widget?, focus: Widget?) {
        isShown = card != nil
        card.map { gtk_widget_set_valign($0.adding(class: "card").expanding(across: false).c(), GTK_ALIGN_CENTER) }
        gtk_center_box_set_center_widget(widget.c(), card?.c())
        widget.show(isShown)
        _ = focus.map { gtk_widget_grab_focus($0.c()) }
    }
}

extension SheetStyle.Theme {
    fileprivate var styleSheet: String {
        """
        .paper, .card { background: \(paper); color: \(ink); }
        .side { background: \(weekend); border-left: 1px solid \(rule); padding: 0 8px; }
        .side:dir(rtl) { border-left: none; border-right: 1px solid \(rule); }
        .dimmed { background: alpha(black, 0.35); }
        .card { padding: 20px; border-radius: 12px; box-shadow: 0 6px 28px alpha(black, 0.4); border: 1px solid \(rule); }
        .title { font-size: 16px; font-weight: bold; padding: 0 6px; }
        headerbar .text-button { padding-left: 9px; padding-right: 9px; }
        .heading { font-weight: bold; }
        .soft { color: \(softInk); font-size: 12px; }
        .table { border-top: 1px solid \(rule); padding-top: 12px; }
        .table > .heading, .section { margin: 0 8px; }
        .section { margin-top: 12px; margin-bottom: 2px; }
        .table button { padding: 4px 8px; }
        .day { border-radius: 13px; font-size: 13px; }
        .other { color: \(faintInk); }
        .chosen { background-color: alpha(\(accent), 0.25); font-weight: bold; }
        .today { background-color: \(accent); color: \(paper); font-weight: bold; }
        .busy { background-image: radial-gradient(circle at 50% 90%, currentColor 1.5px, transparent 2px); }
        .wheel:focus { outline: 1px solid \(accent); border-radius: 6px; }
        """
    }
}
