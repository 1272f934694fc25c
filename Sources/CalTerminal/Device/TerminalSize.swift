import CalSupport

/// How many cells a terminal has.
package struct TerminalSize: Hashable, Sendable {
    static let standard: TerminalSize = TerminalSize(columns: 80, rows: 24)
    private static let supportedLengths: ClosedRange<Int> = 1...1000

    let columns: Int
    let rows: Int

    init(columns: Int, rows: Int) {
        self.columns = columns.clamped(to: Self.supportedLengths)
        self.rows = rows.clamped(to: Self.supportedLengths)
    }
}
