import CalSupport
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
    public fileprivate(set) var deletedSections: IndexSet = []
    /// In the new table.
    public fileprivate(set) var insertedSections: IndexSet = []
    /// In the old table, in order.
    public fileprivate(set) var deletedRows: [IndexPath] = []
    /// In the new table, in order.
    public fileprivate(set) var insertedRows: [IndexPath] = []
    /// In the order of the new table.
    public fileprivate(set) var movedRows: [Move] = []
    /// The rows that show something else, moved or not. The paths are in the new table, so reload them after the batch.
    public fileprivate(set) var reloadedRows: [IndexPath] = []

    /// Whether the two tables show the same.
    public var isEmpty: Bool { self == DayChanges() }
}

extension DaySectionProvider {
    /// What to delete, insert, move and reload in a table that shows `old`, so that it shows this.
    public func changes(from old: some DaySectionProvider) -> DayChanges {
        DayComparison(old: old.sections, new: sections).changes()
    }
}

/// Works out the ``DayChanges`` between two tables.
private struct DayComparison {
    /// A row that both tables have.
    private struct CommonRow {
        let from: IndexPath
        let to: IndexPath
        let hasChanged: Bool
    }

    private let old: [DaySection]
    private let new: [DaySection]
    /// The sections that both tables have, in order.
    private let keptSections: [(old: Int, new: Int)]

    init(old: [DaySection], new: [DaySection]) {
        self.old = old
        self.new = new

        let origins = Self.origins(of: new.map(\.title), in: old.map(\.title))
        let matches = new.indices.compactMap { index in origins[index].map { (old: $0, new: index) } }
        keptSections = Self.increasingSubsequence(in: matches.map(\.old)).map { matches[$0] }
    }

    func changes() -> DayChanges {
        var changes = DayChanges()
        changes.deletedSections = IndexSet(old.indices).subtracting(IndexSet(keptSections.map(\.old)))
        changes.insertedSections = IndexSet(new.indices).subtracting(IndexSet(keptSections.map(\.new)))

        let before = Self.rows(of: old, inSections: keptSections.map(\.old))
        let after = Self.rows(of: new, inSections: keptSections.map(\.new))
        let origins = Self.origins(of: after.map(\.row.id), in: before.map(\.row.id))

        var commonRows: [CommonRow] = []
        for ((path, row), origin) in zip(after, origins) {
            guard let origin else {
                changes.insertedRows.append(path)
                continue
            }
            commonRows.append(CommonRow(from: before[origin].path, to: path, hasChanged: before[origin].row != row))
        }

        let keptPaths = Set(commonRows.map(\.from))
        changes.deletedRows = before.map(\.path).filter { !keptPaths.contains($0) }
        changes.reloadedRows = commonRows.filter(\.hasChanged).map(\.to)

        let staying = stayingRows(among: commonRows)
        let moving = commonRows.filter { !staying.contains($0.from) }
        changes.movedRows = moving.map { DayChanges.Move(from: $0.from, to: $0.to) }
        return changes
    }

    /// The old paths of the rows that keep their section and their order.
    private func stayingRows(among commonRows: [CommonRow]) -> Set<IndexPath> {
        let rowsBySection = Dictionary(grouping: commonRows) { $0.to[0] }

        var staying: Set<IndexPath> = []
        for section in keptSections {
            let rows = rowsBySection[section.new, default: []].filter { $0.from[0] == section.old }
            staying.formUnion(Self.inOrder(among: rows).map(\.from))
        }
        return staying
    }

    /// When two rows swap, the edited one should be seen to move. So the others are fixed first.
    private static func inOrder(among rows: [CommonRow]) -> [CommonRow] {
        let unchanged = rows.filter { !$0.hasChanged }
        var fixed = increasingSubsequence(in: unchanged.map { $0.from[1] }).map { unchanged[$0] }[...]

        var result: [CommonRow] = []
        for row in rows {
            if row.from == fixed.first?.from {
                result.append(fixed.removeFirst())
                continue
            }

            let followsLast = row.from[1] > result.last?.from[1] ?? -1
            let precedesNext = row.from[1] < fixed.first?.from[1] ?? .max
            if followsLast, precedesNext {
                result.append(row)
            }
        }
        return result
    }

    private static func rows(of table: [DaySection], inSections sections: [Int]) -> [(path: IndexPath, row: DayRow)] {
        sections.flatMap { section in
            table[section].rows.enumerated().map { (path: [section, $0.offset], row: $0.element) }
        }
    }

    /// Where each new key was among the old ones. Keys that repeat are paired in order.
    private static func origins<Key: Hashable>(of new: [Key], in old: [Key]) -> [Int?] {
        var places = Dictionary(grouping: old.indices.reversed()) { old[$0] }
        return new.map { places[$0]?.popLast() }
    }

    /// The indices of a longest increasing subsequence of distinct numbers.
    private static func increasingSubsequence(in numbers: [Int]) -> [Int] {
        // For each length, the subsequence that ends lowest.
        var ends: [Int] = []
        var predecessors: [Int: Int] = [:]

        for (index, number) in numbers.enumerated() {
            let length = ends.partitionPoint { numbers[$0] > number }
            if length > 0 {
                predecessors[index] = ends[length - 1]
            }

            if length == ends.count {
                ends.append(index)
            } else {
                ends[length] = index
            }
        }

        guard let last = ends.last else { return [] }
        return sequence(first: last) { predecessors[$0] }.reversed()
    }
}
