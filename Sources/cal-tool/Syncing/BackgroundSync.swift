import CalKit
import CalSupport
import CalSync
import CalTerminal
import Foundation
import Synchronization

/// The sync that `browse` starts. It never touches the terminal, which belongs to the screen.
final class BackgroundSync: BackgroundJob {
    private final class Progress: Sendable {
        let sentence: Mutex<String> = Mutex("Syncing…")
    }

    /// A sync may be cut off at any moment, so leaving need not wait long for one.
    private static let exitTimeout: DispatchTimeInterval = .seconds(2)

    private let context: Context
    private var progress = Progress()
    private var task: AwaitedTask<JobOutcome>?

    init(_ context: Context) {
        self.context = context
    }

    var state: JobState {
        switch task?.result {
        case nil: .running(progress.sentence.withLock { $0 })
        case .success(let outcome): .ended(outcome)
        case .failure(let error): .ended(JobOutcome(error))
        }
    }

    func start() {
        progress = Progress()

        do {
            let synchronizer = try makeSynchronizer()
            task = AwaitedTask { [store = context.store] in
                JobOutcome(try await synchronizer.sync(), remotes: try store.remotes())
            }
        } catch {
            task = AwaitedTask { throw error }
        }
    }

    func cancel() {
        task?.cancel(waiting: Self.exitTimeout)
    }

    private func makeSynchronizer() throws -> Synchronizer {
        var synchronizer = try context.makeSynchronizer()
        synchronizer.progress = { [progress] step in
            progress.sentence.withLock { $0 = step.sentence }
        }
        synchronizer.password = { [password = context.givenPassword, synchronizer] _ in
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
    fileprivate init(_ error: any Error) {
        let line = Failure(error).description
        self.init(summary: "The sync failed: " + line, details: [line], needsAttention: true)
    }

    fileprivate init(_ report: SyncReport, remotes: [Remote]) {
        var problems = report.failures.map(\.sentence) + report.conflictAdvice(from: remotes)
        if report.failures.contains(where: { $0.error.kind == .login }) {
            problems.append("Nothing can ask for a password here. Leave, and run `cal-tool sync`.")
        }

        self.init(
            summary: Self.summary(of: report),
            details: problems + report.calendars.map(\.sentence),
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
