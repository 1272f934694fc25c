import CalKit
import CalSupport
import CalSync
import Synchronization

extension Context {
    private static let timeouts: ClosedRange<Double> = 0.001...86_400
    private static let mostConflictsNamed: Int = 20

    /// `$CAL_TOOL_PASSWORD`, unless it is empty.
    var givenPassword: String? {
        guard let password = environment["CAL_TOOL_PASSWORD"], !password.isEmpty else { return nil }
        return password
    }

    func storeToSync() throws(Failure) -> EventStore {
        guard !arguments.has(.file) else { throw .usage("only the store is synced; leave out --file") }
        return store
    }

    /// What the options of `connect` and `subscribe` ask for.
    func remoteOptions() throws(Failure) -> RemoteOptions {
        // Other programs take `--user NAME:PASSWORD`, and the user is stored and shown.
        if let user = arguments[.user], user.contains(":") {
            throw .secretAsArgument
        }

        return RemoteOptions(
            name: arguments[.remoteName],
            user: arguments[.user],
            passwordCommand: arguments[.passwordCommand],
            tokenCommand: arguments[.tokenCommand],
            certificateFile: arguments[.certificateFile],
            allowsHTTP: arguments.has(.allowHTTP)
        )
    }

    /// One that shows nothing and asks nothing.
    func makeSynchronizer() throws(Failure) -> Synchronizer {
        var synchronizer = Synchronizer(store: try storeToSync())
        synchronizer.environment = environment
        if let timeout = try timeout() {
            synchronizer.timeout = timeout
        }
        return synchronizer
    }

    /// Does `work` to its end. On a terminal it shows its progress, and may ask for passwords.
    func synchronize<Value: Sendable>(_ work: @escaping @Sendable (Synchronizer) async throws -> Value) throws -> Value
    {
        let line = Mutex(ProgressLine("Syncing", environment: environment))
        defer { line.withLock { $0.clear() } }

        let prompt = PasswordPrompt()
        var synchronizer = try makeSynchronizer()
        synchronizer.progress = { progress in
            line.withLock { $0.show(progress.sentence) }
        }
        synchronizer.password = { [givenPassword] request in
            if let givenPassword {
                return givenPassword
            }
            line.withLock { $0.clear() }
            return await prompt.ask("Password for \(request.user) at \(request.host): ")
        }

        // This thread would take a signal in place of the one that writes a temporary file, so it watches from now on.
        Interruption.cleanUp(after: footprint, and: prompt.restore)
        return try AwaitedTask { [synchronizer] in try await work(synchronizer) }.wait()
    }

    /// Prints the report as JSON or as a line for each calendar, and sets the exit status.
    func show(_ report: SyncReport, ifEmpty sentence: String) throws {
        console.status = report.exitStatus

        if wantsJSON {
            try console.write(json: JSON(report))
        } else if report.calendars.isEmpty, report.failures.isEmpty {
            try console.say(sentence)
        } else {
            try sayCalendars(of: report)
        }

        // What needs attention comes last, where it is seen. It is said even if nobody reads the rest.
        defer { noteProblems(in: report) }
        try console.flush()
    }

    /// Says on standard error what failed, and how to settle each new conflict.
    func noteProblems(in report: SyncReport) {
        for failure in report.failures {
            console.note("cal-tool: " + failure.sentence)
        }
        guard report.counts.conflicts > 0, !isDryRun else { return }

        let advice = report.conflictAdvice(from: (try? store.remotes()) ?? [])
        for line in advice.prefix(Self.mostConflictsNamed) {
            console.note("cal-tool: " + line)
        }
        if advice.isEmpty || advice.count > Self.mostConflictsNamed {
            console.note("cal-tool: `cal-tool remotes` lists all conflicts")
        }
    }

    private func sayCalendars(of report: SyncReport) throws {
        if isDryRun {
            try console.say("A dry run, which changed nothing. A sync would give:")
        }
        for calendar in report.calendars {
            try console.say(calendar.sentence)
        }
    }

    private func timeout() throws(Failure) -> Duration? {
        guard let text = environment["CAL_TOOL_TIMEOUT"], !text.isEmpty else { return nil }
        guard let seconds = Double(text), Self.timeouts.contains(seconds) else {
            throw .usage("CAL_TOOL_TIMEOUT takes a number of seconds from 0.001 to 86400, not \(text.quoted)")
        }
        return .seconds(seconds)
    }
}
