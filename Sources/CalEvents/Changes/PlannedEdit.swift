import CalDates
import CalSupport

/// An edit of one series that has been worked out, and is still to be written and checked.
package struct PlannedEdit {
    /// So many occurrences can be deleted by naming their days.
    private static let maxNamedOccurrences = 1000

    package let original: EventSeries
    /// The series that are to take its place.
    package private(set) var replacements: [EventSeries] = []
    /// What the history calls it, before the event's title.
    package private(set) var gerund = "editing"
    package private(set) var warnings: [Effect.Warning] = []

    private let zone: Zone
    private var scope = EditScope.all
    /// The occurrences that were named. There are several only in a deletion.
    private var named: [Occurrence] = []
    /// `nil` for a deletion.
    private var changes: EventChanges?

    /// Changes the occurrences that `target` names.
    package init(editing series: EventSeries, _ target: Change.Target, _ typed: TypedChanges, by editor: SeriesEditor)
        throws(EventError)
    {
        try self.init(series, target, scope: target.scope, in: editor.zone)

        let changes = try editor.changes(from: typed, to: series, at: named.first)
        self.changes = changes
        replacements = try editor.edit(series, at: named.first, scope: scope, changes)

        // Unless a start is given, a new rule for all is measured against the series' own.
        let keepsOwnStart = named.isEmpty || (scope == .all && changes.start == nil)
        let reference = keepsOwnStart ? series.nominalOccurrence(in: zone) : named.first
        let doubts = editor.warnings(about: typed, giving: replacements.last?.main, from: reference)
        warnings = doubts.map(Effect.Warning.doubtfulInput)
    }

    /// Deletes the occurrences that `target` names.
    package init(deletingFrom series: EventSeries, _ target: Change.Target, by editor: SeriesEditor) throws(EventError)
    {
        let rest: EventSeries?
        if case .days(let days) = target.place {
            try self.init(series, during: days, in: editor.zone)
            rest = editor.delete(only: named, from: series)
        } else {
            try self.init(series, target, scope: target.scope, in: editor.zone)
            rest = try editor.delete(named.first, from: series, scope: scope)
        }
        replacements = rest.map { [$0] } ?? []
        gerund = "deleting"
    }

    /// Answers for the occurrence that `target` names, or else for all.
    package init(
        answering series: EventSeries, _ target: Change.Target, _ answer: Participant.Answer, as address: String,
        by editor: SeriesEditor
    ) throws(EventError) {
        let isForAll = target.place == nil || target.scope == .all
        try self.init(series, target, scope: isForAll ? .all : .this, in: editor.zone)

        changes = EventChanges()
        replacements = [try editor.answer(series, at: isForAll ? nil : named.first, answer, as: address)]
    }

    private init(_ series: EventSeries, _ target: Change.Target, scope: EditScope?, in zone: Zone) throws(EventError) {
        original = series
        self.zone = zone
        if series.repeats {
            guard let scope else {
                throw EventError(.needsScope, "\(series.summary.quoted) repeats; say which occurrences are meant")
            }
            guard scope == .all || target.place != nil else {
                throw EventError(.needsOccurrence, "say which occurrence of \(series.summary.quoted) is meant")
            }
            self.scope = scope
        }
        named = try target.occurrence(of: series, in: zone).map { [$0] } ?? []
    }

    private init(_ series: EventSeries, during days: ClosedRange<Day>, in zone: Zone) throws(EventError) {
        original = series
        self.zone = zone
        scope = series.repeats ? .this : .all

        let window = Window(days, in: zone, byStart: true)
        let found = SeriesExpander(series, viewer: zone).expand(window, limit: Self.maxNamedOccurrences)
        guard !found.isIncomplete else { throw .tooMany("occurrences to delete", limit: Self.maxNamedOccurrences) }
        guard !found.occurrences.isEmpty else {
            let span = "from \(days.lowerBound) to \(days.upperBound)"
            throw EventError(.noSuchOccurrence, "\(series.summary.quoted) has no occurrence \(span); check the days")
        }
        named = found.occurrences
    }

    /// The effect of saving `saved`, which are the replacements as they read back from their new text.
    ///
    /// - Throws: ``EventError`` if that effect is not what was asked for.
    package func checkedEffect(of saved: [EventSeries]) throws(EventError) -> SeriesEffect {
        let focus = scope == .all ? nil : named.first?.days.lowerBound
        let sample = OccurrenceSample(before: original, after: saved, around: focus, in: zone)
        try check(sample)

        let movesAll = scope != .this && changes?.start != nil && keepsCount
        var effect = SeriesEffect(before: original, after: saved, sample: sample, movesAll: movesAll)
        effect.scope = scope
        effect.oldOccurrence = named.first ?? original.nominalOccurrence(in: zone)
        if let changes, let old = effect.oldOccurrence {
            effect.newOccurrence = saved.last?.occurrence(succeeding: old, after: changes, in: zone)
        }
        return effect
    }

    // MARK: The safety net

    /// Whether each occurrence has a successor.
    private var keepsCount: Bool {
        guard let changes else { return false }
        let wasCancelled = original.events.contains { $0.status == .cancelled }
        let setsStatus = changes.status != nil || changes.removals.contains(.status)
        return changes.rules == nil && changes.limit == nil && changes.status != .cancelled
            && !(wasCancelled && setsStatus)
    }

    private func check(_ sample: OccurrenceSample) throws(EventError) {
        let namedInstances = Set(named.map(sample.instance))
        func isInScope(_ occurrence: Occurrence) -> Bool {
            guard scope != .all, let first = named.first else { return true }
            if scope == .this {
                return namedInstances.contains(sample.instance(of: occurrence))
            }
            return (occurrence.start, sample.instance(of: occurrence)) >= (first.start, sample.instance(of: first))
        }

        var others = Dictionary(grouping: sample.old.filter { !isInScope($0) }, by: ShownValues.init)
        let successors = sample.new.filter { others[ShownValues(of: $0)]?.popLast() == nil }
        if let harmed = others.values.joined().min() {
            throw refusal("change the occurrence on \(harmed.days.lowerBound), which was not meant")
        }

        guard let changes else {
            guard let extra = successors.first else { return }
            throw refusal("leave or add an occurrence on \(extra.days.lowerBound)")
        }
        if scope == .this, successors.count > 1 {
            throw refusal("add occurrences")
        }
        if keepsCount, scope != .this || sample.isComplete {
            try requireSameTexts(sample.old.filter(isInScope), successors, despite: changes, in: sample)
        }
    }

    private func requireSameTexts(
        _ old: [Occurrence], _ new: [Occurrence], despite changes: EventChanges, in sample: OccurrenceSample
    ) throws(EventError) {
        guard old.count == new.count || !sample.isComplete else {
            throw refusal("turn \(old.count.counted("occurrence")) into \(new.count)")
        }

        // Towards the end of a sample that is not complete, the two lists need not hold the same instances.
        let count = sample.isComplete ? old.count : min(old.count, new.count) / 2
        func texts(of occurrences: [Occurrence]) -> [[String?]: Int] {
            let texts = sample.inOrderOfInstances(occurrences).prefix(count).map(\.event).map { event in
                [changes.summary ?? event.summary, changes.notes ?? event.notes, changes.location ?? event.location]
            }
            return Dictionary(texts.map { ($0, 1) }, uniquingKeysWith: +)
        }
        guard texts(of: old) == texts(of: new) else { throw refusal("lose an occurrence's own title, notes or place") }
    }

    private func refusal(_ harm: String) -> EventError {
        EventError(
            .outOfScope,
            "this change to \(original.summary.quoted) would \(harm), so it was not saved; change single occurrences")
    }
}

extension SeriesEffect {
    /// Names those who were attendees of the occurrence that was changed, if only some of them are left.
    package var warningsAboutAttendees: [Effect.Warning] {
        guard before != nil, let old = oldOccurrence?.event, let new = newOccurrence?.event else { return [] }

        let invited = Set(new.attendees.map(\.addressKey))
        let dropped = old.attendees.filter { !invited.contains($0.addressKey) }
        return dropped.isEmpty || invited.isEmpty ? [] : [.uninvited(dropped)]
    }
}
