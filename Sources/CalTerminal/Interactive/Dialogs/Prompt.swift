import CalDates
import CalEvents
import CalSupport

/// One line to type on, with how it is understood above it.
struct Prompt: Dialog {
    struct Meaning {
        var reading: String = ""
        let action: BrowserAction
    }

    var size: TerminalSize = .standard
    var title: String
    var input: TextField = TextField()
    /// Gives the text its meaning, at every key.
    var read: (String) throws -> Meaning

    private let label: String
    /// What shows until something is typed.
    private let example: String
    private let keys: String
    private let wheels: Chooser?
    private var chooser: Chooser?
    private var failure: String?

    init(
        title: String, label: String, example: String, keys: String, wheels: Chooser? = nil,
        read: @escaping (String) throws -> Meaning
    ) {
        self.title = title
        self.label = label
        self.example = example
        self.keys = keys
        self.wheels = wheels
        self.read = read
    }

    var panel: Panel {
        if let chooser {
            return chooser.panel(on: size)
        }

        let label = Line(label + ": ", .bold)
        var panel = Panel(lines: [.rule(titled: title, width: size.columns)])
        panel.append(input.line(width: max(1, size.columns - label.columns)), label: label)
        panel.lines += message + [Line(keys, .dim)]
        return panel
    }

    mutating func handle(_ key: Key) -> BrowserAction? {
        guard chooser == nil else { return handleInChooser(key) }
        failure = nil

        switch key {
        case .escape: return .close
        case .enter: return accept()
        case .control("o"): chooser = wheels
        default: input.handle(key)
        }
        return nil
    }

    mutating func show(failure: String) -> Bool {
        self.failure = failure
        return true
    }

    private var message: [Line] {
        var text = example
        var style = Style.dim
        if let failure {
            text = failure
            style = .bold
        } else if !input.text.trimmed.isEmpty, let meaning = try? read(input.text.trimmed) {
            text = meaning.reading
            style = .plain
        }

        let lines = text.wrapped(toColumns: size.columns, mostLines: 4).filter { !$0.isEmpty }.map { Line($0, style) }
        return lines + [Line](repeating: Line(), count: max(0, 2 - lines.count))
    }

    private mutating func accept() -> BrowserAction? {
        guard !input.text.trimmed.isEmpty else { return .close }

        do {
            return try read(input.text.trimmed).action
        } catch {
            failure = Browser.sentence(for: error)
            return nil
        }
    }

    private mutating func handleInChooser(_ key: Key) -> BrowserAction? {
        guard let answer = chooser?.answer(to: key, on: size) else { return nil }

        chooser = nil
        guard case .chosen(let text) = answer else { return nil }
        input.text = text
        return accept()
    }
}
