import CalDates
import CalEvents
import CalICS
import CalSupport

/// Makes changes inside a transaction, and gathers their effect.
struct ChangeMaker {
    private(set) var transaction: Transaction
    private let options: ChangeOptions
    private var editor: SeriesEditor
    private var effect = Effect()
    /// The calendars whose items have changed.
    private var touchedCalendars: Set<String> = []
    /// The changes to events that have attendees, whether the effect describes them or not.
    private var meetings: [Transaction.SeriesChange] = []

    /// By the `UID`s of their parents. They are read once, when the first to-do is finished.
    private var subtasks: [String?: [ToDo]]?
    /// The IDs of the to-dos that this step has finished, so that one which repeats moves on only once.
    private var finished: Set<String> = []

    init(_ transaction: Transaction, options: ChangeOptions) {
        self.transaction = transaction
        self.options = options
        editor = SeriesEditor(now: transaction.now, zone: options.zone)
        editor.forces = options.forces
    }

    mutating func make(_ changes: [Change], label: String) throws -> Effect {
        let calendarsBefore = transaction.snapshot.calendarNames

        let labels = try changes.map { try make($0) }
        let ids = Set(effect.events.map(\.before?.id) + effect.toDos.map(\.before?.id))
        let isOfOneItem = labels.count == 1 || (ids.count == 1 && !ids.contains(nil))
        let ownLabel = isOfOneItem ? labels.last : labels.first.map { "\($0) and \((labels.count - 1).grouped) more" }
        effect.label = label.isEmpty ? ownLabel ?? "" : label
        transaction.label = effect.label

        for (id, name) in transaction.snapshot.calendarNames.sorted(by: { $0.key < $1.key }) {
            if let old = calendarsBefore[id] {
                effect.renamedCalendars[old] = old == name ? nil : name
            } else if touchedCalendars.contains(name), let similar = name.resembled(among: calendarsBefore.values) {
                effect.warnings.append(.newCalendar(name, resembling: similar))
            }
        }
        if !meetings.isEmpty, try isOwnEdit(changes) {
            let isTakingBack = changes == [.undo] || changes == [.redo]
            effect.warnings += try transaction.warnings(aboutPeopleOf: meetings, isTakingBack: isTakingBack)
        }
        effect.warnings += try transaction.snapshot.localCalendars(among: touchedCalendars).map(
            Effect.Warning.staysLocal)
        return effect
    }

    private var zone: Zone { options.zone }
    private var today: Day { Day(transaction.now, in: zone) }

    /// Returns what the history calls the change.
    private mutating func make(_ change: Change) throws -> String {
        let editor = editor

        switch change {
        case .addEvent(let title, let typed, let calendar):
            let calendar = try calendar ?? transaction.defaultCalendar(for: .event, preferring: options.eventCalendar)
            return try add(
                editor.makeEvent(title, typed: withOrganizer(typed, in: calendar)), typed: typed, to: calendar)
        case .edit(let target, let typed):
            let (stored, series) = try transaction.series(identifiedBy: target.id, among: options.calendars)
            let typed = try withOrganizer(typed, in: stored.calendar)
            return try edit(stored, PlannedEdit(editing: series, target, typed, by: editor))
        case .delete(let target):
            let stored = try held(target.id, kind: nil)
            guard let series = stored.series?.owned(by: transaction.owner) else { return try deleteToDo(target.id) }
            return try edit(stored, PlannedEdit(deletingFrom: series, target, by: editor))
        case .answer(let target, let answer, let address):
            return try self.answer(target, answer, as: address)
        case .replace(let old, let new):
            return try replace(old.id, gerund: "editing") { try $0.replaced(by: new, ifStill: old) }
        case .organize(let id, let address):
            try transaction.rememberOwnAddress(address)
            defer { meetings.removeAll { $0.before?.organizer == nil } }
            return try replace(id, gerund: "organizing") { editor.organized($0, by: Participant(address: address)) }

        case .addToDo(let changes, let calendar):
            return try addToDo(changes, to: calendar)
        case .editToDo(let id, let changes):
            return try editToDo(id, changes)
        case .completeToDo(let id):
            return try completeToDo(id)
        case .reopenToDo(let id):
            return try changeToDo(id, gerund: "reopening") { $0.reopen() }
        case .deleteToDo(let id):
            return try deleteToDo(id)

        case .move(let id, let calendar):
            let old = try held(id, kind: nil)
            let new = try transaction.move(old, to: calendar)
            note(from: old, to: new)
            return "moving \(old.title.quoted) to \(new.calendar.quoted)"
        case .restore(let id, let calendar):
            let restored = try transaction.restoreFromTrash(id, to: calendar)
            note(from: nil, to: restored)
            return "restoring \(restored.title.quoted)"

        case .createCalendar(let name):
            return "creating the calendar \(try transaction.createCalendar(name).quoted)"
        case .renameCalendar(let name, let newName):
            let newName = try transaction.validName(newName)
            let name = try transaction.updateCalendar(name) { $0.rename(to: newName) }
            return "renaming the calendar \(name.quoted) to \(newName.quoted)"
        case .setColor(let color, let name):
            return
                "the colour of the calendar \(try transaction.updateCalendar(name) { $0.chosenColor = color }.quoted)"
        case .removeCalendar(let typed):
            let name = transaction.snapshot.calendarName(meantBy: typed)
            try describingItems { _ = try $0.removeCalendar(name) }
            return "removing the calendar \(name.quoted)"

        case .undo, .redo, .emptyTrash:
            let step = try describingItems { try change == .undo ? $0.undoLastStep() : $0.redoLastUndo() }
            effect.leftBehind = step.leftBehind
            return step.label
        }
    }

    private func held(_ id: String, kind: ItemKind?) throws -> HeldItem {
        try transaction.item(identifiedBy: id, kind: kind, among: options.calendars)
    }

    // MARK: Events

    /// A server invites people only in the name of its account, so that is who organizes a new meeting there.
    private func withOrganizer(_ typed: TypedChanges, in calendar: String) throws -> TypedChanges {
        let snapshot = transaction.snapshot
        guard typed.details.attendees?.isEmpty == false,
            let address = try snapshot.link(ofCalendar: snapshot.calendarName(meantBy: calendar))?.schedulingAddress,
            !address.isEmpty
        else { return typed }

        var typed = typed
        typed.details.fallbackOrganizer = Participant(address: address)
        return typed
    }

    private mutating func add(_ event: Event, typed: TypedChanges, to calendar: String) throws -> String {
        let series = try transaction.add(event, to: calendar)

        note(SeriesEffect(before: nil, after: [series], in: zone))
        effect.warnings += editor.warnings(about: typed, giving: event).map(Effect.Warning.doubtfulInput)
        return "adding \(event.summary.quoted)"
    }

    private mutating func answer(_ target: Change.Target, _ answer: Participant.Answer, as address: String) throws
        -> String
    {
        let (before, original) = try transaction.series(identifiedBy: target.id, among: options.calendars)
        let checked = try make(PlannedEdit(answering: original, target, answer, as: address, by: editor), in: before)
        try transaction.rememberOwnAddress(address)

        let answered =
            checked.scope == .this ? [checked.newOccurrence?.event].compactMap(\.self) : checked.after.flatMap(\.events)
        effect.answered += answered.map(before.item.asOrganizerHasIt)

        if answer == .accepted, let alarm = options.alarm.map(Alarm.init(before:)), original.isInvitation {
            try add(alarm, to: answered.filter { $0.alarms == before.item.asOrganizerHasIt($0).alarms }, of: before.id)
        }
        return "answering \(original.summary.quoted)"
    }

    private mutating func add(_ alarm: Alarm, to events: [Event], of id: String) throws {
        let instances = Set(events.filter { !$0.isAllDay && !$0.alarms.contains(alarm) }.map(\.recurrenceID))
        let (stored, held) = try transaction.series(identifiedBy: id)
        let series = held.mapEvents { event in
            var event = event
            event.alarms += instances.contains(event.recurrenceID) ? [alarm] : []
            return event
        }
        _ = try transaction.replace(stored, with: [series])
    }

    private mutating func edit(_ stored: HeldItem, _ edit: PlannedEdit) throws -> String {
        _ = try make(edit, in: stored)
        return "\(edit.gerund) \(edit.original.summary.quoted)"
    }

    private mutating func make(_ edit: PlannedEdit, in stored: HeldItem) throws -> SeriesEffect {
        let checked = try edit.checkedEffect(of: transaction.replace(stored, with: edit.replacements))

        note(checked)
        effect.warnings += edit.warnings + checked.warningsAboutAttendees
        return checked
    }

    private mutating func replace(_ id: String, gerund: String, by transform: (EventSeries) throws -> EventSeries)
        throws -> String
    {
        let (stored, series) = try transaction.series(identifiedBy: id, among: options.calendars)
        let saved = try transaction.replace(stored, with: [transform(series)])

        let replaced = SeriesEffect(before: series, after: saved, in: zone)
        note(replaced)
        effect.warnings += replaced.warningsAboutAttendees
        return "\(gerund) \(series.summary.quoted)"
    }

    // MARK: To-dos

    private mutating func addToDo(_ changes: ToDoChanges, to calendar: String?) throws -> String {
        var toDo = ToDo("")
        try changes.apply(to: &toDo, today: today, in: zone)

        let parent = try parent(named: changes.parent, of: toDo.uid)
        toDo.parentUID = parent?.uid

        let preferred = parent?.calendar ?? options.toDoCalendar ?? options.eventCalendar
        let calendar = try calendar ?? transaction.defaultCalendar(for: .toDo, preferring: preferred)
        let added = try transaction.add(toDo, to: calendar)

        note(Effect.ToDoChange(before: nil, after: added))
        effect.warnings += changes.warnings(giving: added)
        return "adding \(added.summary.quoted)"
    }

    private mutating func editToDo(_ id: String, _ changes: ToDoChanges) throws -> String {
        let (today, zone) = (today, zone)
        let parent = try parent(named: changes.parent, of: held(id, kind: .toDo).item.uid)
        var warnings: [Effect.Warning] = []
        defer { effect.warnings += warnings }

        return try changeToDo(id, gerund: "editing") { series in
            try series.edit { toDo in
                try changes.apply(to: &toDo, today: today, in: zone)
                toDo.parentUID = changes.parent == nil ? toDo.parentUID : parent?.uid
            }
            warnings = changes.warnings(giving: series.current)
        }
    }

    /// The to-do that is to be the parent of the one with `uid`, unless it is one of that one's own subtasks.
    private func parent(named name: String?, of uid: String) throws -> ToDo? {
        guard let name, !name.isEmpty, let parent = try transaction.item(identifiedBy: name, kind: .toDo).toDo else {
            return nil
        }

        var ancestors: Set<String> = []
        var waiting = [parent.uid]
        while let next = waiting.popLast() {
            guard ancestors.insert(next).inserted else { continue }
            waiting += try transaction.snapshot.toDos(named: next).filter { $0.uid == next }.compactMap(\.parentUID)
        }
        guard !ancestors.contains(uid) else {
            throw EventError(
                .invalidEdit,
                "\(parent.summary.quoted) is that to-do or one of its subtasks, so it cannot be its parent; choose another"
            )
        }
        return parent
    }

    /// Finishes its open subtasks too, at any depth.
    private mutating func completeToDo(_ id: String) throws -> String {
        let (now, zone) = (editor.now, zone)
        let stored = try held(id, kind: .toDo)
        let subtasks = try subtasks ?? Dictionary(grouping: transaction.snapshot.subtasks(), by: \.parentUID)
        self.subtasks = subtasks

        var waiting = stored.toDo.map { [$0] } ?? []
        while let toDo = waiting.popLast() {
            guard finished.insert(toDo.id).inserted else { continue }
            if toDo.isOpen || toDo.id == stored.id {
                _ = try changeToDo(toDo.id, gerund: "finishing") { $0.complete(at: now, viewer: zone) }
            }
            // A copy of the parent in another calendar keeps its own subtasks.
            let copies = subtasks[toDo.uid] == nil ? [] : try transaction.snapshot.toDos(named: toDo.uid)
            let others = Set(copies.filter { $0.uid == toDo.uid && $0.id != toDo.id }.map(\.calendar))
            waiting += subtasks[toDo.uid, default: []].filter { !others.contains($0.calendar) }.reversed()
        }
        return "finishing \(stored.title.quoted)"
    }

    private mutating func changeToDo(_ id: String, gerund: String, _ body: (inout ToDoSeries) throws -> Void) throws
        -> String
    {
        let stored = try held(id, kind: .toDo)
        note(Effect.ToDoChange(before: stored.toDo, after: try transaction.changeToDo(in: stored, body)))
        return "\(gerund) \((stored.toDo?.summary ?? "").quoted)"
    }

    private mutating func deleteToDo(_ id: String) throws -> String {
        let stored = try held(id, kind: .toDo)
        _ = try transaction.replace(stored, with: stored.item.withoutToDos, in: stored.calendar)

        note(Effect.ToDoChange(before: stored.toDo, after: nil))
        return "deleting \((stored.toDo?.summary ?? "").quoted)"
    }

    // MARK: The effect

    /// Whether the change is something that the owner does to meetings. Removing a calendar or an import is not.
    private func isOwnEdit(_ changes: [Change]) throws -> Bool {
        if case .removeCalendar = changes.first { return false }

        let history = try transaction.tables.changes.changes()
        return history.first { $0.undoneBy == transaction.sequence }.map(history.firstCause) != .import
    }

    /// Runs a change of any number of items, and reads from the revisions what it did.
    @discardableResult
    private mutating func describingItems<Result>(_ body: (inout Transaction) throws -> Result) throws -> Result {
        let snapshot = transaction.snapshot
        let earlier = Set(try snapshot.transitions(in: transaction.record).compactMap(\.before))
        let result = try body(&transaction)

        func item(in revision: Int?, calendars: [Int: String]) throws -> HeldItem? {
            guard let revision = try revision.map(snapshot.tables.revisions.revision) else { return nil }
            return HeldItem(
                id: revision.identity.shortID, calendar: calendars[revision.identity.calendar] ?? "",
                item: try snapshot.shownItem(of: revision))
        }

        let all = try snapshot.transitions(in: transaction.record).joiningMoves()
        let transitions = all.filter { $0.before.map(earlier.contains) != true }
        for transition in transitions.prefix(Effect.maxItems) {
            note(
                from: try item(in: transition.before, calendars: snapshot.calendarNames),
                to: try item(in: transition.after, calendars: transaction.snapshot.calendarNames))
        }
        let rest = transitions.dropFirst(Effect.maxItems)
        effect.itemCount += rest.count
        for transition in try !transaction.hasChangedACalendar && isOwnEdit([]) ? rest : [] {
            let versions = try [transition.before, transition.after].map {
                try item(in: $0, calendars: transaction.snapshot.calendarNames)?.series?.owned(by: transaction.owner)
            }
            noteMeeting((versions[0], versions[1].map { [$0] } ?? []))
        }
        return result
    }

    private mutating func note(from old: HeldItem?, to new: HeldItem?) {
        let before = old?.series?.owned(by: transaction.owner)
        let after = new?.series?.owned(by: transaction.owner)
        if before != nil || after != nil {
            note(SeriesEffect(before: before, after: after.map { [$0] } ?? [], in: zone))
        } else {
            note(Effect.ToDoChange(before: old?.toDo, after: new?.toDo))
        }
    }

    private mutating func noteMeeting(_ change: Transaction.SeriesChange) {
        let events = (change.before?.events ?? []) + change.after.flatMap(\.events)
        if events.contains(where: { !$0.attendees.isEmpty }) {
            meetings.append(change)
        }
    }

    private mutating func note(_ change: SeriesEffect) {
        noteMeeting((change.before, change.after))
        effect.itemCount += 1
        touchedCalendars.formUnion(change.after.last.map { [$0.calendar] } ?? change.before.map { [$0.calendar] } ?? [])
        if effect.itemCount <= Effect.maxItems {
            effect.events.append(change)
        }
    }

    private mutating func note(_ change: Effect.ToDoChange) {
        effect.itemCount += 1
        guard let toDo = change.after ?? change.before else { return }

        touchedCalendars.insert(toDo.calendar)
        if effect.itemCount <= Effect.maxItems {
            effect.toDos.append(change)
        }
    }
}

extension EventSeries {
    fileprivate func replaced(by new: EventSeries, ifStill old: EventSeries) throws(EventError) -> EventSeries {
        guard events.elementsEqual(old.events, by: { $0 == $1 && $0.source.bytes == $1.source.bytes }) else {
            throw EventError(
                .noSuchOccurrence, "\(summary.quoted) was changed by another program meanwhile; edit it again")
        }
        return new
    }
}
