import CalSupport

/// Runs a screen on the terminal. If standard output is captured, it draws on the controlling terminal instead.
package struct InteractiveSession {
    package enum Ending: Sendable {
        case finished
        /// By Ctrl-C, or because the terminal went away.
        case cancelled
    }

    private static let frameMilliseconds: Int32 = 20
    private static let escapeMilliseconds: Int32 = 50
    /// The same key again within this time counts as held.
    private static let repeatInterval: Duration = .milliseconds(150)

    private let usesColor: Bool

    /// Fails if there is no terminal to read keys from, or if it cannot move its cursor.
    package init?(usesColor: Bool, environment: [String: String]) {
        guard OpenFile.standardInput.isTerminal, environment["TERM"] != "dumb" else { return nil }
        self.usesColor = usesColor
    }

    /// However it ends, the terminal is left as it was found.
    package func run(_ screen: inout some InteractiveScreen) throws -> Ending {
        let terminal = try RawTerminal()
        defer { terminal.close() }
        var (decoder, painter) = (KeyDecoder(), Painter(usesColor: usesColor))
        var last: (key: Key, time: ContinuousClock.Instant)?
        while true {
            screen.size = terminal.size
            try terminal.write(painter.update(to: screen.lines, size: screen.size))
            let patience =
                decoder.isWaiting ? Self.escapeMilliseconds : screen.isAnimating ? Self.frameMilliseconds : nil
            var keys: [Key] = []
            switch terminal.wait(milliseconds: patience) {
            case .bytes(let bytes): keys = decoder.decode(bytes)
            case .disturbed: painter.forget()
            case .closed: return .cancelled
            case .timeout:
                keys = decoder.flush()
                screen.advance()
            }
            for key in keys {
                switch key {
                case .control("c"): return .cancelled
                case .control("z"): terminal.suspend()
                case .control("l"): painter.forget()
                default:
                    let isRepeat = last.map { $0.key == key && .now - $0.time < Self.repeatInterval } ?? false
                    try screen.handle(key, isRepeat: isRepeat)
                    if screen.isFinished { return .finished }
                    last = (key, .now)
                }
            }
        }
    }
}
