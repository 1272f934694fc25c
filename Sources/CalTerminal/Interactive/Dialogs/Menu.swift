import CalSupport

/// A list to choose from, with arrows, a click or an item's own key.
struct Menu<Value> {
    struct Item {
        var key: Character?
        var line: Line
        let value: Value
    }

    enum Answer {
        case chosen(Value)
        case cancelled
    }

    /// The title and the keys.
    private static var frameRows: Int { 2 }

    let title: String
    var items: [Item]
    var keys: String = "↑↓ choose  Enter accept  Esc back"
    var size: TerminalSize = .standard {
        didSet { choose(choice) }
    }

    private var choice: Int = 0
    private var top: Int = 0

    init(_ title: String, items: [Item], choice: Int = 0) {
        self.title = title
        self.items = items
        choose(choice)
    }

    var panel: Panel {
        var title = title
        if items.count > room {
            title += " (\((choice + 1).grouped)/\(items.count.grouped))"
        }

        let rows = items.indices.dropFirst(top).prefix(room).map(line(at:))
        return Panel(lines: [.rule(titled: title, width: size.columns)] + rows + [Line(keys, .dim)])
    }

    mutating func answer(to key: Key) -> Answer? {
        if case .character(let character) = key, let index = items.firstIndex(where: { $0.key == character }) {
            return accept(index)
        }

        switch key {
        case .up, .backTab, .character("k"), .character("K"): choose(choice - 1)
        case .down, .tab, .character("j"), .character("J"): choose(choice + 1)
        case .pageUp: choose(choice - room)
        case .pageDown: choose(choice + room)
        case .home: choose(0)
        case .end: choose(items.count)
        case .wheel(let step, _, _): choose(choice + step)
        case .click(_, let row) where (1...room).contains(row): return accept(top + row - 1)
        case .enter, .character(" "): return accept(choice)
        case .escape, .character("q"): return .cancelled
        default: break
        }
        return nil
    }

    private var room: Int { max(1, size.rows - Self.frameRows) }

    private func line(at index: Int) -> Line {
        var line = items[index].line
        if let key = items[index].key {
            line = Line("\(key)  ", .bold) + line
        }
        return line.pointedAt(index == choice)
    }

    private mutating func accept(_ index: Int) -> Answer? {
        guard items.indices.contains(index) else { return nil }

        choose(index)
        return .chosen(items[index].value)
    }

    private mutating func choose(_ index: Int) {
        choice = index.clamped(to: 0...max(0, items.count - 1))
        top = min(top, max(0, items.count - room)).clamped(to: (choice - room + 1)...choice)
    }
}

extension Menu: Dialog where Value == BrowserAction {
    mutating func handle(_ key: Key) -> BrowserAction? {
        switch answer(to: key) {
        case .chosen(let action): action
        case .cancelled: .close
        case nil: nil
        }
    }

    func show(failure: String) -> Bool {
        false
    }
}
