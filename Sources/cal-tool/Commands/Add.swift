import CalKit
import CalSupport

extension Command {
    static let add: Command = Command(
        name: "add",
        summary: "Add an event",
        operands: Operands("TEXT", count: 1...Int.max),
        options: Option.eventFields + [.dryRun],
        details: """
            Without --start, the time is found in the text: 'Lunch tomorrow 12:30-13:30',
            'Choir every monday 7pm for 2 hours'. Words in double quotes stay in the title.
            With --start, the text is the title. With a time, the event is in your zone, or
            in one that you name, and lasts an hour unless you say otherwise:
            --start 'friday 2-3pm', or --end 10:30. With no time it is all-day, and --end DAY
            is its last day, which is included. --repeat also takes 'every 2 weeks',
            mon,wed,fri and 'last friday of the month'.
            """,
        example: "add Stand-up --start 'monday 9:00' --duration 15m --repeat weekdays",
        run: addEvent
    )
}

private let mostConflictsNamed: Int = 3

private func addEvent(_ context: Context) throws {
    let store = try context.storeToChange()
    let zone = try context.zone
    let editor = try context.editor

    let new = try NewEvent(in: context)
    let typed = new.typed
    let event = try editor.makeEvent(new.title, typed: typed)
    let calendar = try context.targetCalendar() ?? context.settings.calendar ?? CalendarInfo.defaultName
    var series = EventSeries(event, calendar: calendar)

    var warnings = editor.warnings(about: typed, giving: event)
    try context.warnOfMistypedCalendar()

    // Here --calendar says where the event goes, and its owner is busy in the others too.
    let conflicts = try store.conflicts(with: series, in: zone)
    if !context.isDryRun {
        series = try store.add(event, to: calendar)
    }

    warnings += try conflictWarnings(about: conflicts, in: context)
    for warning in warnings {
        context.console.note("cal-tool: " + warning)
    }

    guard let first = series.nominalOccurrence(in: zone) else { return }
    if context.wantsJSON {
        new.echo.map(context.console.note)
        try context.console.write(json: JSON(first, in: zone))
        return
    }

    let subject = "\(event.summary.quoted) to \(series.calendar.quoted)"
    var times = try context.when(first)
    for rule in event.rules {
        times += "; repeats " + rule.phrase(in: zone)
    }

    if let echo = new.echo {
        try context.console.say(echo)
    }
    if context.isDryRun {
        try context.console.say("Would add \(subject): \(times).")
    } else {
        try context.console.say("Added \(subject) as \(series.id): \(times).")
    }
}

private func conflictWarnings(about conflicts: [Occurrence], in context: Context) throws -> [String] {
    var warnings = try conflicts.prefix(mostConflictsNamed).map { other in
        "it overlaps \(other.summary.quoted) (\(other.seriesID)): \(try context.when(other))"
    }

    let unnamedCount = conflicts.count - mostConflictsNamed
    if unnamedCount > 0 {
        warnings.append("it overlaps \(unnamedCount.counted("more occurrence")); see `cal-tool conflicts`")
    }
    return warnings
}
