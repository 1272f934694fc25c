import CalKit
import CalSupport

// `edit`, `delete` and `move`: the commands that change an event that exists.

extension Command {
    static let edit = Command(
        name: "edit",
        summary: "Change an event, or some of its occurrences",
        operands: Operands("ID", count: 1...1),
        options: [.on, .scope, .title, .shift] + Option.eventFields + [.editor, .dryRun],
        details: """
            An event that repeats needs --scope: this or following, with --on, or all.
            --start keeps the length; a time alone keeps the day, and a day alone keeps the
            time. Without --on, times are those of the first occurrence.
            --until or --count alone changes where the present rule stops. --alarm,
            --attendee and --category replace the whole list, and `none` empties it.
            `--repeat none` and an empty --location, --description or --url remove those.
            --editor opens the whole series as text, and takes no other change.
            """,
        example: "edit k3f9a2 --on friday --scope this --start 10:00",
        run: editEvent
    )

    static let delete = Command(
        name: "delete",
        summary: "Delete an event, or some of its occurrences",
        operands: Operands("ID", count: 1...1),
        options: [.on, .scope, .dryRun],
        details: """
            An event that repeats needs --scope: this or following, with --on, or all.
            `cal-tool undo` brings it back.
            """,
        example: "delete k3f9a2 --on friday --scope this",
        run: deleteEvent
    )

    static let move = Command(
        name: "move",
        summary: "Move an event or a to-do to another calendar",
        operands: Operands("ID CALENDAR", count: 2...2),
        details: "A series moves whole, and its ID stays. The calendar is made if it does not exist.",
        example: "move k3f9a2 Work",
        run: moveItem
    )
}

extension Context {
    /// Does `action` to the series, occurrence and scope that the arguments name. A dry run only works it out.
    func perform(_ action: SeriesEdit.Action) throws -> SeriesEdit.Outcome {
        let store = try storeToChange()
        let scope = arguments[.scope].flatMap(EditScope.init(rawValue:))
        let edit = SeriesEdit(action, at: try namedPlace(), scope: scope)

        do {
            return try store.perform(
                edit, on: arguments.operands[0], among: chosenCalendars(), editor: editor, isDryRun: isDryRun)
        } catch SeriesEdit.Question.whichScope(let summary) {
            throw Failure.usage(
                "\(summary.quoted) repeats; add `--scope this --on DAY` for one occurrence, "
                    + "`--scope following --on DAY` for that one and all after it, or `--scope all` for every one")
        } catch SeriesEdit.Question.whichOccurrence(let scope) {
            throw Failure.usage("--scope \(scope.rawValue) needs --on DAY, to say which occurrence")
        } catch let error as EventError where error.kind == .noSuchEvent {
            throw failureOfOtherCalendar() ?? error
        }
    }
}

extension SeriesEdit.Outcome {
    /// How much of the series was changed, as it stands before the title in a sentence.
    var reach: String {
        guard original.repeats else { return "" }

        switch scope {
        case .this: return "one occurrence of "
        case .following: return "this and the following occurrences of "
        case .all: return "every occurrence of "
        }
    }
}

// MARK: Editing

private func editEvent(_ context: Context) throws {
    if context.arguments.has(.editor) {
        return try editInTextEditor(context)
    }

    let typed = try context.typedChanges()
    let zone = try context.zone
    guard !typed.isEmpty else {
        throw Failure.usage("nothing to change; give --title, --start or another option from `cal-tool help edit`")
    }

    let outcome = try context.perform(.change(typed))
    guard let series = outcome.replacements.last, let edited = outcome.occurrence else { return }

    try context.editor.warnings(about: typed, after: outcome).forEach(context.console.warn)
    outcome.notesOnAttendees(of: edited.event).forEach(context.console.warn)

    let wasSplit = outcome.replacements.count > 1
    if wasSplit, outcome.original.isInvitation {
        context.console.warn(
            "the organizer's updates and cancellations will not reach the occurrences that are split off; "
                + "to keep them in step, undo and use --scope this or --scope all")
    }

    // The store has the last word on a new series' ID.
    var json = OccurrenceJSON(edited, in: zone)
    json.id = series.id

    let verb = context.isDryRun ? "Would change" : "Changed"
    let times = try context.when(edited) + outcome.newRules.repeatsClause(in: zone)
    try context.say("\(verb) \(outcome.reach)\(edited.summary.quoted): \(times).", json: json)
    if wasSplit, !context.isDryRun, !context.wantsJSON {
        try context.console.say("They are now a series of their own, with the ID \(series.id).")
    }
}

extension SeriesEditor {
    fileprivate func warnings(about typed: TypedChanges, after outcome: SeriesEdit.Outcome) -> [String] {
        // Unless a start is given, a new rule for all is measured against the series' own.
        var named = outcome.named
        if named == nil || (outcome.scope == .all && typed.times.start == nil && typed.times.shift == nil) {
            named = outcome.original.nominalOccurrence(in: zone)
        }
        return warnings(about: typed, giving: outcome.replacements.last?.main, from: named)
    }
}

extension SeriesEdit.Outcome {
    fileprivate func notesOnAttendees(of event: Event) -> [String] {
        guard let before = named?.event ?? original.events.first else { return [] }
        var notes: [String] = []

        let invited = Set(event.attendees.map(\.addressKey))
        let dropped = before.attendees.filter { !invited.contains($0.addressKey) }
        if !dropped.isEmpty, !invited.isEmpty {
            let names = dropped.map(\.email).listed()
            notes.append("no longer invited: \(names); give --attendee for everyone who is to stay")
        }

        let isOwnMeeting = !original.isInvitation && event.organizer != nil && !before.attendees.isEmpty
        if isOwnMeeting, event.sequence != before.sequence {
            let arguments = event.status == .cancelled ? ["--cancel"] : replacements.map(\.id)
            let commands = arguments.map { "`cal-tool invite \($0)`" }
            notes.append("the attendees learn of this only from \(commands.listed())")
        }
        return notes
    }

    /// The rules if the edit gave them another pattern, and else none.
    fileprivate var newRules: [RecurrenceRule] {
        let rules = replacements.last?.main?.rules ?? []
        return rules.map(\.withoutLimit) == original.main?.rules.map(\.withoutLimit) ? [] : rules
    }
}

// MARK: Deleting and moving

private func deleteEvent(_ context: Context) throws {
    let outcome = try context.perform(.delete)

    var subject = outcome.reach + outcome.original.summary.quoted
    if let occurrence = outcome.occurrence, outcome.scope != .all {
        subject += ": \(try context.when(occurrence))"
    }
    try context.say("\(context.isDryRun ? "Would delete" : "Deleted") \(subject).", json: ["deleted": 1])
}

private func moveItem(_ context: Context) throws {
    let store = try context.storeToChange()
    let zone = try context.zone
    let now = try context.now
    let calendar = context.arguments.operands[1].trimmed
    guard !calendar.isEmpty else { throw Failure.usage("move needs a calendar's name, and was given an empty one") }

    /// Returns what it did, as a sentence.
    func move(_ id: String, titled title: String, from origin: String) throws -> String {
        let known = try store.calendars().map(\.name)
        do {
            try store.move(id, to: calendar)
        } catch let error as EventError {
            throw Failure.failed(error.description)
        }

        context.warn(ifCalendar: calendar, resembles: known)
        return origin == calendar
            ? "\(title.quoted) is in \(origin.quoted) already."
            : "Moved \(title.quoted) from \(origin.quoted) to \(calendar.quoted)."
    }

    if let toDo = try context.namedToDo() {
        let sentence = try move(toDo.id, titled: toDo.summary, from: toDo.calendar)
        return try context.say(sentence, json: ToDoJSON(store.toDo(identifiedBy: toDo.id), in: zone))
    }

    var series = try context.namedSeries()
    let sentence = try move(series.id, titled: series.summary, from: series.calendar)

    series.calendar = calendar
    let occurrence = series.nextOrLastOccurrence(at: now, in: zone) ?? series.nominalOccurrence(in: zone)
    try context.say(sentence, json: occurrence.map { OccurrenceJSON($0, in: zone) })
}
