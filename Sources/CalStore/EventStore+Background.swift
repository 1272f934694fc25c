import CalEvents
import CalICS
import Foundation

/// Each of these runs on a thread of its own. If its task is cancelled, also while it waits for another program, it
/// throws `CancellationError` and has changed nothing.
extension EventStore {
    /// ``importEvents(from:options:progress:)``, off the caller's actor and cancellable.
    ///
    /// ```swift
    /// let inputs = try await ICSInput.loadInBackground(contentsOf: url)
    /// let report = try await store.importEventsInBackground(from: inputs) { done, total in print(done, total) }
    /// ```
    ///
    /// `progress` is called on the import's thread.
    @discardableResult
    public func importEventsInBackground(
        from inputs: [ICSInput], options: ImportOptions = ImportOptions(),
        progress: @escaping @Sendable (_ done: Int, _ total: Int) -> Void = { _, _ in }
    ) async throws -> ImportReport {
        try await inBackground { try $0.importEvents(from: inputs, options: options, progress: progress) }
    }

    /// ``backUp(to:)``, off the caller's actor. A cancelled backup leaves no file, and an older one as it was.
    public func backUpInBackground(to url: URL) async throws {
        try await inBackground { try $0.backUp(to: url) }
    }

    /// ``verify()``, off the caller's actor and cancellable.
    public func verifyInBackground() async throws -> StoreReport {
        try await inBackground { try $0.verify() }
    }

    /// ``repair()``, off the caller's actor. A cancelled repair changes nothing.
    @discardableResult
    public func repairInBackground() async throws -> StoreReport {
        try await inBackground { try $0.repair() }
    }
}
