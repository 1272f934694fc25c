import CalKit
import CalSupport
import CalTerminal

extension Option {
    fileprivate static let shortestSlot: Option = Option("duration", "LENGTH", help: "Only slots at least this long")
    fileprivate static let hours: Option = Option("hours", "FROM-TO", help: "Only these hours, such as 09:00-17:00")
}

extension Command {
    static let free: Command = Command(
        name: "free", summary: "Find free time",
        operands: Operands("[DAY|MONTH|YEAR]", count: 0...4), options: [.from, .to, .shortestSlot, .hours],
        details: "Give --file once for each person to find the time that all have free.",
        example: "free tomorrow --duration 1h --hours 09:00-17:00"
    ) { context in
        let length = try context.arguments.value(of: .shortestSlot, EventDuration.init(parsing:))
        let hours = try context.arguments.value(of: .hours) { text -> DailyHours in
            if let hours = DailyHours(text) { return hours }
            throw Failure.usage("--hours takes two different times, such as 09:00-17:00, not \(text.quoted)")
        }
        let (days, zone) = (try context.chosenDays(), try context.zone)
        let free = try context.source.freeIntervals(
            on: days, in: zone, atLeast: length ?? EventDuration(), within: hours)
        context.console.report(cutShort: free.cutShort)
        if context.wantsJSON {
            try context.console.write(jsonArray: free) {
                ["start": .string(zone.timestamp(for: $0.start)), "end": .string(zone.timestamp(for: $0.end))]
            }
        } else {
            try context.console.write(context.presentation.freeTime(free, on: days))
        }
    }
}
