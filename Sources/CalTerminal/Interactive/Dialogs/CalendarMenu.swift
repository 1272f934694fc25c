/// Hides and shows calendars. It stays open, while the view behind it follows.
struct CalendarMenu: Dialog {
    private let presentation: Presentation
    private var filter: CalendarFilter
    private var menu: Menu<String>

    init(_ presentation: Presentation, filter: CalendarFilter) {
        self.presentation = presentation
        self.filter = filter

        menu = Menu("Calendars", items: [])
        menu.keys = "↑↓ choose  Space hide or show  Esc back"
        listCalendars()
    }

    var size: TerminalSize {
        get { menu.size }
        set { menu.size = newValue }
    }

    var panel: Panel { menu.panel }

    mutating func handle(_ key: Key) -> BrowserAction? {
        guard key != .character("c") else { return .close }

        switch menu.answer(to: key) {
        case nil:
            return nil
        case .cancelled:
            return .close
        case .chosen(let name):
            filter.toggle(name)
            listCalendars()
            return .toggleCalendar(name)
        }
    }

    func show(failure: String) -> Bool {
        false
    }

    private mutating func listCalendars() {
        menu.items = presentation.calendars.map(\.name).map { name in
            Menu.Item(line: presentation.legend(of: name, isShown: filter.shows(name)), value: name)
        }
    }
}
