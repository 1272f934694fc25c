import CalKit
import CalSupport

extension Option {
    fileprivate static let within: Option = Option("within", "LENGTH", help: "How far to look ahead; else a week")
    fileprivate static let withAllDay: Option = Option("all-day", help: "Count all-day events too")
}

extension Command {
    static let next: Command = Command(
        name: "next",
        summary: "Print what is on now or comes next, for a status bar",
        operands: Operands("[N]", count: 0...1),
        options: [.within, .withAllDay, .format],
        details: "It prints one line, or up to N, and nothing if there is nothing.",
        example: "next --within 2h --format '{summary} {until}'",
        run: printUpcoming
    )
}

private func printUpcoming(_ context: Context) throws {
    let typedCount = context.arguments.operands.first ?? "1"
    guard let count = Int(typedCount), count >= 0 else {
        throw Failure.usage("next takes a number of events, such as 3, not \(typedCount.quoted)")
    }
    let reach = try context.arguments.value(of: .within, EventDuration.init(parsing:)) ?? EventDuration(days: 7)
    let format = try context.rowFormat(fields: RowFormat.occurrenceFields)
    let now = try context.now
    let zone = try context.zone

    let upcoming = try context.source.upcoming(
        at: now, within: reach, in: zone, includingAllDay: context.arguments.has(.withAllDay), limit: count)
    context.console.report(cutShort: upcoming.cutShort)

    if let format {
        try format.write(upcoming, to: context.console)
    } else if context.wantsJSON {
        try context.console.write(jsonArray: upcoming) { JSON($0, in: zone) }
    } else {
        for occurrence in upcoming {
            let timing = RowTiming(occurrence, now: now, zone: zone, locale: try context.locale)
            try context.console.say("\(timing.dayAndTime) \(occurrence.summary) (\(timing.until))")
        }
    }
}
