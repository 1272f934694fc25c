import CalKit
import CalSupport
import CalSync
import CalTerminal

extension Option {
    fileprivate static let remote = Option(
        "remote", "REMOTE", kind: .names(.remotes), help: "For create: make the calendar on this remote, and sync it")
}

extension Command {
    static let calendars = Command(
        name: "calendars",
        summary: "List, create, rename, colour or remove calendars",
        operands: Operands(
            "[ACTION NAME…]", count: 0...3, kind: .choice(["list", "create", "rename", "color", "remove"]),
            laterKind: .names(.calendars)),
        options: [.remote, .dryRun],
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
    if isListing {
        try context.refuseOption(.dryRun, because: "a list changes nothing")
    }
    let outcome = try isListing ? nil : changeCalendar(words, in: context).joined(separator: " ")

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

/// Returns what was done, in sentences.
private func changeCalendar(_ words: [String], in context: Context) throws -> [String] {
    _ = try context.storeToChange()
    try context.refuseOption(.calendar, because: "`calendars \(words[0])` takes the name after it")
    guard !words.dropFirst().contains(where: \.trimmed.isEmpty) else {
        throw Failure.usage("a calendar's name cannot be empty")
    }

    let change: Change
    switch (words[0], words.count) {
    case ("create", 2):
        if let remote = context.arguments[.remote] {
            return [try createCalendar(words[1], on: remote, in: context)]
        }
        change = .createCalendar(words[1])
    case ("rename", 3):
        change = .renameCalendar(try context.existingCalendar(words[1]), to: words[2])
    case ("color", 3):
        change = try .setColor(color(named: words[2]), calendar: context.existingCalendar(words[1]))
    case ("remove", 2):
        return try removeCalendar(context.existingCalendar(words[1]), in: context)
    default:
        throw Failure.usage(
            "calendars takes `list`, `create NAME`, `rename NAME NEW`, `color NAME COLOR` or `remove NAME`")
    }
    return try context.perform([change]).sentences
}

private func createCalendar(_ name: String, on remote: String, in context: Context) throws -> String {
    guard !context.isDryRun else {
        guard try context.store.remotes().contains(where: { $0.name == remote }) else {
            throw Failure.failed("no remote is named \(remote.quoted); `cal-tool remotes` lists them")
        }
        return "Would create \(name.quoted) on \(remote.quoted), and upload what a calendar of that name holds here."
    }

    let report = try context.synchronize { try await $0.createCalendar(named: name, on: remote) }
    context.console.status = report.exitStatus
    context.noteProblems(in: report)

    let phrases = report.counts.phrases
    let counts = phrases.isEmpty ? "" : ": " + phrases.joined(separator: ", ")
    return "Created \(name.quoted) on \(remote.quoted)\(counts)."
}

private func color(named text: String) throws -> CalendarColor? {
    let color = CalendarColor(text)
    guard color != nil || ["auto", "none"].contains(text) else {
        throw Failure.usage("cannot read \(text.quoted) as a colour; use #rrggbb, a name such as teal, or auto")
    }
    return color
}

private func removeCalendar(_ name: String, in context: Context) throws -> [String] {
    let origin = try origins(in: context)[name]
    var sentences = try context.perform([.removeCalendar(name)]).sentences

    if let origin {
        sentences.append("The remote \(origin.remote.quoted) keeps its copy, which is no longer synced.")
    }
    if let origin, origin.pendingCount > 0 {
        sentences.append("It lacks your changes to \(origin.pendingCount.counted("item")).")
    }
    return sentences
}
