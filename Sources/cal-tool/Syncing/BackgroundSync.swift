import CalKit
import CalSupport
import CalSync
import CalTerminal
import Foundation
import Synchronization

/// The syncs and deliveries that `browse` starts. They never touch the terminal, which belongs to the screen.
final class BackgroundSync: BackgroundJob {
    private final class Progress: Sendable {
        let sentence: Mutex<String> = Mutex("Syncing…")
    }

    /// A sync may be cut off at any moment, so leaving need not wait long for one.
    private static let exitTimeout: DispatchTimeInterval = .seconds(2)

    private let context: Context
    private let progress = Progress()
    /// In the order in which they run.
    private var tasks: [AwaitedTask<JobOutcome>] = []
    private var isSending = false

    init(_ context: Context) {
        self.context = context
    }

    var state: JobState {
        let results = tasks.compactMap(\.result)
        guard results.count == tasks.count else { return .running(progress.sentence.withLock { $0 }) }
        return .ended(JobOutcome(joining: results.map(JobOutcome.init)))
    }

    func start() {
        run("Syncing…") { [store = context.store] in JobOutcome(try await $0.sync(), remotes: try store.remotes()) }
    }

    func send(_ messages: [MeetingMessage]) {
        let options = Result { try context.changeOptions }
        for message in messages {
            run("Sending…") { [mailer = context.mailer(isDetached: true)] in
                JobOutcome(try await MeetingSender($0, mail: mailer).send(message, options.get()), about: message)
            }
        }
        isSending = true
    }

    /// Stops a sync. A message that is still on its way is waited for, and how that ended is said.
    func finish() {
        guard let last = tasks.last, last.result == nil else { return }
        guard isSending else { return last.cancel(waiting: Self.exitTimeout) }

        context.console.note("Sending…")
        let outcome = JobOutcome(joining: tasks.map { task in JobOutcome(Result { try task.wait() }) })
        context.console.note(outcome.summary)
        context.console.status = outcome.needsAttention ? .incomplete : context.console.status
    }

    private func run(_ sentence: String, _ work: @escaping @Sendable (Synchronizer) async throws -> JobOutcome) {
        if tasks.allSatisfy({ $0.result != nil }) {
            (tasks, isSending) = ([], false)
        }

        let synchronizer = Result { try context.detachedSynchronizer() }
        tasks.append(
            AwaitedTask { [progress, previous = tasks.last] in
                await previous?.end()
                progress.sentence.withLock { $0 = sentence }

                var synchronizer = try synchronizer.get()
                synchronizer.progress = { step in progress.sentence.withLock { $0 = step.sentence } }
                return try await work(synchronizer)
            })
    }
}

/// Sends what `browse` has changed a moment later, without a word unless that fails.
final class ChangeSender {
    /// Leaving waits so long for the last changes to go out.
    private static let exitTimeout: DispatchTimeInterval = .seconds(5)

    private let context: Context
    /// The pause before the next sync, which another change starts anew.
    private var pause: Task<Bool, Never>?
    /// It gives the failure, if there is one.
    private var last: AwaitedTask<String?>?

    init(_ context: Context) {
        self.context = context
    }

    func sendSoon(after delay: Duration = Synchronizer.settlingTime) {
        guard let synchronizer = try? context.detachedSynchronizer() else { return }
        pause?.cancel()
        let pause = Task { (try? await Task.sleep(for: delay)) != nil }
        self.pause = pause

        last = AwaitedTask { [previous = last, hasPassword = context.givenPassword != nil] in
            await previous?.end()
            guard await pause.value else { return nil }

            // Nothing can ask for a password here, so such a remote waits for `cal-tool sync`.
            let locked = try synchronizer.remotesNeedingPassword()
            let remotes = try synchronizer.remotesWithPendingChanges().filter {
                !locked.contains($0) || (hasPassword && locked.count == 1)
            }
            guard !remotes.isEmpty else { return nil }

            let report = try await synchronizer.sync(remotes)
            let conflict =
                report.counts.conflicts > 0 ? "Both sides have changed an event; `cal-tool remotes` lists it." : nil
            return report.failures.first.map { "Saved, but not sent yet: " + $0.sentence } ?? conflict
        }
    }

    func takeFailure() -> String? {
        guard let result = last?.result else { return nil }
        last = nil
        do {
            return try result.get()
        } catch {
            return "Saved, but not sent yet: " + Failure(error).description
        }
    }

    func finish() {
        guard last != nil else { return }
        if last?.result == nil {
            sendSoon(after: .zero)
        }
        guard last?.ends(within: Self.exitTimeout) == true else {
            return context.console.note("The last changes are saved, but not sent yet; run `cal-tool sync`.")
        }
        takeFailure().map(context.console.note)
    }
}

/// Asks the server who is busy, for the form in `browse`.
final class AvailabilityLookup {
    private struct Question: Hashable {
        let addresses: [String]
        let interval: DateInterval
    }

    /// An address that is still being typed is not asked about.
    private static let pause: Duration = .milliseconds(700)
    private static let maxAge: Duration = .seconds(60)

    private let context: Context
    private var last: (question: Question, asked: ContinuousClock.Instant, task: AwaitedTask<[Availability]>)?

    init(_ context: Context) {
        self.context = context
    }

    func answer(for addresses: [String], during interval: DateInterval) -> AvailabilityAnswer {
        let question = Question(addresses: addresses, interval: interval)
        if let last, last.question == question, .now - last.asked < Self.maxAge {
            return last.task.result.map { .known((try? $0.get()) ?? []) } ?? .waiting
        }
        guard (try? context.store.schedulingRemotes().isEmpty) == false,
            let synchronizer = try? context.detachedSynchronizer()
        else { return .known([]) }

        last?.task.cancel(waiting: .seconds(0))
        let task = AwaitedTask {
            try await Task.sleep(for: Self.pause)
            return try await synchronizer.availability(of: addresses, during: interval).known
        }
        last = (question, .now, task)
        return .waiting
    }
}

extension Context {
    /// A synchronizer that asks nothing on the terminal, nor lets a command do so.
    fileprivate func detachedSynchronizer() throws -> Synchronizer {
        var synchronizer = try makeSynchronizer()
        synchronizer.password = { [password = givenPassword, synchronizer] _ in
            guard let password else {
                throw SyncError(
                    .login, "browse cannot ask for a password; run `cal-tool sync`, or set CAL_TOOL_PASSWORD first")
            }
            try synchronizer.requireOneLogin(among: [])
            return password
        }

        synchronizer.detachesCommands = true
        // With this, gpg's agent would draw its own prompt on the screen.
        synchronizer.environment["GPG_TTY"] = nil
        return synchronizer
    }
}

extension JobOutcome {
    fileprivate init(_ result: Result<JobOutcome, any Error>) {
        do {
            self = try result.get()
        } catch {
            let line = Failure(error).description
            self.init(
                summary: (error is SyncError ? "The sync failed: " : "It failed: ") + line, details: [line],
                needsAttention: true)
        }
    }

    /// What needs attention comes first.
    fileprivate init(joining outcomes: [JobOutcome]) {
        let ordered = outcomes.filter(\.needsAttention) + outcomes.filter { !$0.needsAttention }
        self.init(
            summary: ordered.map(\.summary).joined(separator: " "), details: ordered.flatMap(\.details),
            needsAttention: ordered.first?.needsAttention == true)
    }

    fileprivate init(_ report: MeetingSender.Report, about message: MeetingMessage) {
        let problems = report.warnings(about: message) + (report.sync?.failures.map(\.sentence) ?? [])
        let sentences = report.sentences(about: message, isDryRun: false) + problems.map { "Note: \($0)." }
        self.init(summary: sentences.joined(separator: " "), details: sentences, needsAttention: !problems.isEmpty)
    }

    fileprivate init(_ report: SyncReport, remotes: [Remote]) {
        var problems = report.failures.map(\.sentence) + report.conflictAdvice(from: remotes)
        if report.failures.contains(where: { $0.error.kind == .login }) {
            problems.append("Nothing can ask for a password here. Leave, and run `cal-tool sync`.")
        }

        self.init(
            summary: Self.summary(of: report),
            details: problems
                + report.news.prefix(Context.maxNewsShown).map {
                    "\($0.kind.rawValue.capitalized): \($0.summary.quoted)."
                }
                + report.calendars.map(\.sentence),
            needsAttention: report.exitStatus != .done
        )
    }

    private static func summary(of report: SyncReport) -> String {
        if report.hasFailedWholly, let failure = report.failures.first {
            return "The sync failed: " + failure.sentence
        }
        guard !report.calendars.isEmpty || !report.failures.isEmpty else { return SyncReport.nothingToSync }

        var phrases = report.counts.phrases
        if !report.failures.isEmpty {
            phrases.append("\(report.failures.count.grouped) failed")
        }
        guard !phrases.isEmpty else { return "Synced: up to date." }
        return "Synced: \(phrases.joined(separator: ", "))."
    }
}
