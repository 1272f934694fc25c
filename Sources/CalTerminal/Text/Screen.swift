/// Where text goes: how wide it is, and whether it shows styles.
package struct Screen: Hashable, Sendable {
    package let columns: Int
    package let usesColor: Bool

    package init(columns: Int, usesColor: Bool) {
        (self.columns, self.usesColor) = (columns.clamped(to: 20...1000), usesColor)
    }

    package func render(_ lines: [Line]) -> String {
        lines.reduce(into: "") { $0 += $1.rendered(usingColor: usesColor) + "\n" }
    }
}
