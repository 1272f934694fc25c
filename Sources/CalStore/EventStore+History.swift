import CalDates
import CalEvents
import Foundation

/// A change of the owner's that can be undone.
public struct HistoryStep: Hashable, Sendable {
    /// What it was: "the import of work.ics".
    public let label: String
    /// When it was made, or last redone. Version 0.1 did not note that.
    public let date: Date?
}

extension HistoryStep {
    fileprivate init(_ change: ChangeRecord) {
        self.init(label: change.label, date: change.time.map { Date($0) })
    }
}

extension EventStore {
    /// How many changes can be undone. Fewer can if they replaced much text.
    package static let undoLimit = History.maxSteps

    /// The changes that ``undo()`` can take back, newest first.
    public func history() throws -> [HistoryStep] {
        let changes = try read { try $0.tables.changes.changes() } ?? []
        return changes.filter(\.canBeUndone).reversed().map(HistoryStep.init)
    }

    /// What ``undo()`` would take back, for a menu: "Undo \(step.label)". With `nil` there is nothing.
    public func nextUndo() throws -> HistoryStep? {
        try history().first
    }

    /// What ``redo()`` would bring back, dated when it was undone. With `nil` there is nothing.
    public func nextRedo() throws -> HistoryStep? {
        let changes = try read { try $0.tables.changes.changes() } ?? []
        return changes.last(where: \.canBeRedone).map(HistoryStep.init)
    }

    /// Takes back the last change, whatever it was, and says which that was: "the import of work.ics".
    ///
    /// It can be called again, for up to 1,000 changes. The effect of `Change.undo` also tells what had to be left.
    @discardableResult
    public func undo() throws -> String {
        try perform(.undo, ChangeOptions(zone: .utc)).label
    }

    /// Takes back the last ``undo()``, and says which change is in force again: "the import of work.ics".
    ///
    /// It can be called once for each undo, until the owner makes another change. What syncs brought since is kept.
    ///
    /// - Throws: ``StoreError`` of the kind ``StoreError/Kind/nothingToUndo`` if there is nothing to redo.
    @discardableResult
    public func redo() throws -> String {
        try perform(.redo, ChangeOptions(zone: .utc)).label
    }

    /// The number of the newest change by any program, or 0. It is cheap enough to ask often.
    package func latestChange() throws -> Int {
        try file.read { try ChangeTable(connection: $0).nextSequence() - 1 } ?? 0
    }
}
