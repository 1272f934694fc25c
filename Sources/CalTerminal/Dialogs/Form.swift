import CalSupport
import Foundation

/// The fields of a form, and what they mean.
protocol FormContent {
    var title: String { get }
    var context: InputContext { get }
    var fields: [Field] { get set }
    /// How the times are understood, or `nil` while they are not.
    var reading: String? { get }

    /// Lets other fields follow one that was changed.
    mutating func follow(_ name: Field.Name)
    /// Where a field's wheels start.
    func date(for name: Field.Name) -> Date
    /// What saving does. A `FieldError` puts the cursor in its field.
    func action() throws -> BrowserAction
}

/// Fields one below the other, with one of them being typed in.
struct Form<Content: FormContent>: Dialog {
    private static var labelWidth: Int { 14 }
    private static var maxValueWidth: Int { 100 }

    var size: TerminalSize = .standard
    private var content: Content
    private var focus: Int
    private var chooser: Chooser?
    private var failure: String?
    /// Whether the last key was an Escape that would have lost what was typed.
    private var isLeaving = false

    init(_ content: Content, focus: Field.Name = .title) {
        self.content = content
        self.focus = content.fields.firstIndex { $0.name == focus } ?? 0
    }

    private var field: Field {
        get { content.fields[focus] }
        set {
            let isTextNew = newValue.text != field.text
            content.fields[focus] = newValue
            if isTextNew {
                content.follow(newValue.name)
            }
        }
    }

    // MARK: Keys

    mutating func handle(_ key: Key) -> BrowserAction? {
        guard chooser == nil else {
            handleInChooser(key)
            return nil
        }

        let wasLeaving = isLeaving
        isLeaving = false
        failure = nil

        switch key {
        case .enter, .control("s"):
            return save()
        case .escape:
            guard !wasLeaving, content.fields.contains(where: \.isChanged) else { return .close }
            isLeaving = true
        case .control("o"):
            chooser = Chooser(for: field, at: content.date(for: field.name), content.context)
        case .character(" ") where field.kind == .checkbox, .character("x") where field.kind == .checkbox:
            field.isOn.toggle()
        default:
            let wasTyped = field.kind != .checkbox && field.input.handle(key)
            if !wasTyped {
                moveFocus(by: key)
            }
        }
        return nil
    }

    mutating func show(failure: String) -> Bool {
        self.failure = failure
        return true
    }

    private mutating func moveFocus(by key: Key) {
        let count = content.fields.count

        switch key {
        case .tab, .down, .control("n"): focus = (focus + 1).modulo(count)
        case .backTab, .up, .control("p"): focus = (focus - 1).modulo(count)
        case .click(_, let row) where (1...count).contains(row): focus = row - 1
        default: break
        }
    }

    private mutating func handleInChooser(_ key: Key) {
        guard let answer = chooser?.answer(to: key, on: size) else { return }

        chooser = nil
        if case .chosen(let text) = answer {
            field.text = text
        }
    }

    private mutating func save() -> BrowserAction? {
        do {
            return try content.action()
        } catch {
            let blamed = (error as? FieldError)?.field
            focus = content.fields.firstIndex { $0.name == blamed } ?? focus
            failure = "\(error)".asSentence
            return nil
        }
    }

    // MARK: Drawing

    var textBlock: TextBlock {
        if let chooser {
            return chooser.textBlock(on: size)
        }

        var block = TextBlock(lines: [.rule(titled: content.title, width: size.columns)])
        for index in content.fields.indices {
            let label = Line(content.fields[index].name.rawValue).pointedAt(index == focus).fitted(to: Self.labelWidth)
            block.append(value(at: index), label: label)
        }

        let foot = message + [Line(keys, .dim)]
        block = block.cut(toRows: max(1, size.rows - foot.count))
        block.lines += foot
        return block
    }

    private func value(at index: Int) -> TextBlock {
        let field = content.fields[index]
        let width = (size.columns - Self.labelWidth).clamped(to: 1...Self.maxValueWidth)

        var input = field.input
        if index != focus {
            input.rewind()
        }

        var block: TextBlock
        switch field.kind {
        case .checkbox:
            let box = Line("[") + Line(field.text).fitted(to: 1) + Line("]")
            block = TextBlock(lines: [box], cursor: Position(column: 1, row: 0))
        case .paragraphs:
            let height = (size.rows / 8).clamped(to: 1...8)
            block = input.lines(width: width, height: height)
            block.lines = block.lines.fitted(toRows: height)
        default:
            block = input.line(width: width)
        }

        guard index == focus else { return TextBlock(lines: block.lines) }
        let hint = Line("   " + field.hint, .dim)
        if field.kind != .paragraphs || field.text.isEmpty, block.lines[0].columns + hint.columns <= width {
            block.lines[0] += hint
        }
        return block
    }

    /// Two lines unless a failure needs more, so that the fields keep still.
    private var message: [Line] {
        let warning = isLeaving ? "Esc again drops what you typed." : failure
        let text = warning ?? content.reading ?? ""
        let lines = text.message(toColumns: size.columns, warning == nil ? .plain : .bold)
        return [Line](repeating: Line(), count: max(0, 2 - lines.count)) + lines
    }

    private var keys: String {
        let keys = "Enter save  Esc cancel  Tab next field"

        switch field.kind {
        case .day, .time: return keys + "  Ctrl-U clear  Ctrl-O wheels"
        case .suggesting: return keys + "  Ctrl-U clear  Ctrl-O list"
        case .paragraphs: return keys + "  Alt-Enter new line"
        case .line, .checkbox: return keys
        }
    }
}
