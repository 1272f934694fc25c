import CalKit
import CalSupport
import CalTerminal

extension Option {
    fileprivate static let minLength = Option("duration", "LENGTH", help: "Only slots at least this long")
    fileprivate static let hours = Option(
        "hours", "FROM-TO", help: "Only these hours, such as 09:00-17:00, or all; else the setting")
    fileprivate static let weekdays = Option("weekdays", help: "Leave out the locale's weekend")
}

extension Command {
    static let free = Command(
        name: "free",
        summary: "Find free time",
        operands: .date("[DAY|MONTH|YEAR]"),
        options: [.from, .to, .minLength, .hours, .weekdays],
        details: """
            What has passed of today is left out, unless --from gives a time. Give --file
            once for each person to find the time that all have free.
            """,
        example: "free tomorrow --duration 1h --hours 09:00-17:00",
        run: listFreeTime
    )

    static let conflicts = Command(
        name: "conflicts",
        summary: "List busy events that overlap",
        operands: .date("[DAY|MONTH|YEAR]"),
        options: [.from, .to],
        details: "Without dates, it looks at seven days from today.",
        example: "conflicts --to +2w",
        run: listConflicts
    )
}

private func listFreeTime(_ context: Context) throws {
    let minLength = try context.arguments.value(of: .minLength, EventDuration.init(parsing:)) ?? EventDuration()
    let hours = try chosenHours(in: context)
    let span = try context.chosenSpan()
    let zone = try context.zone
    let daysOff = try context.arguments.has(.weekdays) ? context.locale.weekend : []

    let slots = try context.events.freeIntervals(
        during: span, in: zone, atLeast: minLength, within: hours, skipping: daysOff, now: context.now)
    context.console.report(cutShort: slots.cutShort)

    if context.wantsJSON {
        try context.console.write(jsonArray: slots) { slot in
            ["start": zone.timestamp(for: slot.start), "end": zone.timestamp(for: slot.end)]
        }
    } else {
        let allDay = try context.events.agenda(for: span.days, in: zone).occurrences.filter(\.isAllDay)
        try context.console.write(context.presentation.freeTime(slots, on: span.days, beside: allDay))
    }
}

/// `nil` is the whole day.
private func chosenHours(in context: Context) throws -> DailyHours? {
    guard let text = context.arguments[.hours] else { return context.settings.hours }
    guard text != "all" else { return nil }

    guard let hours = DailyHours(text) else {
        throw Failure.usage("--hours takes two different times, such as 09:00-17:00, not \(text.quoted)")
    }
    return hours
}

private func listConflicts(_ context: Context) throws {
    let span = try context.chosenSpan()
    let zone = try context.zone

    let conflicts = try context.events.conflicts(during: span, in: zone)
    context.console.report(cutShort: conflicts.cutShort)

    if context.wantsJSON {
        try context.console.write(jsonArray: conflicts) { conflict in
            ["first": OccurrenceJSON(conflict.first, in: zone), "second": OccurrenceJSON(conflict.second, in: zone)]
        }
    } else {
        try context.console.write(context.presentation.conflicts(conflicts, on: span.days))
    }
}
