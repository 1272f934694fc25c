import CalSupport

/// Text that takes the whole screen, and scrolls.
struct Page {
    enum Subject {
        case keys, lastSync
        /// Of the chosen entry.
        case details
    }

    static let mostColumns: Int = 100
    private static let linesPerWheelStep: Int = 3

    let subject: Subject
    var lines: [Line] = []
    var height: Int = 1
    private var top: Int = 0

    init(_ subject: Subject) {
        self.subject = subject
    }

    var linesInView: [Line] { Array(lines.dropFirst(min(top, lastTop))) }
    var hasMoreBelow: Bool { top < lastTop }

    /// Says whether it had a use for the key.
    mutating func scroll(by key: Key) -> Bool {
        switch key {
        case .up, .character("k"): top -= 1
        case .down, .character("j"): top += 1
        case .pageUp: top -= height
        case .pageDown, .character(" "): top += height
        case .home: top = 0
        case .end: top = lastTop
        case .wheel(let step, _, _): top += step * Self.linesPerWheelStep
        default: return false
        }

        top = top.clamped(to: 0...lastTop)
        return true
    }

    private var lastTop: Int { max(0, lines.count - height) }
}
