import CalDates
import CalEvents
import CalSupport

/// The screen of `browse`. Keys become actions, and those that change something go to its workspace.
package struct Browser: InteractiveScreen {
    /// What the status line says until the next key.
    struct Notice {
        let text: String
        var isFailure = false
    }

    /// How often to look for another program's change, and for midnight.
    private static let watchInterval: Duration = .milliseconds(400)
    /// A search that matches much of a large calendar stops once it has so many results.
    private static let enoughResults = 250

    package internal(set) var isFinished = false
    package var size: TerminalSize = .standard {
        didSet {
            guard size != oldValue else { return }
            fit()
        }
    }

    let workspace: any Workspace
    var options: BrowserOptions
    var model: BrowserModel
    var list = ListPane()
    var sync: SyncStatus
    var pager: Pager?
    /// The last one gets the keys. The others keep what was typed, in case it is closed or its action fails.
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
        model = try BrowserModel(focus: focus, workspace: workspace, options: options)
        fit()
    }

    package var isAnimating: Bool { model.view == .month && model.pane.isSliding }
    package var tickInterval: Duration? { sync.tickInterval ?? Self.watchInterval }
    var layout: BrowserLayout {
        BrowserLayout(size, view: model.view, weekCount: model.pane.navigator.grid.weeks.count)
    }

    package mutating func advance() {
        model.navigate { $0.advance() }
    }

    package mutating func tick() {
        do {
            let hasSyncEnded = sync.update()
            if hasSyncEnded {
                notice = nil
            }
            if let failure = workspace.takeSendingFailure() {
                notice = Notice(text: failure, isFailure: true)
            }
            guard try hasSyncEnded || model.isStale() else { return }
            try reload()
        } catch {
            notice = Notice(text: workspace.message(for: error).asSentence, isFailure: true)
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
    private mutating func reload() throws {
        let shownID = model.chosen?.id
        try model.reload()

        if pager?.subject == .details, model.chosen?.id != shownID {
            pager = nil
        }
    }

    /// Shows an error in the dialog where its cause was typed, or else in the status line.
    private mutating func report(_ error: any Error) {
        let text = workspace.message(for: error).asSentence
        while var dialog = dialogs.popLast() {
            if dialog.show(failure: text) {
                dialogs.append(dialog)
                return
            }
        }
        notice = Notice(text: text, isFailure: true)
    }

    /// Brings all that is derived up to date with the model and the size.
    private mutating func fit() {
        let layout = layout
        model.navigate { $0.cell = layout.cell }
        list.update(from: model, height: layout.listRows)
        for index in dialogs.indices {
            dialogs[index].size = size
        }

        let pageColumns = min(size.columns, Pager.maxColumns)
        details = []
        if pager == nil, layout.detailRows > 0 {
            details = details(columns: size.columns - layout.listColumn)
        }

        guard var pager else { return }
        pager.height = layout.room
        switch pager.subject {
        case .keys: pager.lines = Self.helpLines(columns: size.columns)
        case .lastSync: pager.lines = sync.page(columns: pageColumns)
        case .details: pager.lines = details(columns: pageColumns)
        }
        self.pager = pager
    }

    private func details(columns: Int) -> [Line] {
        let presentation = model.presentation.resized(toColumns: columns)

        switch model.chosen {
        case nil: return []
        case .toDo(let toDo): return presentation.details(of: toDo, at: workspace.now)
        case .event(let occurrence): return presentation.details(of: occurrence, in: series(of: occurrence))
        }
    }

    /// Only an override needs its series, since it has no rule of its own.
    func series(of occurrence: Occurrence) -> EventSeries? {
        guard occurrence.event.recurrenceID != nil else { return nil }
        return try? workspace.events.series(identifiedBy: occurrence.seriesID)
    }
}

// MARK: Actions

extension Browser {
    private mutating func perform(_ action: BrowserAction) throws {
        switch action {
        case .open(let dialog):
            dialogs.append(dialog)
        case .close:
            dialogs = dialogs.dropLast()
        case .go(let day):
            try model.go(to: day)
            dialogs = []
        case .reveal(let entry):
            try model.reveal(entry)
            dialogs = []
        case .search(let text):
            dialogs.append(try results(of: text))
        case .toggleCalendar(let name):
            try model.toggleCalendar(name)
        case .narrow(let query):
            try model.narrow(to: query)
            dialogs = []
        case .edit(let edit) where !edit.scopes.isEmpty:
            dialogs.append(Menu.scopes(of: edit))
        case .edit(let edit):
            try make(edit.changes(scope: .all), forces: false)
        case .perform(let changes, let forces):
            try make(changes, forces: forces)
        case .send(let messages):
            dialogs = []
            sync.send(messages)
        case .openLink(let link):
            try workspace.open(link: link)
            notice = Notice(text: "Opened " + link)
        }
    }

    private mutating func make(_ changes: [Change], forces: Bool) throws {
        let receipt: Receipt
        do {
            receipt = try workspace.perform(changes, forces: forces)
        } catch let error as EventError where error.canBeForced && !forces {
            return dialogs.append(Menu.confirmation(of: changes, despite: error))
        }

        // From here on no failure may bring the dialog back, or the change would be made twice.
        dialogs = []
        notice = Notice(text: receipt.sentence)

        // To choose an answer is to send it. Anything else is sent only if the user says so.
        if case .answer = changes.last {
            sync.send(receipt.messages)
        } else if !receipt.messages.isEmpty {
            dialogs = [Menu.sending(receipt.messages, explanation: receipt.sentence)]
        }

        switch changes.first {
        case .addEvent(_, _, let calendar?):
            options.calendar = calendar
            pager = nil
            try select(.single)
        case .addToDo(_, let calendar?):
            options.toDoCalendar = calendar
            pager = nil
            try select(.single)
        default:
            break
        }

        let shownID = model.chosen?.id
        try model.reload()
        if let entry = receipt.entry {
            try model.reveal(entry)
        } else if model.chosen?.id != shownID {
            pager = nil
        }
    }

    private func results(of text: String) throws -> Menu<BrowserAction> {
        let query = SearchQuery(text)
        let presentation = model.presentation

        let (occurrences, isAll) = try model.source.search(
            query, near: workspace.now, enough: Self.enoughResults, in: presentation.zone)
        let toDos = model.toDos.filter(query.matches(toDo:))
        guard !occurrences.isEmpty || !toDos.isEmpty else { throw BrowserError("nothing matches \(text.quoted)") }
        return Menu.results(occurrences, isAll: isAll, toDos: toDos, of: text, presentation)
    }
}
