import CalSupport

/// A full-screen program as a state machine: keys go in, and lines come out.
package protocol InteractiveScreen {
    var size: TerminalSize { get set }
    var lines: [Line] { get }
    /// Where text is being typed, if anywhere.
    var cursor: Position? { get }
    var isFinished: Bool { get }
    /// Whether `advance` has another frame to show.
    var isAnimating: Bool { get }
    /// How often `tick` is to be called, with or without keys. `nil` lets the program sleep until the next key.
    var tickInterval: Duration? { get }

    /// `isRepeat` says that the key is being held.
    mutating func handle(_ key: Key, isRepeat: Bool) throws
    mutating func advance()
    /// Looks at what may have changed outside the screen. It must not wait for anything.
    mutating func tick() throws
}

extension InteractiveScreen {
    package var cursor: Position? { nil }
    package var isAnimating: Bool { false }
    package var tickInterval: Duration? { nil }

    package mutating func advance() {}
    package mutating func tick() {}
}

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
            switch terminal.wait(milliseconds: Self.timeout(for: decoder, screen: screen) ?? untilTick) {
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
    private static func timeout(for decoder: KeyDecoder, screen: some InteractiveScreen) -> Int32? {
        if decoder.isWaiting {
            return escapeMilliseconds
        }
        return screen.isAnimating ? frameMilliseconds : nil
    }
}

/// Tells a key that is held from one that is pressed again. A terminal sends both alike.
private struct RepeatDetector {
    /// The same key again within this time counts as held.
    private static let maxPause: Duration = .milliseconds(150)

    private var lastKey: Key?
    private var lastTime: ContinuousClock.Instant = .now

    func isRepeat(_ key: Key) -> Bool {
        key == lastKey && .now - lastTime < Self.maxPause
    }

    mutating func record(_ key: Key) {
        lastKey = key
        lastTime = .now
    }
}

/// Keeps a screen's ticks on time, however many keys come between them.
struct Ticker {
    private static let maxWait: Duration = .seconds(3600)

    private var lastTick: ContinuousClock.Instant?

    /// Counts as a tick if one is due.
    mutating func isDue(every interval: Duration?, at now: ContinuousClock.Instant) -> Bool {
        guard millisecondsLeft(every: interval, at: now) == 0 else { return false }

        lastTick = now
        return true
    }

    /// Until the next tick, or `nil` if none is wanted.
    func millisecondsLeft(every interval: Duration?, at now: ContinuousClock.Instant) -> Int32? {
        guard let interval else { return nil }
        guard let lastTick else { return 0 }

        let left = (lastTick + interval - now).clamped(to: .zero...Self.maxWait)
        return Int32((left / .milliseconds(1)).rounded(.up))
    }
}
