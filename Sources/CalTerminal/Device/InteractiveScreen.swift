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
    package var tickInterval: Duration? { nil }

    package mutating func tick() {}
}
