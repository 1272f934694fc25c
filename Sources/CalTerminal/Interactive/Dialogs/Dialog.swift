/// A question at the bottom of the browser. It takes keys, and says what is to be done; it does nothing itself.
protocol Dialog {
    var size: TerminalSize { get set }
    var panel: Panel { get }

    /// The rows of a click count from the top of the panel.
    mutating func handle(_ key: Key) -> BrowserAction?

    /// Shows why its action failed. False means that it has no place for that, and is to be closed.
    mutating func show(failure: String) -> Bool
}
