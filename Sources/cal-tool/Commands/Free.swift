import CalKit
import CalSupport
import CalTerminal

extension Option {
    fileprivate static let shortestSlot: Option = Option("duration", "LENGTH", help: "Only slots at least this long")
    fileprivate static let hours: Option = Option(
        "hours", "FROM-TO", help: "Only these hours, such as 09:00-17:00, or all; else the setting")
    fileprivate static let weekdays: Option = Option("weekdays", help: "Leave out the locale's weekend")
}

extension Command {
    static let free: Command = Command(
        name: "free",
        summary: "Find free time",
        operands: .date("[DAY|MONTH|YEAR]"),
        options: [.from, .to, .shortestSlot, .hours, .weekdays],
        details: "Give --file once for each person to find the time that all have free.",
        example: "free tomorrow --duration 1h --hours 09:00-17:00",
        run: listFreeTime
    )
}

private func listFreeTime(_ context: Context) throws {
    let shortest = try context.arguments.value(of: .shortestSlot, EventDuration.init(parsing:)) ?? EventDuration()
    let hours = try chosenHours(in: context)
    let span = try context.chosenSpan()
    let zone = try context.zone

    var daysOff: Set<Weekday> = []
    if context.arguments.has(.weekdays) {
        daysOff = try context.locale.weekend
    }

    let slots = try context.source.freeIntervals(
        during: span, in: zone, atLeast: shortest, within: hours, skipping: daysOff)
    context.console.report(cutShort: slots.cutShort)

    if context.wantsJSON {
        try context.console.write(jsonArray: slots) { slot in
            ["start": .string(zone.timestamp(for: slot.start)), "end": .string(zone.timestamp(for: slot.end))]
        }
    } else {
        try context.console.write(context.presentation.freeTime(slots, on: span.days))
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
