/// Rows under a title.
public struct DaySection: Hashable, Sendable {
    /// The title.
    public var title: String
    /// The rows, from the top.
    public var rows: [DayRow]

    /// A section.
    public init(title: String, rows: [DayRow]) {
        self.title = title
        self.rows = rows
    }
}
