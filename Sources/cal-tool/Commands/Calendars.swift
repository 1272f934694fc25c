import CalKit
import CalSupport
import CalTerminal

extension Command {
    static let calendars: Command = Command(
        name: "calendars", summary: "List, rename, colour or remove calendars",
        operands: Operands("[ACTION NAME…]", count: 0...3, kind: .choice(["list", "rename", "color", "remove"])),
        details: """
            Actions:
              list               The calendars and their sizes (the default)
              rename NAME NEW    Give a calendar another name
              color NAME COLOR   #rrggbb or a name such as teal; auto takes the choice back
              remove NAME        Remove a calendar with its events
            """,
        example: "calendars color work teal"
    ) { context in
        let words = context.arguments.operands
        if words.isEmpty || words == ["list"] {
            guard context.wantsJSON else { return try context.console.write(context.presentation.calendarTable()) }
            return try context.console.write(jsonArray: context.source.calendars()) { JSON($0) }
        }
        let outcome = try changeCalendar(words, in: context)
        guard context.wantsJSON else { return try context.console.say(outcome) }
        try context.console.write(jsonArray: context.store.calendars()) { JSON($0) }
    }
}

/// Returns what was done, as a sentence.
private func changeCalendar(_ words: [String], in context: Context) throws -> String {
    let store = try context.storeToChange()
    switch (words[0], words.count) {
    case ("rename", 3):
        guard !words[2].trimmed.isEmpty else { throw Failure.usage("a calendar's name cannot be empty") }
        try context.requireCalendar(words[1])
        try store.renameCalendar(words[1], to: words[2])
        return "Renamed \(words[1].quoted) to \(words[2].quoted)."
    case ("color", 3):
        let color = CalendarColor(words[2])
        guard color != nil || ["auto", "none"].contains(words[2]) else {
            throw Failure.usage("cannot read \(words[2].quoted) as a colour; use #rrggbb, a name such as teal, or auto")
        }
        try context.requireCalendar(words[1])
        try store.setColor(color, ofCalendar: words[1])
        return "The colour of \(words[1].quoted) is now \(color?.description ?? "automatic")."
    case ("remove", 2):
        try context.requireCalendar(words[1])
        return "Removed \(words[1].quoted) with \(try store.removeCalendar(words[1]).counted("event"))."
    default:
        throw Failure.usage("calendars takes `list`, `rename NAME NEW`, `color NAME COLOR` or `remove NAME`")
    }
}
