import CalKit
import Foundation
import Observation

/// All that a calendar app's window shows, and all that its user can do there.
///
/// Data flows one way. Actions only write to the store, and live queries bring back what to show, so a change by
/// another program or by a sync takes the same way as the user's own.
@MainActor @Observable
final class CalendarModel {
    /// The titles of the Edit menu's items. One with none is disabled.
    struct EditMenu: Equatable {
        var undo: String?
        var redo: String?
    }

    let zone: Zone
    let locale: CalendarLocale

    private(set) var navigator: MonthNavigator
    /// The dots under the grid's days. Like the table, they are `nil` until they have loaded.
    private(set) var marks: DayMarks?
    /// The rows of the selected day.
    private(set) var table: DayDataSource?
    private(set) var searchResults: [Occurrence] = []
    private(set) var editMenu: EditMenu = EditMenu()

    /// The editor's form, while that is open.
    var draft: EventDraft?
    /// What an alert should say.
    var problem: String?
    var searchText: String = "" {
        didSet { followSearch() }
    }

    private let store: EventStore
    private let now: @Sendable () -> Date
    @ObservationIgnored private var queries: [PartialKeyPath<CalendarModel>: Task<Void, Never>] = [:]

    init(store: EventStore, zone: Zone, locale: CalendarLocale, now: @escaping @Sendable () -> Date = { Date() }) {
        self.store = store
        self.zone = zone
        self.locale = locale
        self.now = now

        let today = Day(now(), in: zone)
        navigator = MonthNavigator(focus: today, options: MonthGrid.Options(locale: locale))
        select(today)
        followHistory()
    }

    // MARK: The month and the day

    var grid: MonthGrid { navigator.grid }
    var selectedDay: Day { navigator.selection.days.first ?? navigator.focus }

    func select(_ day: Day) {
        navigator.tap(day)
        followMonth()
        followDay()
    }

    /// Shows another month. The selected day stays.
    func page(by months: Int) {
        navigator.page(by: months)
        followMonth()
    }

    // MARK: The editor

    func beginAdding() {
        draft = EventDraft(startingAt: zone.date(at: WallTime(selectedDay, hour: 9)), in: zone)
    }

    func beginEditing(_ occurrence: Occurrence) {
        draft = EventDraft(occurrence, in: zone)
    }

    /// Saves the form and closes it. If that fails, it stays open with what was typed.
    func saveDraft(scope: EditScope = .this) async {
        guard let draft else { return }

        var details = draft.changes
        let change: Change
        if let occurrence = draft.occurrence {
            change = .edit(Change.Target(occurrence, scope: scope), TypedChanges(details: details))
        } else {
            details.start = draft.start
            change = .addEvent(draft.fields.title, TypedChanges(details: details), calendar: draft.fields.calendar)
        }

        let isSaved = await write { [options] in try $0.perform(change, options) }
        if isSaved {
            self.draft = nil
        }
    }

    /// Deletes all that the selected day shows, as one step for undo. Series go on as before on other days.
    func clearDay() async {
        await write { [options, selectedDay] store in
            let occurrences = try store.occurrences(on: selectedDay, in: options.zone)
            let changes = occurrences.map { Change.delete(Change.Target($0, scope: .this)) }
            try store.perform(changes, options, label: "clearing \(selectedDay)")
        }
    }

    func undo() async {
        await write { [options] in try $0.perform(.undo, options) }
    }

    func redo() async {
        await write { [options] in try $0.perform(.redo, options) }
    }

    private var options: ChangeOptions { ChangeOptions(zone: zone) }

    /// A write may have to wait for another program's, so it keeps off the main actor.
    @discardableResult
    private func write(_ change: @escaping @Sendable (EventStore) throws -> Void) async -> Bool {
        do {
            try await store.inBackground(change)
            return true
        } catch {
            problem = error.localizedDescription
            return false
        }
    }

    // MARK: Following the store

    /// Ends the live queries. Call it when the window closes.
    func close() {
        for query in queries.values {
            query.cancel()
        }
    }

    private func followMonth() {
        follow(store.liveMarks(for: grid.days, in: zone), into: \.marks) { $0 }
    }

    private func followDay() {
        let day = selectedDay
        follow(store.liveAgenda(for: day...day, in: zone), into: \.table) { DayDataSource($0, day: day) }
    }

    private func followSearch() {
        let results = store.observe { [searchText, now, zone] store -> [Occurrence] in
            guard !searchText.isEmpty else { return [] }
            return try store.search(SearchQuery(searchText), at: now(), in: zone)
        }
        follow(results, into: \.searchResults) { $0 }
    }

    private func followHistory() {
        let menu = store.observe { store in
            EditMenu(
                undo: try store.nextUndo().map { "Undo \($0.label)" },
                redo: try store.nextRedo().map { "Redo \($0.label)" })
        }
        follow(menu, into: \.editMenu) { $0 }
    }

    /// Keeps a property up to date with a query, in place of the one that fed it until now.
    private func follow<Answer, Shown>(
        _ query: LiveQuery<Answer>, into property: ReferenceWritableKeyPath<CalendarModel, Shown>,
        as present: @escaping (Answer) -> Shown
    ) {
        queries[property]?.cancel()
        queries[property] = Task { [weak self] in
            do {
                // The answer to a query that was replaced meanwhile must not overwrite its successor's.
                for try await answer in query where !Task.isCancelled {
                    self?[keyPath: property] = present(answer)
                }
            } catch {
                self?.problem = error.localizedDescription
            }
        }
    }
}
