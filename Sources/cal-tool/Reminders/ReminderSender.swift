import CalKit
import CalSupport
import CalTerminal
import Foundation

/// Delivers leased reminders: by the user's command, or else on standard output and the desktop.
///
/// A reminder is confirmed in the store only once that has succeeded.
struct ReminderSender {
    /// A program that takes longer, such as a dialog, is left to run while the next reminder is delivered.
    private static let timeout = Duration.seconds(2)
    /// Past so many of those, the next reminder waits.
    private static let maxJobs = 64
    private static let leaseRenewal: TimeInterval = 30

    private let context: Context
    private let command: String?
    private let clock: () -> Date
    private var jobs: [(reminder: DueReminder, job: ShellCommand.Job)] = []
    /// The reminders that are leased, and have neither been confirmed nor failed.
    private var held: Set<DueReminder> = []
    private var lastRenewal: Date

    /// Those that have gone out. With `--json` they are still to be printed, and so are not confirmed yet.
    private(set) var delivered: [DueReminder] = []
    private(set) var failed: [DueReminder] = []

    init(_ context: Context, command: String?, clock: @escaping () -> Date) {
        self.context = context
        self.command = command
        self.clock = clock
        lastRenewal = clock()

    }

    var isWaitingForPrograms: Bool { !jobs.isEmpty }
    /// The reminders that were leased and have not been confirmed.
    var unconfirmed: [DueReminder] { held + failed }

    mutating func deliver(_ reminders: [DueReminder], at now: Date) throws {
        let new = reminders.filter { !held.contains($0) }
        held.formUnion(new)

        for reminder in new {
            while jobs.count >= Self.maxJobs {
                try checkPrograms(waiting: Self.timeout)
            }
            try start(reminder, at: now)
            try checkPrograms(waiting: jobs.last?.reminder == reminder ? Self.timeout : .zero)
        }
    }

    /// Takes the outcome of the programs that have ended, after waiting so long for the newest.
    mutating func checkPrograms(waiting patience: Duration = .zero) throws {
        for (index, (reminder, job)) in jobs.enumerated().reversed() {
            guard let status = try job.status(within: index == jobs.count - 1 ? patience : .zero) else { continue }
            jobs.remove(at: index)
            try finish(reminder, problem: status == 0 ? nil : "its exit status was \(status)")
            return try checkPrograms()
        }

        if clock() > lastRenewal + Self.leaseRenewal {
            lastRenewal = clock()
            try context.store.renewLeases(of: Array(held), at: lastRenewal)
        }
    }

    /// A service that stays running keeps no lists. What has failed comes again when its lease has ended.
    mutating func forgetOutcomes() {
        delivered = []
        failed = []
    }

    private mutating func start(_ reminder: DueReminder, at now: Date) throws {
        let text = try ReminderText(reminder, at: now, in: context)
        if command == nil, !context.wantsJSON {
            try context.console.say(text.line)
            try context.console.flush()
        }

        let notification = Desktop(environment: context.environment).notification(
            text.summary.trimmed.isEmpty ? "Reminder" : text.summary, body: text.details)
        guard let program = command.map({ ShellCommand($0) }) ?? notification else {
            return try finish(reminder, problem: nil)
        }

        let environment = context.environment.merging(command == nil ? [:] : text.variables) { $1 }
        switch Result(catching: {
            try program.start(environment: environment, output: context.wantsJSON ? .standardError : nil)
        }) {
        case .success(let job): jobs.append((reminder, job))
        case .failure(let error): try finish(reminder, problem: "\(error)")
        }
    }

    private mutating func finish(_ reminder: DueReminder, problem: String?) throws {
        guard let problem else {
            delivered.append(reminder)
            guard command != nil || !context.wantsJSON else { return }
            try context.store.confirmDelivery(of: [reminder], at: clock())
            held.remove(reminder)
            return
        }

        held.remove(reminder)
        failed.append(reminder)
        let subject = "\(reminder.summary.quoted) (\(reminder.id)): \(problem); it will be tried again"
        context.console.warn(
            command == nil
                ? "notify-send failed for \(subject), and --exec CMD delivers in another way"
                : "--exec failed for \(subject)")
        context.console.status = .incomplete
    }
}

/// A reminder in words. Each text is one short line without control characters.
private struct ReminderText {
    /// The system refuses to start a program with a very long argument or variable.
    private static let maxLength = 2000

    let id: String
    let summary: String
    let location: String
    /// As in JSON: when the event starts, or the to-do is due.
    let start: String
    /// "09:30 (in 15m), Room 4".
    let details: String

    init(_ reminder: DueReminder, at now: Date, in context: Context) throws {
        id = reminder.id
        summary = Self.oneLine(reminder.summary)
        location = Self.oneLine(reminder.location ?? "")

        let timing =
            try reminder.occurrence.map { try RowTiming($0, at: now, in: context) }
            ?? reminder.toDo.flatMap { try RowTiming($0, at: now, in: context) }
        start = timing?.timestamp ?? ""

        let prefix = reminder.occurrence == nil ? "due " : ""
        let when = timing.map { "\(prefix)\($0.dayAndTime) (\($0.until))" } ?? "to do"
        details = location.isEmpty ? when : "\(when), \(location)"
    }

    var line: String { "\(summary): \(details)  \(id)" }

    var variables: [String: String] {
        ["CAL_SUMMARY": summary, "CAL_START": start, "CAL_LOCATION": location, "CAL_ID": id]
    }

    private static func oneLine(_ text: String) -> String {
        String(text.unicodeScalars.prefix(maxLength)).printable
    }
}
