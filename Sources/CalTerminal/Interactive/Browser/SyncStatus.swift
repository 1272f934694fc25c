/// What the browser knows of its sync.
struct SyncStatus {
    private static let interval: Duration = .milliseconds(100)
    private static let pointer: Line = Line("  S shows more", .dim)

    private let job: (any BackgroundJob)?
    private var progress: String?
    private var outcome: JobOutcome?
    private var isOutcomeNew: Bool = false

    init(_ job: (any BackgroundJob)?) {
        self.job = job
    }

    /// How often to call `update`, if at all.
    var tickInterval: Duration? {
        guard progress != nil else { return nil }
        return Self.interval
    }

    /// Does nothing while a sync is running.
    mutating func start() {
        guard let job, progress == nil else { return }

        job.start()
        progress = "Syncing…"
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

    /// Frees the status line. A key that was on its way as the sync ended must not hide a failure, so that stays.
    mutating func dismissGoodNews() {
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
        var paragraphs = ["There has been none yet; s starts one."]
        if let outcome {
            paragraphs = outcome.details
            if paragraphs.isEmpty {
                paragraphs = [outcome.summary]
            }
        }

        let lines = paragraphs.flatMap { $0.wrapped(toColumns: columns) }
        return [Line("The last sync", .bold), Line()] + lines.map { Line($0) }
    }
}
