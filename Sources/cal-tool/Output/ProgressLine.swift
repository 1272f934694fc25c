import CalSupport

/// A line on standard error that counts up through a long job. It shows only on a terminal.
struct ProgressLine {
    /// A smaller job is over before the line could be read.
    private static let smallestTotal: Int = 2000
    private static let usualColumns: Int = 80
    private static let eraseToEndOfLine: String = "\u{1B}[K"

    private let title: String
    private let isEnabled: Bool
    private var shownText: String?

    init(_ title: String, environment: [String: String]) {
        self.title = title
        isEnabled = OpenFile.standardError.isTerminal && environment["TERM"] != "dumb"
    }

    mutating func update(done: Int, total: Int) {
        guard isEnabled, total >= Self.smallestTotal else { return }
        show("\(title) \(done * 100 / total)%")
    }

    /// Shows text from anywhere, in place of the title.
    mutating func show(_ text: String) {
        guard isEnabled, text != shownText else { return }
        shownText = text

        // A line that wraps could not be drawn over.
        let columns = OpenFile.standardError.terminalSize?.columns ?? Self.usualColumns
        draw(text.printable.truncated(toColumns: columns - 1))
    }

    mutating func clear() {
        guard shownText != nil else { return }

        shownText = nil
        draw("")
    }

    private func draw(_ text: String) {
        let line = "\r" + text + Self.eraseToEndOfLine
        try? OpenFile.standardError.write(Array(line.utf8))
    }
}
