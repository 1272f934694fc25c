import CalKit
import CalSupport
import CalTerminal
import Foundation

// `alarms`, `remind` and `snooze`.

extension Option {
    fileprivate static let once = Option("once", help: "Deliver what is due and end, as for cron")
    fileprivate static let withToDos = Option("todos", help: "With --json, also the reminders of to-dos")
    fileprivate static let exec = Option("exec", "CMD", help: "Run this shell command for each reminder")
}

extension Command {
    static let alarms = Command(
        name: "alarms",
        summary: "List when reminders fire",
        operands: .date("[DAY|MONTH|YEAR]"),
        options: [.from, .to, .withToDos],
        details: "Without dates, it looks at seven days from today.",
        example: "alarms tomorrow",
        run: listReminders
    )

    static let remind = Command(
        name: "remind",
        summary: "Stay running, and deliver each reminder when it is due",
        options: [.once, .exec],
        details: """
            It prints a line, and calls notify-send if there is one. CMD takes the place of
            both, and finds $CAL_SUMMARY, $CAL_START, $CAL_LOCATION and $CAL_ID set.
            A missed reminder comes late if its event has not ended, or its to-do is open.
            One whose delivery fails is tried again.
            To have it always run: systemctl --user enable --now cal-tool-remind
            """,
        example: "remind --exec 'echo \"$CAL_SUMMARY\" | wall'",
        run: deliverReminders
    )

    static let snooze = Command(
        name: "snooze",
        summary: "Remind of an event or a to-do again, after so long",
        operands: Operands("ID LENGTH", count: 2...2, kind: .names(.ids), laterKind: .text),
        details: "`cal-tool remind` delivers it. A new snooze takes the place of the last.",
        example: "snooze k3f9a2 10m",
        run: snoozeReminder
    )
}

private func listReminders(_ context: Context) throws {
    let span = try context.chosenSpan()
    let zone = try context.zone

    let reminders = try context.chosenEvents.reminders(during: span, in: zone)
    context.console.report(cutShort: reminders.cutShort)

    let wantsToDos = !context.wantsJSON || context.arguments.has(.withToDos)
    let ofToDos = try wantsToDos ? context.chosenToDos.toDoReminders(during: span, in: zone) : []
    guard context.wantsJSON else {
        return try context.console.write(context.presentation.reminders(reminders, ofToDos: ofToDos, on: span.days))
    }

    struct Row: Encodable {
        let at: String
        let action: String
        @Nullable var message: String?
        var occurrence: OccurrenceJSON?
        var todo: ToDoJSON?
    }
    typealias Firing = (date: Date, alarm: Alarm, occurrence: Occurrence?, toDo: ToDoJSON?)
    let toDos = try context.json(of: ofToDos.map(\.toDo))
    let firings: [Firing] =
        reminders.map { ($0.date, $0.alarm, $0.occurrence, nil) }
        + zip(ofToDos, toDos).map { ($0.date, $0.alarm, nil, $1) }

    try context.console.write(jsonArray: firings.sorted { $0.date < $1.date }) { firing in
        Row(
            at: zone.timestamp(for: firing.date), action: firing.alarm.action, message: firing.alarm.message,
            occurrence: firing.occurrence.map { OccurrenceJSON($0, in: zone) },
            todo: firing.toDo)
    }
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

private func snoozeReminder(_ context: Context) throws {
    let store = try context.storeToChange()
    let length = try EventDuration(parsing: context.arguments.operands[1])
    let zone = try context.zone
    let now = try context.now

    let reminder = try store.snooze(context.arguments.operands[0], for: length, at: now, in: zone)
    let timing = try RowTiming(reminder.date..<reminder.date, in: context)
    try context.say("Snoozed \(reminder.summary.quoted) until \(timing.dayAndTime).", json: reminder.json(in: zone))
}

extension DueReminder {
    fileprivate func json(in zone: Zone) -> [String: String] {
        ["at": zone.timestamp(for: date), "id": id, "summary": summary]
    }
}

// MARK: Waiting for reminders

/// Leases the store's reminders when they are due, and has them delivered.
private struct ReminderService {
    /// Nothing announces a new time zone, so it looks this often even if nothing is due.
    private static let maxSleep = EventDuration(hours: 1)
    /// One change writes to the store several times, and this lets it finish.
    private static let settlingTime: TimeInterval = 0.1
    private static let pauseAfterFailure: TimeInterval = 30
    /// How often it looks whether a program that is still running has ended.
    private static let programPoll = EventDuration(seconds: 5)

    private let context: Context
    private let calendars: Set<String>
    /// From a present that was given, the clock runs on.
    private let clockOffset: TimeInterval
    private var sender: ReminderSender

    init(_ context: Context, command: String?) throws {
        self.context = context
        calendars = try context.chosenCalendars()
        let clockOffset = try context.now.timeIntervalSinceNow
        self.clockOffset = clockOffset
        sender = ReminderSender(context, command: command) { Date() + clockOffset }
    }

    mutating func runOnce() throws {
        let zone = try context.zone
        do {
            try deliverWhatIsDue(at: context.now)
            while sender.isWaitingForPrograms {
                try sender.checkPrograms(waiting: .seconds(1))
            }

            if context.wantsJSON {
                let delivered = sender.delivered.sorted { $0.date < $1.date }
                try context.console.write(jsonArray: delivered) { $0.json(in: zone) }
                try context.console.flush()
                try context.store.confirmDelivery(of: delivered, at: Date() + clockOffset)
            }
        } catch let error as FileError {
            context.console.warn("\(error); what was not delivered will be tried again")
            context.console.status = .incomplete
        }
        try context.store.releaseReminders(sender.unconfirmed)
    }

    mutating func runForever() throws {
        let watcher = FileWatcher(context.storeURL.path)

        // What fails at the start is most likely a mistake. Later, a busy store or a full disk may pass.
        var next = try runRound(at: Date() + clockOffset)
        while true {
            context.closeStore()
            if watcher.wait(until: next - clockOffset) == .fileChanged {
                Thread.sleep(forTimeInterval: Self.settlingTime)
            }

            do {
                context.reloadZone()
                next = try runRound(at: Date() + clockOffset)
            } catch let error as StoreError {
                context.console.note(Failure(error).line)
                Thread.sleep(forTimeInterval: Self.pauseAfterFailure)
                next = .distantPast
            }
        }
    }

    /// Returns when to look again.
    private mutating func runRound(at now: Date) throws -> Date {
        sender.forgetOutcomes()
        try sender.checkPrograms()
        try deliverWhatIsDue(at: now)

        let reach = sender.isWaitingForPrograms ? Self.programPoll : Self.maxSleep
        let next = try context.store.nextReminderDate(after: now, within: reach, in: context.zone, calendars: calendars)
        return next ?? now + TimeInterval(reach.nominalSeconds)
    }

    private mutating func deliverWhatIsDue(at now: Date) throws {
        // Whatever can fail does so before anything is leased.
        let zone = try context.zone
        _ = try context.locale

        try sender.deliver(context.store.leaseReminders(at: now, in: zone, calendars: calendars), at: now)
    }
}
