import CalDates

/// All that someone wants done to a series, as one value. A command, a dry run and a screen all hand it to a store.
package struct SeriesEdit: Hashable, Sendable {
    package enum Action: Hashable, Sendable {
        case change(TypedChanges)
        case delete
        case answer(Participant.Answer, address: String)

        /// What the history calls it, before the event's title.
        package var gerund: String {
            switch self {
            case .change: "editing"
            case .delete: "deleting"
            case .answer: "answering"
            }
        }
    }

    /// Names an occurrence by where it shows in the editor's zone.
    package struct Place: Hashable, Sendable {
        package let day: Day
        /// Its start, which tells it from others on that day.
        package let secondOfDay: Int?

        package init(day: Day, secondOfDay: Int? = nil) {
            self.day = day
            self.secondOfDay = secondOfDay
        }

        package func occurrence(of series: EventSeries, in zone: Zone) throws(EventError) -> Occurrence {
            try series.occurrence(on: day, secondOfDay: secondOfDay, in: zone)
        }
    }

    /// What has to be asked before a series that repeats can be edited.
    package enum Question: Error, Hashable {
        case whichScope(summary: String)
        case whichOccurrence(EditScope)
    }

    package struct Outcome: Sendable {
        /// The series as it was.
        package let original: EventSeries
        package let scope: EditScope
        /// The occurrence that was named, as it was.
        package let named: Occurrence?
        /// The series that take its place: none after a deletion, and two after a split.
        package var replacements: [EventSeries] = []
        /// The occurrence that was named, as it is afterwards. After a deletion, as it was.
        package var occurrence: Occurrence?
    }

    package let action: Action
    package let place: Place?
    /// An event that does not repeat needs none, and nor does an answer.
    package let scope: EditScope?

    package init(_ action: Action, at place: Place?, scope: EditScope? = nil) {
        self.action = action
        self.place = place
        self.scope = scope
    }

    fileprivate func scope(in series: EventSeries) throws(Question) -> EditScope {
        guard series.repeats else { return .all }
        if case .answer = action {
            return place == nil ? .all : .this
        }

        guard let scope else { throw .whichScope(summary: series.summary) }
        guard scope == .all || place != nil else { throw .whichOccurrence(scope) }
        return scope
    }
}

extension SeriesEditor {
    /// - Throws: ``EventError``, or a `SeriesEdit.Question`.
    package func perform(_ edit: SeriesEdit, on series: EventSeries) throws -> SeriesEdit.Outcome {
        let scope = try edit.scope(in: series)
        let named = try edit.place?.occurrence(of: series, in: zone)
        var outcome = SeriesEdit.Outcome(original: series, scope: scope, named: named, occurrence: named)

        switch edit.action {
        case .change(let typed):
            let result = try self.edit(series, at: named, scope: scope, typed: typed)
            outcome.replacements = result.series
            outcome.occurrence = result.occurrence

        case .delete:
            if let rest = try delete(named, from: series, scope: scope) {
                outcome.replacements = [rest]
            }

        case .answer(let answer, let address):
            let answered = try self.answer(series, at: named, answer, as: address)
            outcome.replacements = [answered]
            outcome.occurrence = try edit.place?.occurrence(of: answered, in: zone)
        }
        return outcome
    }
}
