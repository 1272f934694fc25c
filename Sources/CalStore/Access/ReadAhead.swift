import CalEvents
import Synchronization

/// Lets a second thread read a query's series from the last one backwards, until it meets the first thread.
///
/// The first thread never waits: it reads a series itself unless that is ready. So the second may be slow, or fail.
final class ReadAhead: Sendable {
    private struct Progress {
        /// The positions that neither thread has come to.
        var unread: Range<Int>
        var ready: [EventSeries?]
    }

    private let revisions: [Int]
    private let state: Snapshot.State
    private let progress: Mutex<Progress>

    init(_ revisions: [Int], in snapshot: Snapshot) throws {
        self.revisions = revisions
        state = try snapshot.state
        progress = Mutex(Progress(unread: revisions.indices, ready: Array(repeating: nil, count: revisions.count)))
    }

    /// For the first thread: the series of the revision at `position`.
    func series(at position: Int, in snapshot: Snapshot) throws -> EventSeries? {
        let ready = progress.withLock { progress in
            progress.unread = progress.unread.drop { $0 <= position }
            return progress.ready[position].take()
        }
        return try ready ?? snapshot.series(inRevision: revisions[position])
    }

    /// For the second thread, with a snapshot of its own. It reads nothing if the store has changed in between.
    func readFromEnd(in snapshot: Snapshot) throws {
        guard try snapshot.state == state else { return }

        while let position = progress.withLock({ $0.unread.popLast() }) {
            let series = try snapshot.series(inRevision: revisions[position])
            progress.withLock { $0.ready[position] = series }
        }
    }
}
