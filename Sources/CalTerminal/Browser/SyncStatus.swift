import CalEvents

/// Work that goes on while a screen follows the keys. The screen asks how it stands, and is never called back.
package protocol BackgroundJob {
    /// Of all that was started since it last ended.
    var state: JobState { get }

    /// Starts a sync, and returns at once.
    func start()
    /// Delivers messages after whatever is under way, and returns at once.
    func send(_ messages: [MeetingMessage])
}

package enum JobState: Hashable, Sendable {
    /// With a line that says how far it has come.
    case running(String)
    case ended(JobOutcome)
}

/// How a job has ended, in words.
package struct JobOutcome: Hashable, Sendable {
    /// For the status line.
    package let summary: String
    /// Paragraphs for a page of their own.
    package let details: [String]
    package let needsAttention: Bool

    package init(summary: String, details: [String], needsAttention: Bool) {
        self.summary = summary
        self.details = details
        self.needsAttention = needsAttention
    }
}

/// What the browser knows of its sync.
struct SyncStatus {
    private static let interval: Duration = .milliseconds(100)
    private static let pointer = Line("  S shows more", .dim)

    private let job: (any BackgroundJob)?
    private var progress: String?
    private var outcome: JobOutcome?
    private var isOutcomeNew = false

    init(_ job: (any BackgroundJob)?) {
        self.job = job
    }

    /// How often to call `update`, if at all.
    var tickInterval: Duration? { progress != nil ? Self.interval : nil }

    /// Does nothing while a sync is running.
    mutating func start() {
        guard let job, progress == nil else { return }

        job.start()
        progress = "Syncing…"
    }

    mutating func send(_ messages: [MeetingMessage]) {
        guard let job, !messages.isEmpty else { return }

        job.send(messages)
        progress = "Sending…"
    }

    /// Says whether the sync has just ended.
    mutating func update() -> Bool {
        guard let job, progress != nil else { return false }

        switch job.state {
        case .running(let line):
            progress = line
            return false
        case .ended(let ending):
            progress = nil
            outcome = ending
            isOutcomeNew = true
            return true
        }
    }

    /// Clears the status line, unless the sync failed: a key pressed just as it ended must not hide that.
    mutating func dismissSuccess() {
        if outcome?.needsAttention == false {
            dismiss()
        }
    }

    mutating func dismiss() {
        isOutcomeNew = false
    }

    /// `nil` if there is nothing new to say.
    func line(columns: Int) -> Line? {
        if let progress {
            return Line(progress)
        }
        guard isOutcomeNew, let outcome else { return nil }
        guard outcome.needsAttention else { return Line(outcome.summary) }
        return Line(outcome.summary, .bold).truncated(to: max(0, columns - Self.pointer.columns)) + Self.pointer
    }

    func page(columns: Int) -> [Line] {
        let paragraphs = outcome.map { $0.details.isEmpty ? [$0.summary] : $0.details }
        let lines = (paragraphs ?? ["There has been none yet; s starts one."]).flatMap {
            $0.wrapped(toColumns: columns)
        }
        return [Line("The last sync", .bold), Line()] + lines.map { Line($0) }
    }
}
