import CalSupport

/// Where text goes: how wide it is, and whether it shows styles.
package struct Screen: Hashable, Sendable {
    private static let supportedColumns: ClosedRange<Int> = 20...1000

    package let columns: Int
    package let usesColor: Bool

    package init(columns: Int, usesColor: Bool) {
        self.columns = columns.clamped(to: Self.supportedColumns)
        self.usesColor = usesColor
    }

    package func render(_ lines: [Line]) -> String {
        lines.map { $0.rendered(usingColor: usesColor) + "\n" }.joined()
    }
}
