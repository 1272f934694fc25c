/// To-dos with their subtasks under them.
///
/// ```swift
/// for row in ToDoTree(try store.openToDos(in: berlin)).rows { print(row.depth, row.toDo.summary) }
/// ```
///
/// A subtask whose parent is missing stands at the top level, and so does the first of a cycle that a file has made.
public struct ToDoTree: Hashable, Sendable {
    /// A to-do in its place.
    public struct Row: Hashable, Sendable {
        /// The to-do.
        public let toDo: ToDo
        /// How many to-dos it stands under.
        public let depth: Int
    }

    /// Each to-do once: after its parent, and otherwise in the order that they were given in.
    public private(set) var rows: [Row] = []

    /// Arranges `toDos`.
    public init(_ toDos: [ToDo]) {
        let parents = toDos.parentIndices
        let children = Dictionary(grouping: toDos.indices) { parents[$0] }
        var isPlaced = toDos.map { _ in false }
        for root in children[nil, default: []] + toDos.indices {
            var waiting = [(index: root, depth: 0)]
            while let (index, depth) = waiting.popLast() {
                guard !isPlaced[index] else { continue }
                isPlaced[index] = true
                rows.append(Row(toDo: toDos[index], depth: depth))
                waiting += children[index, default: []].reversed().map { ($0, depth + 1) }
            }
        }
    }
}

extension [ToDo] {
    /// Where each one's parent is. Of several with its `UID`, the one in the same calendar counts.
    package var parentIndices: [Int?] {
        let byUID = Dictionary(grouping: indices) { self[$0].uid }
        return map { toDo in
            let candidates = toDo.parentUID.flatMap { byUID[$0] } ?? []
            return candidates.first { self[$0].calendar == toDo.calendar } ?? candidates.first
        }
    }
}
