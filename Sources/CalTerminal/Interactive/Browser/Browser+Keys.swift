import CalDates
import CalGrid

// What each key means. Moving about is done here, and all else is returned as an action.
extension Browser {
    mutating func action(for key: Key, isRepeat: Bool) throws -> BrowserAction? {
        if !dialogs.isEmpty {
            return actionInDialog(for: key)
        }
        if page != nil {
            return try actionInPage(for: key)
        }

        sync.dismissGoodNews()
        if let action = try editingAction(for: key) {
            return action
        }

        switch key {
        case .character("g"): return .open(Prompt.goTo(try inputContext()))
        case .character("/"): return .open(Prompt.search())
        case .character("c"): return .open(CalendarMenu(board.presentation, filter: board.filter))
        case .paste: notice = Notice(text: "Pasted text needs a field; a opens one for a new event.")
        default: try move(by: key, isRepeat: isRepeat)
        }
        return nil
    }

    private mutating func actionInDialog(for key: Key) -> BrowserAction? {
        let last = dialogs.count - 1
        guard case .click(let column, let row) = key else { return dialogs[last].handle(key) }

        let panelTop = size.rows - dialogs[last].panel.lines.count
        return dialogs[last].handle(.click(column: column, row: row - panelTop))
    }

    private mutating func actionInPage(for key: Key) throws -> BrowserAction? {
        guard page?.scroll(by: key) == false else { return nil }

        switch key {
        case .escape, .enter, .backspace, .click, .character("q"), .character("?"):
            page = nil
            return nil
        default:
            guard page?.subject == .details else { return nil }
            return try editingAction(for: key)
        }
    }

    private mutating func move(by key: Key, isRepeat: Bool) throws {
        let isList = board.view == .agenda || board.view == .toDos

        switch key {
        case .character("q"): isFinished = true
        case .character("?"): page = Page(.keys)
        case .character("s"): sync.start()
        case .character("S"):
            sync.dismiss()
            page = Page(.lastSync)
        case .enter: showDetails()

        case .character("1"): try board.show(.month)
        case .character("2"): try board.show(.week)
        case .character("3"): try board.show(.agenda)
        case .character("4"): try board.show(.toDos)

        case .tab: board.cycle(by: 1)
        case .backTab: board.cycle(by: -1)
        case .character("J"): try board.step(1)
        case .character("K"): try board.step(-1)
        case .down where isList, .character("j") where isList: try board.step(1)
        case .up where isList, .character("k") where isList: try board.step(-1)
        case .click(let column, let row): try click(column: column, row: row)
        case .wheel(let step, let column, let row) where layout.isInList(column: column, row: row):
            try board.step(step)
        case .wheel(let step, _, _) where board.view == .week:
            try board.go(to: board.focus + 7 * step)

        case .character("t"): try board.go(to: board.presentation.today)
        case _ where board.view == .toDos: moveInToDos(by: key)
        case .character("v") where board.range == nil: try select(.range)
        case .character("v"), .escape: try select(.single)
        default: try board.navigate { try $0.handle(key, isRepeat: isRepeat) }
        }
    }

    private mutating func moveInToDos(by key: Key) {
        switch key {
        case .pageUp: board.choose(board.choice - layout.listRows)
        case .pageDown: board.choose(board.choice + layout.listRows)
        case .home: board.choose(0)
        case .end: board.choose(board.entries.count)
        default: break
        }
    }

    mutating func select(_ mode: DaySelection.Mode) throws {
        try board.navigate { try $0.select(DaySelection(mode)) }
    }

    private mutating func showDetails() {
        guard board.chosen != nil else { return }
        page = Page(.details)
    }

    private mutating func click(column: Int, row: Int) throws {
        guard let spot = spot(column: column, row: row) else { return }

        let wasChosen = (spot.day ?? board.focus) == board.focus && spot.index == board.choice
        if let day = spot.day {
            try board.go(to: day)
        }
        board.choose(spot.index ?? board.choice)

        if wasChosen {
            showDetails()
        }
    }

    private func spot(column: Int, row: Int) -> Spot? {
        if board.view == .week {
            return weekPane.spot(column: column, row: row)
        }
        if layout.isInList(column: column, row: row) {
            return list.spot(atLine: row - layout.listRow)
        }
        return board.pane.day(column: column, row: row).map { Spot(day: $0) }
    }
}
