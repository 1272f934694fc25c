/// A cell of the terminal, counted from zero at the top left.
package struct Position: Hashable, Sendable {
    var column: Int
    var row: Int
}
