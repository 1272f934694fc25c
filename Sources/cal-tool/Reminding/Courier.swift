import CalSupport

/// Delivers notices: by the user's command, or else on standard output and the desktop.
struct ReminderSender {
    /// A program that takes longer, such as a dialog, is left to run while the next reminder is delivered.
    private static let patience: Duration = .seconds(2)
    /// Past so many of those, the oldest is ended.
    private static let mostJobs: Int = 64

    private let console: Console
    private let environment: [String: String]
    private let wantsJSON: Bool
    private let command: String?
    /// The path of `notify-send`.
    private let notifier: String?
    private var jobs: [ShellCommand.Job] = []

    init(_ context: Context, command: String?) {
        self.command = command
        console = context.console
        environment = context.environment
        wantsJSON = context.wantsJSON

        let folders = environment["PATH", default: ""].fields(separatedBy: ":").filter { $0.hasPrefix("/") }
        notifier = folders.map { $0 + "/notify-send" }.first { FileSystem.kind(of: $0) == .file }
    }

    var runsAProgram: Bool { command != nil || notifier != nil }

    mutating func deliver(_ notice: Notice) throws {
        if let command {
            if let problem = run(ShellCommand(command), adding: notice.variables) {
                console.note("cal-tool: --exec failed for \(notice.summary.quoted) (\(notice.id)): \(problem)")
                console.status = .incomplete
            }
            return
        }

        // The desktop comes first, since a closed output ends the program.
        if let notifier, let problem = run(ShellCommand(program: notifier, arguments: notice.notificationArguments)) {
            console.note("cal-tool: notify-send failed: \(problem); --exec CMD delivers in another way")
        }
        if !wantsJSON {
            try console.say(notice.line)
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
        if jobs.count >= Self.mostJobs {
            jobs.removeFirst().end()
        }

        var output: OpenFile?
        if wantsJSON {
            output = .standardError
        }

        do {
            let job = try program.start(environment: environment.merging(variables) { $1 }, output: output)
            guard let status = try job.status(within: Self.patience) else {
                jobs.append(job)
                return nil
            }
            guard status != 0 else { return nil }
            return "its exit status was \(status)"
        } catch {
            return "\(error)"
        }
    }
}
