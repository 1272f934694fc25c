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

        var decoder = KeyDecoder()
        var painter = Painter(usesColor: usesColor)
        var repeats = RepeatDetector()
        var ticker = Ticker()

        while true {
            if ticker.isDue(every: screen.tickInterval, at: .now) {
                try screen.tick()
            }

            screen.size = terminal.size
            try terminal.write(painter.update(to: screen.lines, size: screen.size, cursor: screen.cursor))

            let untilTick = ticker.millisecondsLeft(every: screen.tickInterval, at: .now)
            var keys: [Key] = []
            switch terminal.wait(milliseconds: Self.patience(for: decoder, screen: screen) ?? untilTick) {
            case .bytes(let bytes):
                keys = decoder.decode(bytes)
            case .timeout:
                keys = decoder.flush()
                screen.advance()
            case .disturbed:
                painter.forget()
            case .closed:
                return .cancelled
            }

            for key in keys {
                switch key {
                case .control("c"):
                    return .cancelled
                case .control("z"):
                    terminal.suspend()
                case .control("l"):
                    painter.forget()
                default:
                    try screen.handle(key, isRepeat: repeats.isRepeat(key))
                    guard !screen.isFinished else { return .finished }
                    repeats.record(key)
                }
            }
        }
    }

    /// How many milliseconds to wait for input, or `nil` if only a tick can happen without it.
    private static func patience(for decoder: KeyDecoder, screen: some InteractiveScreen) -> Int32? {
        if decoder.isWaiting {
            return escapeMilliseconds
        }
        if screen.isAnimating {
            return frameMilliseconds
        }
        return nil
    }
}

/// Tells a key that is held from one that is pressed again. A terminal sends both alike.
private struct RepeatDetector {
    /// The same key again within this time counts as held.
    private static let longestPause: Duration = .milliseconds(150)

    private var lastKey: Key?
    private var lastTime: ContinuousClock.Instant = .now

    func isRepeat(_ key: Key) -> Bool {
        key == lastKey && .now - lastTime < Self.longestPause
    }

    mutating func record(_ key: Key) {
        lastKey = key
        lastTime = .now
    }
}
