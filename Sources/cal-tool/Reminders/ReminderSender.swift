import CalKit
import CalSupport
import CalTerminal
import Foundation

/// Delivers reminders: by the user's command, or else on standard output and the desktop.
struct ReminderSender {
    /// A program that takes longer, such as a dialog, is left to run while the next reminder is delivered.
    private static let timeout = Duration.seconds(2)
    /// Past so many of those, the oldest is ended.
    private static let maxJobs = 64

    private let context: Context
    private let command: String?
    /// The path of `notify-send`.
    private let notifier: String?
    private var jobs: [ShellCommand.Job] = []

    init(_ context: Context, command: String?) {
        self.context = context
        self.command = command

        let folders = context.environment["PATH", default: ""].split(separator: ":").filter { $0.hasPrefix("/") }
        notifier = folders.map { "\($0)/notify-send" }.first { FileSystem.kind(of: $0) == .file }
    }

    var runsAProgram: Bool { command != nil || notifier != nil }

    mutating func deliver(_ reminder: DueReminder, at now: Date) throws {
        let text = try ReminderText(reminder, at: now, in: context)
        let console = context.console

        if let command {
            if let problem = run(ShellCommand(command), adding: text.variables) {
                console.warn("--exec failed for \(text.summary.quoted) (\(text.id)): \(problem)")
                console.status = .incomplete
            }
            return
        }

        // The desktop comes first, since a closed output ends the program.
        if let notifier, let problem = run(ShellCommand(program: notifier, arguments: text.notificationArguments)) {
            console.warn("notify-send failed: \(problem); --exec CMD delivers in another way")
        }
        if !context.wantsJSON {
            try console.say(text.line)
            try console.flush()
        }
    }

    /// Lets go of the programs that were left to run, and have ended since.
    mutating func collectEndedJobs() {
        jobs.removeAll { job in
            do {
                return try job.status() != nil
            } catch {
                return true
            }
        }
    }

    /// Returns what went wrong, if anything did.
    private mutating func run(_ program: ShellCommand, adding variables: [String: String] = [:]) -> String? {
        collectEndedJobs()
        if jobs.count >= Self.maxJobs {
            jobs.removeFirst().end()
        }

        do {
            let environment = context.environment.merging(variables) { $1 }
            let job = try program.start(environment: environment, output: context.wantsJSON ? .standardError : nil)
            guard let status = try job.status(within: Self.timeout) else {
                jobs.append(job)
                return nil
            }
            return status == 0 ? nil : "its exit status was \(status)"
        } catch {
            return "\(error)"
        }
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

    /// A notification's title is plain text. Its body is markup, in which `notify-send` also reads backslashes.
    var notificationArguments: [String] {
        let escapes: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "\\\\"]
        let body = details.unicodeScalars.map { escapes[$0] ?? String($0) }.joined()
        return ["--app-name=cal-tool", "--", summary.trimmed.isEmpty ? "Reminder" : summary, body]
    }

    private static func oneLine(_ text: String) -> String {
        String(text.unicodeScalars.prefix(maxLength)).printable
    }
}
