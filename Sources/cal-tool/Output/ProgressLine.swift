import CalSupport

/// A line on standard error that counts up through a long job. It shows only on a terminal.
struct ProgressLine {
    private static let smallestTotal: Int = 2000

    private let title: String
    private let isEnabled: Bool
    private var shownPercent: Int?

    init(_ title: String, environment: [String: String]) {
        self.title = title
        isEnabled = OpenFile.standardError.isTerminal && environment["TERM"] != "dumb"
    }

    mutating func update(done: Int, total: Int) {
        guard isEnabled, total >= Self.smallestTotal, done * 100 / total != shownPercent else { return }
        shownPercent = done * 100 / total
        draw("\(title) \(done * 100 / total)%")
    }

    func clear() {
        if shownPercent != nil { draw("") }
    }

    private func draw(_ text: String) {
        try? OpenFile.standardError.write(Array("\r\(text)\u{1B}[K".utf8))
    }
}
