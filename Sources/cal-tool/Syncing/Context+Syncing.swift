import CalKit
import CalSupport
import CalSync
import Foundation
import Synchronization

extension Context {
    private static let timeouts: ClosedRange<Double> = 0.001...86_400
    private static let maxConflictsNamed = 20

    /// `$CAL_TOOL_PASSWORD`, unless it is empty.
    var givenPassword: String? {
        guard let password = environment["CAL_TOOL_PASSWORD"], !password.isEmpty else { return nil }
        return password
    }

    func storeToSync() throws(Failure) -> EventStore {
        guard !arguments.has(.file) else { throw .usage("only the store is synced; leave out --file") }
        return store
    }

    /// A synchronizer that shows no progress and asks for no password.
    func makeSynchronizer() throws(Failure) -> Synchronizer {
        var synchronizer = Synchronizer(store: try storeToSync())
        synchronizer.environment = environment
        if let timeout = try timeout() {
            synchronizer.timeout = timeout
        }
        return synchronizer
    }

    /// Does `work` to its end. On a terminal it shows its progress, and may ask for passwords.
    ///
    /// - Parameter remotes: Those that `work` syncs, if it may be several. An empty list stands for all.
    func synchronize<Value: Sendable>(
        remotes: [String]? = nil, _ work: @escaping @Sendable (Synchronizer) async throws -> Value
    ) throws -> Value {
        let line = Mutex(ProgressLine("Syncing", environment: environment))
        defer { line.withLock { $0.clear() } }

        let prompt = PasswordPrompt()
        var synchronizer = try makeSynchronizer()
        if !arguments.has(.watch) {
            synchronizer.progress = { progress in line.withLock { $0.show(progress.sentence) } }
        }
        synchronizer.password = { [given = givenPassword, synchronizer] request in
            if let given {
                try remotes.map(synchronizer.requireOneLogin(among:))
                return given
            }
            line.withLock { $0.clear() }
            return await prompt.ask("Password for \(request.user) at \(request.host): ")
        }

        synchronizer.showLoginPage = { [environment] page in
            line.withLock { $0.clear() }
            return try await LoginPage.show(page, environment: environment)
        }

        // Another thread does the writing, but this one would get the signal, so the handler is installed now.
        Interruption.cleanUp(after: writeTracker, and: prompt.restore)
        return try AwaitedTask { [synchronizer] in try await work(synchronizer) }.wait()
    }

    /// Prints the report as JSON or as a line for each calendar, and sets the exit status.
    func show(_ report: SyncReport, ifEmpty sentence: String) throws {
        console.status = report.exitStatus

        if wantsJSON {
            let news = try report.news.map { $0.json(in: try zone) }
            try console.write(
                json: SyncReportJSON(report).merging(["notifies": report.notified]).merging(["news": news]))
        } else if report.calendars.isEmpty, report.failures.isEmpty {
            try console.say(sentence)
        } else {
            try sayCalendars(of: report)
            if !report.notified.isEmpty {
                try console.say("The server \(isDryRun ? "would notify" : "notifies") \(report.notified.listed()).")
            }
        }

        // What needs attention comes last, where it is seen. It is said even if nobody reads the rest.
        defer { noteProblems(in: report) }
        try console.flush()
    }

    /// Says on standard error what failed, and how to settle each new conflict.
    func noteProblems(in report: SyncReport) {
        for failure in report.failures {
            console.warn(failure.sentence)
        }
        for name in report.skippedFeeds {
            console.warn("\(name.quoted) is a feed, and was left out; give its address to `cal-tool subscribe`")
        }
        guard report.counts.conflicts > 0, !isDryRun else { return }

        let advice = report.conflictAdvice(from: (try? store.remotes()) ?? [])
        for line in advice.prefix(Self.maxConflictsNamed) {
            console.warn(line)
        }
        if advice.isEmpty || advice.count > Self.maxConflictsNamed {
            console.warn("`cal-tool remotes` lists all conflicts")
        }
    }

    private func sayCalendars(of report: SyncReport) throws {
        if isDryRun {
            try console.say("A dry run, which changed nothing. A sync would give:")
        }
        try say(news: report.news)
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

private struct SyncReportJSON: Encodable {
    struct Failure: Encodable {
        let remote: String
        @Nullable var uid: String?
        let message: String
    }

    let pulled: Int
    let pushed: Int
    let removedHere: Int
    let removedThere: Int
    let merged: Int
    let conflicts: Int
    let failed: [Failure]

    init(_ report: SyncReport) {
        let counts = report.counts
        pulled = counts.pulled
        pushed = counts.pushed
        removedHere = counts.removedHere
        removedThere = counts.removedThere
        merged = counts.merged
        conflicts = counts.conflicts
        failed = report.failures.map { Failure(remote: $0.remote, uid: $0.uid, message: $0.error.messageWithAdvice) }
    }
}

/// Asynchronous work that synchronous code can wait for, so that only the commands that sync start any threads.
///
/// The work inherits the task-local values, and so the `WriteTracker`, of the code that starts it.
final class AwaitedTask<Value: Sendable>: Sendable {
    private final class Outcome: Sendable {
        let result: Mutex<Result<Value, any Error>?> = Mutex(nil)
        let hasEnded = DispatchSemaphore(value: 0)
    }

    private let outcome = Outcome()
    private let task: Task<Void, Never>

    init(_ work: @escaping @Sendable () async throws -> Value) {
        task = Task { [outcome] in
            do {
                let value = try await work()
                outcome.result.withLock { $0 = .success(value) }
            } catch {
                outcome.result.withLock { $0 = .failure(error) }
            }
            outcome.hasEnded.signal()
        }
    }

    /// `nil` while the work goes on.
    var result: Result<Value, any Error>? { outcome.result.withLock { $0 } }

    func wait() throws -> Value {
        while true {
            if let result {
                return try result.get()
            }
            outcome.hasEnded.wait()
        }
    }

    func end() async {
        await task.value
    }

    /// Asks the work to stop, and gives it so long to do that.
    func cancel(waiting timeout: DispatchTimeInterval) {
        guard result == nil else { return }

        task.cancel()
        _ = ends(within: timeout)
    }

    func ends(within timeout: DispatchTimeInterval) -> Bool {
        result != nil || outcome.hasEnded.wait(timeout: .now() + timeout) == .success
    }
}

extension Synchronizer {
    /// Keeps `$CAL_TOOL_PASSWORD` from going to a server that it is not for.
    func requireOneLogin(among remotes: [String]) throws {
        let names = try remotesNeedingPassword(among: remotes)
        guard names.count > 1 else { return }
        throw SyncError(
            .login,
            "$CAL_TOOL_PASSWORD is for one login, so it was sent to none of \(names.map(\.quoted).listed()); "
                + "run `cal-tool sync NAME` for each, or connect with --password-command")
    }
}
