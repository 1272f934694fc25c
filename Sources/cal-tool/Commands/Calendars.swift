import CalKit
import CalSupport
import CalSync
import CalTerminal

extension Option {
    fileprivate static let remote = Option(
        "remote", "REMOTE", help: "For create: make the calendar on this remote, and sync it")
}

extension Command {
    static let calendars = Command(
        name: "calendars",
        summary: "List, create, rename, colour or remove calendars",
        operands: Operands(
            "[ACTION NAME…]", count: 0...3, kind: .choice(["list", "create", "rename", "color", "remove"])),
        options: [.remote],
        details: """
            Actions:
              list               The calendars, their sizes and their remotes (the default)
              create NAME        Make an empty calendar. With --remote it is made there,
                                 and a local one of that name is uploaded to it
              rename NAME NEW    Give a calendar another name
              color NAME COLOR   #rrggbb or a name such as teal; auto takes the choice back
              remove NAME        Remove a calendar with all in it; a remote keeps its copy
            """,
        example: "calendars color work teal",
        run: manageCalendars
    )
}

private func manageCalendars(_ context: Context) throws {
    let words = context.arguments.operands
    guard words.first == "create" || !context.arguments.has(.remote) else {
        throw Failure.usage("--remote belongs to `calendars create NAME`")
    }

    let isListing = words.isEmpty || words == ["list"]
    let outcome = try isListing ? nil : changeCalendar(words, in: context)

    if context.wantsJSON {
        try writeJSON(of: isListing ? context.chosenEvents.calendars() : context.store.calendars(), in: context)
    } else if let outcome {
        try context.console.say(outcome)
    } else {
        try context.console.write(context.presentation.calendarTable(origins: origins(in: context)))
    }
}

private func writeJSON(of calendars: [CalendarInfo], in context: Context) throws {
    struct CalendarJSON: Encodable {
        let name: String
        @Nullable var color: String?
        let eventCount: Int
        @Nullable var remote: String?
        let pending: Int
        let readOnly: Bool
    }

    let origins = try origins(in: context)
    try context.console.write(jsonArray: calendars) { calendar in
        let origin = origins[calendar.name]
        return CalendarJSON(
            name: calendar.name, color: calendar.color?.description, eventCount: calendar.eventCount,
            remote: origin?.remote, pending: origin?.pendingCount ?? 0, readOnly: origin?.isReadOnly ?? false)
    }
}

/// The remotes of the calendars that are synced, by the calendars' names.
private func origins(in context: Context) throws -> [String: CalendarOrigin] {
    guard !context.arguments.has(.file) else { return [:] }

    var origins: [String: CalendarOrigin] = [:]
    for (remote, calendars) in try context.store.calendarsByRemote() {
        for calendar in calendars {
            origins[calendar.name] = CalendarOrigin(
                remote: remote, pendingCount: calendar.pendingCount, isReadOnly: calendar.isReadOnly)
        }
    }
    return origins
}

/// Returns what was done, as a sentence.
private func changeCalendar(_ words: [String], in context: Context) throws -> String {
    let change = CalendarChange(context: context, store: try context.storeToChange())

    switch words[0] {
    case "create" where words.count == 2:
        return try change.create(words[1])
    case "rename" where words.count == 3:
        return try change.rename(words[1], to: words[2])
    case "color" where words.count == 3:
        return try change.setColor(words[2], of: words[1])
    case "remove" where words.count == 2:
        return try change.remove(words[1])
    default:
        throw Failure.usage(
            "calendars takes `list`, `create NAME`, `rename NAME NEW`, `color NAME COLOR` or `remove NAME`")
    }
}

/// The actions that change a calendar. Each returns what it did, as a sentence.
private struct CalendarChange {
    let context: Context
    let store: EventStore

    func create(_ name: String) throws -> String {
        guard !name.trimmed.isEmpty else { throw Failure.usage("a calendar's name cannot be empty") }
        guard let remote = context.arguments[.remote] else {
            try store.createCalendar(name)
            return "Created \(name.quoted)."
        }

        let report = try context.synchronize { try await $0.createCalendar(named: name, on: remote) }
        context.console.status = report.exitStatus
        context.noteProblems(in: report)

        let phrases = report.counts.phrases
        let counts = phrases.isEmpty ? "" : ": " + phrases.joined(separator: ", ")
        return "Created \(name.quoted) on \(remote.quoted)\(counts)."
    }

    func rename(_ name: String, to newName: String) throws -> String {
        guard !newName.trimmed.isEmpty else { throw Failure.usage("a calendar's name cannot be empty") }
        try context.requireCalendar(name)

        try store.renameCalendar(name, to: newName)
        return "Renamed \(name.quoted) to \(newName.quoted)."
    }

    func setColor(_ text: String, of name: String) throws -> String {
        let color = CalendarColor(text)
        let meansAutomatic = ["auto", "none"].contains(text)
        guard color != nil || meansAutomatic else {
            throw Failure.usage("cannot read \(text.quoted) as a colour; use #rrggbb, a name such as teal, or auto")
        }
        try context.requireCalendar(name)

        try store.setColor(color, ofCalendar: name)
        return "The colour of \(name.quoted) is now \(color?.description ?? "automatic")."
    }

    func remove(_ name: String) throws -> String {
        try context.requireCalendar(name)

        let origin = try origins(in: context)[name]
        let toDoCount = try store.toDos().count { $0.calendar == name }
        var contents = [try store.removeCalendar(name).counted("event")]
        if toDoCount > 0 {
            contents.append(toDoCount.counted("to-do"))
        }

        var sentences = ["Removed \(name.quoted) with \(contents.listed())."]
        if let origin {
            sentences.append("The remote \(origin.remote.quoted) keeps its copy, which is no longer synced.")
        }
        if let origin, origin.pendingCount > 0 {
            sentences.append("It lacks your changes to \(origin.pendingCount.counted("item")).")
        }
        return sentences.joined(separator: " ")
    }
}
