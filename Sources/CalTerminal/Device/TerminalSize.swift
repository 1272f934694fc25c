import CalSupport

/// How many cells a terminal has.
package struct TerminalSize: Hashable, Sendable {
    static let standard: TerminalSize = TerminalSize(columns: 80, rows: 24)

    let columns: Int
    let rows: Int

    init(columns: Int, rows: Int) {
        (self.columns, self.rows) = (columns.clamped(to: 1...1000), rows.clamped(to: 1...1000))
    }
}
