import CalEvents
import CalSupport

extension EventStore {
    /// Makes a change as one step that can be undone, and says what it did.
    ///
    /// The effect is worked out first, and checked against what was asked. A dry run stops there.
    ///
    /// ```swift
    /// let skip = Change.delete(Change.Target(id, on: Day(2014, 9, 9), scope: .this))
    /// let effect = try store.perform(skip, ChangeOptions(zone: berlin))
    /// print(effect.events.flatMap(\.disappeared).map(\.start))
    /// ```
    ///
    /// - Throws: `EventError` if the change is refused, and ``StoreError``. Nothing has changed then.
    @discardableResult
    public func perform(_ change: Change, _ options: ChangeOptions) throws -> Effect {
        try perform([change], options)
    }

    /// Makes several changes as one step: all of them, or none. `label` is what the history calls it.
    @discardableResult
    public func perform(_ changes: [Change], _ options: ChangeOptions, label: String = "") throws -> Effect {
        if changes.contains(where: { [.undo, .redo, .emptyTrash].contains($0) }), changes.count > 1 || isInBatch {
            throw EventError(.invalidEdit, "undoing, redoing and emptying the trash cannot be part of another change")
        }
        if changes == [.emptyTrash] {
            return try emptyTrash(isDryRun: options.isDryRun)
        }

        var effect = try change(changes == [.undo] ? .undo : .edit, isDryRun: options.isDryRun) { transaction in
            var maker = ChangeMaker(transaction, options: options)
            defer { transaction = maker.transaction }
            return try maker.make(changes, label: label)
        }

        // The change has been made, so this must not fail it.
        if changes.count == 1, case .addEvent = changes[0], let series = effect.events.first?.after.first {
            let others = (try? conflicts(with: series, in: options.zone))?.filter { $0.event.uid != series.uid } ?? []
            if !others.isEmpty {
                effect.warnings.append(.overlaps(others))
            }
        }
        return effect
    }
}
