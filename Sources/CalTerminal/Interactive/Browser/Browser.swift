import CalDates
import CalEvents
import CalSupport

/// The calendar to work in. Keys become actions, and those that change something go to its workspace.
package struct Browser: InteractiveScreen {
    /// What the status line says until the next key.
    struct Notice {
        let text: String
        var isFailure: Bool = false
    }

    /// How often to look for another program's change, and for midnight.
    private static let watchInterval: Duration = .milliseconds(400)

    package internal(set) var isFinished: Bool = false
    package var size: TerminalSize = .standard {
        didSet {
            guard size != oldValue else { return }
            fit()
        }
    }

    let workspace: any Workspace
    var options: BrowserOptions
    var board: Board
    var list: EntryList = EntryList()
    var sync: SyncStatus
    var page: Page?
    /// The last has the keys. Those before it wait with what was typed, in case it is closed or its action fails.
    var dialogs: [any Dialog] = []
    var notice: Notice?
    /// The chosen entry in full, while it is shown.
    private(set) var details: [Line] = []

    package init(
        focus: Day, workspace: any Workspace, options: BrowserOptions = BrowserOptions(),
        sync: (any BackgroundJob)? = nil
    ) throws {
        self.workspace = workspace
        self.options = options
        self.sync = SyncStatus(sync)
        board = try Board(focus: focus, workspace: workspace, options: options)
        fit()
    }

    package var isAnimating: Bool { board.view == .month && board.pane.isSliding }
    package var tickInterval: Duration? { sync.tickInterval ?? Self.watchInterval }
    var layout: BrowserLayout { BrowserLayout(size, view: board.view) }

    package mutating func advance() {
        board.navigate { $0.advance() }
    }

    package mutating func tick() {
        do {
            let hasSyncEnded = sync.update()
            guard try hasSyncEnded || board.isStale() else { return }
            try reload()
        } catch {
            notice = Notice(text: Self.sentence(for: error), isFailure: true)
        }
        fit()
    }

    package mutating func handle(_ key: Key, isRepeat: Bool) {
        notice = nil

        do {
            if let action = try action(for: key, isRepeat: isRepeat) {
                try perform(action)
            }
        } catch {
            report(error)
        }
        fit()
    }

    /// Shows things as they are now. The details of an entry that has gone are closed.
    mutating func reload() throws {
        let wasChosen = board.chosen
        try board.reload()

        if page?.subject == .details, board.chosen?.id != wasChosen?.id {
            page = nil
        }
    }

    /// An error as a sentence of its own.
    static func sentence(for error: any Error) -> String {
        let text = "\(error)"
        return text.prefix(1).uppercased() + text.dropFirst()
    }

    /// In the dialog where the cause was typed, or else in the status line.
    private mutating func report(_ error: any Error) {
        let text = Self.sentence(for: error)
        while var dialog = dialogs.popLast() {
            if dialog.show(failure: text) {
                dialogs.append(dialog)
                return
            }
        }
        notice = Notice(text: text, isFailure: true)
    }

    /// Brings all that is derived up to date with the board and the size.
    private mutating func fit() {
        let layout = layout
        board.navigate { $0.cell = layout.cell }
        list.update(from: board, height: layout.listRows)
        for index in dialogs.indices {
            dialogs[index].size = size
        }

        let pageColumns = min(size.columns, Page.mostColumns)
        details = []
        if page == nil, layout.detailRows > 0 {
            details = details(columns: size.columns - layout.listColumn)
        }

        guard var page else { return }
        page.height = layout.room
        switch page.subject {
        case .keys: page.lines = Self.helpLines(columns: size.columns)
        case .lastSync: page.lines = sync.page(columns: pageColumns)
        case .details: page.lines = details(columns: pageColumns)
        }
        self.page = page
    }

    private func details(columns: Int) -> [Line] {
        let presentation = board.presentation.resized(toColumns: columns)

        switch board.chosen {
        case nil: return []
        case .toDo(let toDo): return presentation.details(of: toDo, at: workspace.now)
        case .event(let occurrence): return presentation.details(of: occurrence, in: series(of: occurrence))
        }
    }

    /// Only an override needs its series, for the rule that it has not itself.
    func series(of occurrence: Occurrence) -> EventSeries? {
        guard occurrence.event.recurrenceID != nil else { return nil }
        return try? workspace.events.series(identifiedBy: occurrence.seriesID)
    }
}
