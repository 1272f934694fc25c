import CalKit
import CalSupport

extension Command {
    static let add: Command = Command(
        name: "add",
        summary: "Add an event",
        operands: Operands("TITLE", count: 1...1),
        options: Option.eventFields + [.dryRun],
        details: """
            --start is needed. With a time, the event is in your zone, or in one that you
            name, and lasts an hour unless you say otherwise: --start 'friday 2-3pm', or
            --end 10:30. With no time it is all-day, and --end DAY is its last day, which
            is included. --repeat also takes 'every 2 weeks', mon,wed,fri and
            'last friday of the month'.
            """,
        example: "add Stand-up --start 'monday 9:00' --duration 15m --repeat weekdays",
        run: addEvent
    )
}

private let mostConflictsNamed: Int = 3

private func addEvent(_ context: Context) throws {
    let store = try context.storeToChange()
    let zone = try context.zone
    guard context.arguments.has(.start) else {
        throw Failure.usage("add needs --start, such as `--start friday` or `--start 2014-09-02T09:30`")
    }

    let editor = try context.editor
    let typed = try context.typedChanges()
    let event = try editor.makeEvent(context.arguments.operands[0], typed: typed)
    let calendar = try context.targetCalendar() ?? CalendarInfo.defaultName
    var series = EventSeries(event, calendar: calendar)

    // The warnings are worked out first, or the event would overlap itself.
    let warnings = try editor.warnings(about: typed, giving: event) + conflictWarnings(about: series, in: context)
    try context.warnOfMistypedCalendar()
    if !context.isDryRun {
        series = try store.add(event, to: calendar)
    }
    for warning in warnings {
        context.console.note("cal-tool: " + warning)
    }

    guard let first = series.nominalOccurrence(in: zone) else { return }
    if context.wantsJSON {
        try context.console.write(json: JSON(first, in: zone))
        return
    }

    let subject = "\(event.summary.quoted) to \(series.calendar.quoted)"
    var times = try context.when(first)
    for rule in event.rules {
        times += "; repeats " + rule.phrase(in: zone)
    }

    if context.isDryRun {
        try context.console.say("Would add \(subject): \(times).")
    } else {
        try context.console.say("Added \(subject) as \(series.id): \(times).")
    }
}

private func conflictWarnings(about series: EventSeries, in context: Context) throws -> [String] {
    // Here --calendar says where the event goes, and its owner is busy in the others too.
    let conflicts = try context.allEvents.conflicts(with: series, in: context.zone)

    var warnings = try conflicts.prefix(mostConflictsNamed).map { other in
        "it overlaps \(other.summary.quoted) (\(other.seriesID)): \(try context.when(other))"
    }

    let unnamedCount = conflicts.count - mostConflictsNamed
    if unnamedCount > 0 {
        warnings.append("it overlaps \(unnamedCount.counted("more occurrence")); see `cal-tool conflicts`")
    }
    return warnings
}
