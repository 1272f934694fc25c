/// A full-screen program as a state machine: keys go in, and lines come out.
package protocol InteractiveScreen {
    var size: TerminalSize { get set }
    var lines: [Line] { get }
    var isFinished: Bool { get }
    /// Whether `advance` has another frame to show.
    var isAnimating: Bool { get }

    /// `isRepeat` says that the key is being held.
    mutating func handle(_ key: Key, isRepeat: Bool) throws
    mutating func advance()
}
