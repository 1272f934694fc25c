import CalKit
import CalSupport

/// Has a second thread print each batch of a long answer, while the first finds the next.
///
/// The threads take turns with the output and its console: a job starts only when the one before it has ended.
final class SideWriter: @unchecked Sendable {
    /// A smaller batch is printed sooner than a thread starts.
    private static let smallestSharedBatch: Int = 500

    private var output: any OccurrenceOutput
    /// The batch is kept so that the thread which made its events frees them, which spares waiting for a lock.
    private var running: (job: SideJob<Void>, batch: [Occurrence])?

    private init(_ output: any OccurrenceOutput) {
        self.output = output
    }

    /// Prints the batches that `find` hands to its argument, and finishes the output. `find` must print nothing.
    static func print(to output: any OccurrenceOutput, find: (([Occurrence]) throws -> Void) throws -> Void) throws {
        let writer = SideWriter(output)
        defer { try? writer.waitForJob() }

        try find(writer.write)
        try writer.waitForJob()
        try writer.output.finish()
    }

    private func write(_ batch: [Occurrence]) throws {
        try waitForJob()
        guard batch.count >= Self.smallestSharedBatch else { return try output.write(batch) }
        running = (SideJob.start { try self.output.write(batch) }, batch)
    }

    private func waitForJob() throws {
        guard let job = running?.job else { return }
        defer { running = nil }
        try job.result()
    }
}
