/// Work that goes on while a screen follows the keys. The screen asks how it stands, and is never called back.
package protocol BackgroundJob {
    /// Of the run that was started last.
    var state: JobState { get }

    /// Returns at once.
    func start()
}

package enum JobState: Hashable, Sendable {
    /// With a line that says how far it has come.
    case running(String)
    case ended(JobOutcome)
}

/// How a job has ended, in words.
package struct JobOutcome: Hashable, Sendable {
    /// For the status line.
    let summary: String
    /// Paragraphs for a page of their own.
    let details: [String]
    let needsAttention: Bool

    package init(summary: String, details: [String], needsAttention: Bool) {
        self.summary = summary
        self.details = details
        self.needsAttention = needsAttention
    }
}
