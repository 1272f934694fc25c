import CalSupport

/// A line on standard error that counts up through a long job. It shows only on a terminal.
struct ProgressLine {
    /// A smaller job is over before the line could be read.
    private static let smallestTotal: Int = 2000
    private static let eraseToEndOfLine: String = "\u{1B}[K"

    private let title: String
    private let isEnabled: Bool
    private var shownPercent: Int?

    init(_ title: String, environment: [String: String]) {
        self.title = title
        isEnabled = OpenFile.standardError.isTerminal && environment["TERM"] != "dumb"
    }

    mutating func update(done: Int, total: Int) {
        guard isEnabled, total >= Self.smallestTotal else { return }

        let percent = done * 100 / total
        guard percent != shownPercent else { return }

        shownPercent = percent
        draw("\(title) \(percent)%")
    }

    func clear() {
        guard shownPercent != nil else { return }
        draw("")
    }

    private func draw(_ text: String) {
        let line = "\r" + text + Self.eraseToEndOfLine
        try? OpenFile.standardError.write(Array(line.utf8))
    }
}
