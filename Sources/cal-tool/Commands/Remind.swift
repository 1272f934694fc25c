import CalKit
import CalSupport

extension Option {
    fileprivate static let once: Option = Option("once", help: "Deliver what is due and end, as for cron")
    fileprivate static let exec: Option = Option("exec", "CMD", help: "Run this shell command for each reminder")
}

extension Command {
    static let remind: Command = Command(
        name: "remind",
        summary: "Stay running, and deliver each reminder when it is due",
        options: [.once, .exec],
        details: """
            It prints a line, and calls notify-send if there is one. CMD takes the place of
            both, and finds $CAL_SUMMARY, $CAL_START, $CAL_LOCATION and $CAL_ID set.
            A missed reminder comes late if its event has not ended, or its to-do is open.
            To have it always run: systemctl --user enable --now cal-tool-remind
            """,
        example: "remind --exec 'echo \"$CAL_SUMMARY\" | wall'",
        run: deliverReminders
    )
}

private func deliverReminders(_ context: Context) throws {
    let arguments = context.arguments
    guard !arguments.has(.file) else {
        throw Failure.usage("reminders come from the store; put the file there with `cal-tool import FILE`")
    }
    guard arguments.has(.once) || !context.wantsJSON else { throw Failure.usage("--json goes with `remind --once`") }
    guard arguments[.exec]?.trimmed != "" else { throw Failure.usage("--exec needs a command, and was given none") }

    var service = try ReminderService(context, command: arguments[.exec])
    if arguments.has(.once) {
        try service.runOnce()
    } else {
        try service.runForever()
    }
}
