import CalDates
import CalEvents
import CalGrid
import CalSupport

/// What the browser has read, and the day and the entry that are chosen in it.
struct BrowserModel {
    /// In the order of their number keys.
    enum View: CaseIterable {
        case month, week, agenda, toDos, day

        var isTimeline: Bool { self == .week || self == .day }
    }

    /// Enough for the next month's marks, and for a tall list of the days that follow.
    private static let usualMargin = MonthPane.Margin(after: 42)
    private static let agendaMargin = MonthPane.Margin(before: 42, after: 92)
    /// How many agendas to read in search of a busy day. They cover about five years.
    private static let maxAgendasSearched = 11

    private(set) var view: View = .month
    private(set) var filter: CalendarFilter
    private(set) var pane: MonthPane
    /// Narrows events and to-dos, whichever calendars show.
    private(set) var query: EventFilter?
    /// The open ones, by due date.
    private(set) var toDoTree = ToDoTree([])
    /// What there is to choose from: the focused day's entries, or all to-dos.
    private(set) var entries: [BrowserEntry] = []
    /// The index of the chosen entry.
    private(set) var choice = 0

    private let workspace: any Workspace
    /// The workspace's latest change at the last reading.
    private var changeRead: Int

    init(focus: Day, workspace: any Workspace, options: BrowserOptions) throws {
        self.workspace = workspace
        filter = options.filter
        query = options.query
        changeRead = try workspace.latestChange()

        let presentation = try workspace.presentation()
        let source = workspace.events(shownBy: filter, where: query, among: presentation.calendars)
        pane = try MonthPane(
            focus: focus, system: options.system, source: source, presentation: presentation, margin: Self.usualMargin)

        try loadToDos()
        listEntries()
    }

    var presentation: Presentation { pane.presentation }
    var focus: Day { pane.focus }
    var toDos: [ToDo] { toDoTree.rows.map(\.toDo) }
    var source: any EventSource { workspace.events(shownBy: filter, where: query, among: presentation.calendars) }

    var sections: [DaySection] { DayDataSource(pane.agenda, day: focus).sections }

    var chosen: BrowserEntry? { entries.indices.contains(choice) ? entries[choice] : nil }

    /// The days of the range that is being stretched, if one is.
    var range: ClosedRange<Day>? { pane.navigator.selection.mode == .range ? pane.navigator.selection.range : nil }

    /// The day's events in the order of its sections, and then its to-dos.
    func entries(on day: Day) -> [BrowserEntry] {
        let occurrences = pane.byDay[day, default: []]
        let wholeDay = occurrences.filter { DayRow($0, on: day).fillsDay }
        let others = occurrences.filter { !DayRow($0, on: day).fillsDay }
        return (wholeDay + others).map(BrowserEntry.event) + pane.toDosByDay[day, default: []].map(BrowserEntry.toDo)
    }

    /// Whether it has the focus, or is in the range.
    func isSelected(_ day: Day) -> Bool {
        day == focus || range?.contains(day) == true
    }

    func isBusy(on day: Day) -> Bool {
        pane.byDay[day] != nil || pane.toDosByDay[day] != nil
    }

    // MARK: Reading

    /// Whether there has been a change since it was read, or midnight has passed.
    func isStale() throws -> Bool {
        let today = Day(workspace.now, in: presentation.zone)
        return try today != presentation.today || workspace.latestChange() != changeRead
    }

    /// Reads everything again. The chosen entry stays chosen, or else its place in the list does.
    mutating func reload() throws {
        // Asked first, so that a change that comes during the reading is noticed later.
        let latestChange = try workspace.latestChange()
        let presentation = try workspace.presentation()

        let margin = view == .agenda ? Self.agendaMargin : Self.usualMargin
        let source = workspace.events(shownBy: filter, where: query, among: presentation.calendars)
        try pane.reload(from: source, presentation: presentation, margin: margin)
        try loadToDos()
        changeRead = latestChange

        let wasChosen = chosen
        listEntries()
        choose(wasChosen.flatMap(entries.index(following:)) ?? choice)
    }

    mutating func show(_ view: View) throws {
        let changesList = (view == .toDos) != (self.view == .toDos)
        if changesList {
            choice = 0
            entries = []
        }

        self.view = view
        try reload()
    }

    mutating func toggleCalendar(_ name: String) throws {
        filter.toggle(name)
        try reload()
    }

    mutating func narrow(to query: EventFilter?) throws {
        self.query = query
        try reload()
    }

    private mutating func loadToDos() throws {
        let toDos = try workspace.openToDos().filter { filter.shows($0.calendar) && query?.matches(toDo: $0) != false }
        toDoTree = ToDoTree(toDos)

        var byDay: [Day: [ToDo]] = [:]
        for toDo in toDos {
            if let day = BrowserEntry.toDo(toDo).days(presentation)?.lowerBound {
                byDay[day, default: []].append(toDo)
            }
        }
        pane.toDosByDay = byDay
    }

    private mutating func listEntries() {
        entries = view == .toDos ? toDos.map(BrowserEntry.toDo) : entries(on: focus)
    }

    // MARK: Choosing

    /// Lets the month's pane move. On another day, the first entry is chosen.
    mutating func navigate(_ step: (inout MonthPane) throws -> Void) rethrows {
        let oldFocus = focus
        try step(&pane)
        guard focus != oldFocus, view != .toDos else { return }

        listEntries()
        choice = 0
    }

    mutating func go(to day: Day) throws {
        if view == .toDos {
            try show(.month)
        }
        try navigate { try $0.go(to: day) }
    }

    /// Chooses an entry wherever it is, in another view or a hidden calendar too.
    mutating func reveal(_ entry: BrowserEntry) throws {
        if !filter.shows(entry.calendar) {
            try toggleCalendar(entry.calendar)
        }

        let isListedAlready = view == .toDos && entry.occurrence == nil
        if !isListedAlready {
            if let days = entry.days(presentation) {
                try go(to: focus.clamped(to: days))
            } else {
                try show(.toDos)
            }
        }
        choose(entries.index(following: entry) ?? choice)
    }

    /// Chooses the entry at `index`, or the nearest that there is.
    mutating func choose(_ index: Int) {
        choice = index.clamped(to: 0...max(0, entries.count - 1))
    }

    /// Chooses another of the day's entries, and wraps round at the ends.
    mutating func cycle(by step: Int) {
        choose((choice + step).modulo(max(1, entries.count)))
    }

    /// Chooses the next entry, or with -1 the one before. In the agenda it may be on another day.
    mutating func step(_ step: Int) throws {
        guard view == .agenda, !entries.indices.contains(choice + step) else { return choose(choice + step) }
        guard let day = try nearestBusyDay(towards: step) else { return }

        try go(to: day)
        if step < 0 {
            choose(entries.count - 1)
        }
    }

    /// Where the loaded days have none, it reads further agendas of the same length.
    private func nearestBusyDay(towards step: Int) throws -> Day? {
        var known = pane.agenda.days
        var byDay = pane.byDay

        for _ in 0..<Self.maxAgendasSearched {
            let busyDays = known.filter { byDay[$0] != nil || pane.toDosByDay[$0] != nil }
            let ahead = busyDays.filter { ($0 - focus) * step > 0 }
            if let nearest = ahead.min(by: { abs($0 - focus) < abs($1 - focus) }) {
                return nearest
            }

            let shift = step * known.count
            known = ((known.lowerBound + shift)...(known.upperBound + shift)).clamped(to: Day.supported)
            byDay = try source.agenda(for: known, in: presentation.zone).occurrencesByDay(in: known)
        }
        return nil
    }
}

extension Workspace {
    fileprivate func events(shownBy filter: CalendarFilter, where query: EventFilter?, among calendars: [CalendarInfo])
        -> any EventSource
    {
        let hidden = calendars.map(\.name).filter { !filter.shows($0) }
        let shown: any EventSource = hidden.isEmpty ? events : events.hiding(calendars: Set(hidden))
        guard let query else { return shown }
        return shown.filtered(by: query)
    }
}
