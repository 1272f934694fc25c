import CalKit
import CalSupport

extension Command {
    static let snooze: Command = Command(
        name: "snooze",
        summary: "Remind of an event or a to-do again, after so long",
        operands: Operands("ID LENGTH", count: 2...2),
        details: "`cal-tool remind` delivers it. A new snooze takes the place of the last.",
        example: "snooze k3f9a2 10m",
        run: snoozeReminder
    )
}

private func snoozeReminder(_ context: Context) throws {
    let store = try context.storeToChange()
    let length = try EventDuration(parsing: context.arguments.operands[1])
    let zone = try context.zone
    let now = try context.now
    let locale = try context.locale

    let reminder = try store.snooze(context.arguments.operands[0], for: length, at: now, in: zone)

    if context.wantsJSON {
        try context.console.write(json: JSON(reminder, in: zone))
    } else {
        let timing = RowTiming(
            interval: reminder.date..<reminder.date, isAllDay: false, now: now, zone: zone, locale: locale)
        try context.console.say("Snoozed \(reminder.summary.quoted) until \(timing.dayAndTime).")
    }
}
