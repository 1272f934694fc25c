import CalKit
import CalSupport

extension Command {
    static let edit: Command = Command(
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
}

private func editEvent(_ context: Context) throws {
    guard !context.arguments.has(.editor) else { return try context.editInTextEditor() }

    let typed = try context.typedChanges()
    let zone = try context.zone
    guard !typed.isEmpty else {
        throw Failure.usage("nothing to change; give --title, --start or another option from `cal-tool help edit`")
    }

    let outcome = try context.perform(.change(typed))
    guard let series = outcome.replacements.last, let edited = outcome.occurrence else { return }

    // Unless a start is given, a new rule for all is measured against the series' own.
    var named = outcome.named
    if named == nil || (outcome.scope == .all && typed.times.start == nil && typed.times.shift == nil) {
        named = outcome.original.nominalOccurrence(in: zone)
    }
    for warning in try context.editor.warnings(about: typed, giving: series.main, from: named) {
        context.console.note("cal-tool: " + warning)
    }

    for note in outcome.notesOnAttendees(of: edited.event) {
        context.console.note("cal-tool: " + note)
    }

    let wasSplit = outcome.replacements.count > 1
    if wasSplit, outcome.original.isInvitation {
        context.console.note(
            "cal-tool: the organizer's updates and cancellations will not reach the occurrences that are split off; "
                + "to keep them in step, undo and use --scope this or --scope all")
    }

    if context.wantsJSON {
        // The store has the last word on a new series' ID.
        try context.console.write(json: JSON(edited, in: zone).replacing("id", with: .string(series.id)))
        return
    }

    let subject =
        "\(outcome.reach)\(edited.summary.quoted): \(try context.when(edited))\(outcome.newRepetition(in: zone))"
    if context.isDryRun {
        try context.console.say("Would change \(subject).")
        return
    }

    try context.console.say("Changed \(subject).")
    if wasSplit {
        try context.console.say("They are now a series of their own, with the ID \(series.id).")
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
            var commands = replacements.map { "`cal-tool invite \($0.id)`" }
            if event.status == .cancelled {
                commands = ["`cal-tool invite --cancel`"]
            }
            notes.append("the attendees learn of this only from \(commands.listed())")
        }
        return notes
    }

    /// The end of a sentence that names the rules, if the edit gave them another pattern.
    fileprivate func newRepetition(in zone: Zone) -> String {
        let rules = replacements.last?.main?.rules ?? []
        guard rules.map(\.withoutLimit) != original.main?.rules.map(\.withoutLimit) else { return "" }
        return rules.map { "; repeats " + $0.phrase(in: zone) }.joined()
    }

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
