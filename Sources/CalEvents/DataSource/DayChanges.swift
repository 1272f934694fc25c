import Foundation

/// What turns one table of a day into another, as a table view's batch update takes it. Paths are `[section, row]`.
///
/// Rows are told apart by their ``DayRow/id``, and sections by their titles. A section comes and goes with its rows,
/// which are not listed: a table view cannot move a row out of a section that it deletes, or into one that it inserts.
///
/// ```swift
/// let changes = newTable.changes(from: oldTable)
/// for move in changes.movedRows { print(move.from, move.to) }
/// ```
public struct DayChanges: Hashable, Sendable {
    /// A row that has another section, or another place among the rows that stay.
    public struct Move: Hashable, Sendable {
        /// Its path in the old table.
        public let from: IndexPath
        /// Its path in the new table.
        public let to: IndexPath
    }

    /// In the old table.
    public internal(set) var deletedSections: IndexSet = []
    /// In the new table.
    public internal(set) var insertedSections: IndexSet = []
    /// In the old table, in order.
    public internal(set) var deletedRows: [IndexPath] = []
    /// In the new table, in order.
    public internal(set) var insertedRows: [IndexPath] = []
    /// In the order of the new table.
    public internal(set) var movedRows: [Move] = []
    /// The rows that show something else, moved or not. The paths are in the new table, so reload them after the batch.
    public internal(set) var reloadedRows: [IndexPath] = []

    /// Whether the two tables show the same.
    public var isEmpty: Bool { self == DayChanges() }
}

extension DaySectionProvider {
    /// What to delete, insert, move and reload in a table that shows `old`, so that it shows this.
    public func changes(from old: some DaySectionProvider) -> DayChanges {
        DayComparison(old: old.sections, new: sections).changes()
    }
}
