import CalKit
import Foundation

/// All that the window shows, and all that its user can do there.
///
/// Data flows one way. Actions only write to the store, and a live query brings back what to show, so a change by
/// `cal-tool` or by a sync takes the same way as the user's own.
final class CalendarModel {
    enum View: String, CaseIterable {
        case month, week, day
    }

    /// What is read from the store.
    nonisolated struct Content: Equatable {
        let agenda: Agenda
        let calendars: [CalendarInfo]
        let undo: String?
        let redo: String?

        init(_ store: EventStore, days: ClosedRange<Day>, zone: Zone) throws {
            agenda = try store.agenda(for: days, in: zone)
            calendars = try store.calendars()
            undo = try store.nextUndo()?.label
            redo = try store.nextRedo()?.label
        }
    }

    /// An event while it is in the editor.
    struct Draft {
        /// A new event has none.
        let occurrence: Occurrence?
        var span: EventSpan
        var details = EventChanges()
    }

    /// A message, and what can be done about it besides closing it.
    struct Question {
        let text: String
        var choices: [(title: String, action: () -> Void)] = []
    }

    let zone: Zone
    let locale: CalendarLocale
    let system: CalendarSystem
    let secondZone: Zone?
    let now: () -> Date

    /// Called after every change, with the way to the new month if there is one.
    var onChange: (MonthTransition?) -> Void = { _ in }
    var view = View.month { didSet { onChange(nil) } }
    var theme = SheetStyle.Theme.light { didSet { onChange(nil) } }
    var selected: Occurrence? { didSet { onChange(nil) } }
    var draft: Draft? { didSet { onChange(nil) } }
    var question: Question? { didSet { onChange(nil) } }
    private(set) var navigator: MonthNavigator
    private(set) var content: Content
    private(set) var marks: DayMarks

    private let store: EventStore
    private var query: Task<Void, Never>?
    /// A write may have to wait for another program's, so writes keep off the window's thread, and in order.
    private let writes = DispatchQueue(label: "writes")

    init(
        store: EventStore, zone: Zone, locale: CalendarLocale, system: CalendarSystem, secondZone: Zone?,
        now: @escaping () -> Date
    ) throws {
        (self.store, self.zone, self.locale, self.system, self.secondZone, self.now) = (
            store, zone, locale, system, secondZone, now
        )
        navigator = MonthNavigator(
            focus: Day(now(), in: zone), system: system, options: MonthGrid.Options(locale: locale))
        content = try Content(store, days: navigator.grid.days, zone: zone)
        marks = DayMarks(content.agenda, calendars: content.calendars)
        followStore()
    }

    // MARK: Moving about

    var today: Day { Day(now(), in: zone) }
    var day: Day { navigator.focus }
    var shownDays: ClosedRange<Day> { view == .day ? day...day : locale.week(containing: day) }

    func go(to day: Day) { navigate { $0.go(to: day) } }

    /// `isRepeat` says that a key or a button is held, so that the month changes without sliding.
    func move(by count: Int, _ step: MonthNavigator.Step, isRepeat: Bool = false) {
        navigate { $0.move(by: count, step, isRepeat: isRepeat) }
    }

    func page(by count: Int, isRepeat: Bool = false) {
        move(by: count, view == .month ? .month : view == .week ? .week : .day, isRepeat: isRepeat)
    }

    private func navigate(_ step: (inout MonthNavigator) -> NavigationChange) {
        let transition = step(&navigator).transition
        if transition != nil {
            followStore()
        }
        onChange(transition)
    }

    /// The page to print for what is shown.
    func sheet() throws -> DisplayList {
        guard view != .month else {
            return try MonthSheet(
                navigator.grid, agenda: store.agenda(for: navigator.grid.days, in: zone), calendars: content.calendars,
                today: today
            ).drawing()
        }
        return try timelineSheet(of: store.agenda(for: shownDays, in: zone)).drawing()
    }

    func timelineSheet(of agenda: Agenda) -> TimelineSheet {
        var sheet = TimelineSheet(agenda, calendars: content.calendars, locale: locale, now: now())
        (sheet.system, sheet.secondZone) = (system, secondZone)
        return sheet
    }

    // MARK: Changing events

    func edit(_ occurrence: Occurrence) { draft = Draft(occurrence: occurrence, span: occurrence.span) }
    func add(_ span: EventSpan) { draft = Draft(occurrence: nil, span: span) }

    /// Saves what the editor or a drag has made. If that fails, the editor stays open with what was typed.
    func save(_ draft: Draft) {
        var changes = draft.details
        let times = EventChanges(span: draft.span, of: draft.occurrence, in: zone)
        (changes.start, changes.end) = (times.start, times.end)

        guard let occurrence = draft.occurrence else {
            return perform(.addEvent(changes.summary ?? "", TypedChanges(details: changes), calendar: changes.calendar))
        }
        guard changes != EventChanges() else {
            self.draft = nil
            return
        }
        askScope("Change", occurrence) { .edit($0, TypedChanges(details: changes)) }
    }

    func delete(_ occurrence: Occurrence) { askScope("Delete", occurrence, Change.delete) }

    private func askScope(_ verb: String, _ occurrence: Occurrence, _ change: @escaping (Change.Target) -> Change) {
        guard occurrence.isRecurring else { return perform(change(Change.Target(occurrence))) }

        let scopes = [(EditScope.this, "This event"), (.following, "This and following"), (.all, "All events")]
        let choices = scopes.map { scope, title in
            (title: title, action: { self.perform(change(Change.Target(occurrence, scope: scope))) })
        }
        question = Question(text: "“\(occurrence.summary)” repeats. \(verb) which events?", choices: choices)
    }

    func perform(_ change: Change, forces: Bool = false) {
        writes.async { [store, zone] in
            let outcome = Result { try store.perform(change, ChangeOptions(zone: zone, forces: forces)) }
            after(milliseconds: 0) { [self] in
                guard case .failure(let error) = outcome else {
                    draft = nil
                    return
                }
                let canBeForced = (error as? EventError)?.canBeForced == true
                question = Question(
                    text: error.localizedDescription,
                    choices: canBeForced ? [("Do it anyway", { self.perform(change, forces: true) })] : [])
            }
        }
    }

    /// Waits for the changes that are under way. Call it before the program ends.
    func finishWriting() { writes.sync {} }

    // MARK: Following the store

    /// Keeps the content up to date for the month's days, in place of the query that did until now.
    private func followStore() {
        query?.cancel()
        let answers = store.observe { [days = navigator.grid.days, zone] in try Content($0, days: days, zone: zone) }
        query = Task.detached { [self] in
            do {
                for try await answer in answers {
                    after(milliseconds: 0) { self.show(answer) }
                }
            } catch  where !Task.isCancelled {
                after(milliseconds: 0) { self.question = Question(text: error.localizedDescription) }
            } catch {}
        }
    }

    private func show(_ answer: Content) {
        // The answer to a query that was replaced meanwhile must not overwrite its successor's.
        guard answer.agenda.days == navigator.grid.days else { return }
        content = answer
        marks = DayMarks(answer.agenda, calendars: answer.calendars)
        selected = answer.agenda.occurrences.first { $0.id == selected?.id }
    }
}
