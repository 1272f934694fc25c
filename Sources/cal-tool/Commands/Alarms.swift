import CalKit
import CalTerminal

extension Command {
    static let alarms: Command = Command(
        name: "alarms",
        summary: "List when reminders fire",
        operands: .date("[DAY|MONTH|YEAR]"),
        options: [.from, .to],
        details: "Without dates, it looks at seven days from today.",
        example: "alarms tomorrow",
        run: listReminders
    )
}

private func listReminders(_ context: Context) throws {
    let span = try context.chosenSpan()
    let zone = try context.zone

    let reminders = try context.chosenEvents.reminders(during: span, in: zone)
    context.console.report(cutShort: reminders.cutShort)

    if context.wantsJSON {
        try context.console.write(jsonArray: reminders) { JSON(reminder: $0, in: zone) }
    } else {
        try context.console.write(context.presentation.reminders(reminders, on: span.days))
    }
}

extension JSON {
    fileprivate init(reminder: Reminder, in zone: Zone) {
        self = [
            "at": .string(zone.timestamp(for: reminder.date)),
            "action": .string(reminder.alarm.action),
            "message": .optional(reminder.alarm.message),
            "occurrence": JSON(reminder.occurrence, in: zone),
        ]
    }
}
