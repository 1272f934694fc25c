import CalKit
import CalSupport
import CalTerminal

extension Command {
    static let calendars: Command = Command(
        name: "calendars",
        summary: "List, rename, colour or remove calendars",
        operands: Operands("[ACTION NAME…]", count: 0...3, kind: .choice(["list", "rename", "color", "remove"])),
        details: """
            Actions:
              list               The calendars and their sizes (the default)
              rename NAME NEW    Give a calendar another name
              color NAME COLOR   #rrggbb or a name such as teal; auto takes the choice back
              remove NAME        Remove a calendar with its events
            """,
        example: "calendars color work teal",
        run: manageCalendars
    )
}

private func manageCalendars(_ context: Context) throws {
    let words = context.arguments.operands
    if words.isEmpty || words == ["list"] {
        try listCalendars(context)
        return
    }

    let outcome = try changeCalendar(words, in: context)
    if context.wantsJSON {
        try context.console.write(jsonArray: context.store.calendars()) { JSON($0) }
    } else {
        try context.console.say(outcome)
    }
}

private func listCalendars(_ context: Context) throws {
    if context.wantsJSON {
        try context.console.write(jsonArray: context.source.calendars()) { JSON($0) }
    } else {
        try context.console.write(context.presentation.calendarTable())
    }
}

/// Returns what was done, as a sentence.
private func changeCalendar(_ words: [String], in context: Context) throws -> String {
    let change = CalendarChange(context: context, store: try context.storeToChange())

    switch words[0] {
    case "rename" where words.count == 3:
        return try change.rename(words[1], to: words[2])
    case "color" where words.count == 3:
        return try change.setColor(words[2], of: words[1])
    case "remove" where words.count == 2:
        return try change.remove(words[1])
    default:
        throw Failure.usage("calendars takes `list`, `rename NAME NEW`, `color NAME COLOR` or `remove NAME`")
    }
}

/// The actions that change a calendar. Each returns what it did, as a sentence.
private struct CalendarChange {
    let context: Context
    let store: EventStore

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

        let eventCount = try store.removeCalendar(name)
        return "Removed \(name.quoted) with \(eventCount.counted("event"))."
    }
}
