import CalKit
import CalTerminal

extension Command {
    static let alarms: Command = Command(
        name: "alarms", summary: "List when reminders fire",
        operands: Operands("[DAY|MONTH|YEAR]", count: 0...4), options: [.from, .to],
        details: "Without dates, it looks at seven days from today.", example: "alarms tomorrow"
    ) { context in
        let (days, zone) = (try context.chosenDays(), try context.zone)
        let reminders = try context.source.reminders(on: days, in: zone)
        context.console.report(cutShort: reminders.cutShort)
        if context.wantsJSON {
            try context.console.write(jsonArray: reminders) {
                [
                    "at": .string(zone.timestamp(for: $0.date)), "action": .string($0.alarm.action),
                    "message": .optional($0.alarm.message), "occurrence": JSON($0.occurrence, in: zone),
                ]
            }
        } else {
            try context.console.write(context.presentation.reminders(reminders, on: days))
        }
    }
}
