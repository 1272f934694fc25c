import CalSupport
import Synchronization

/// The change that a batch's calls add to.
///
/// Only the thread that runs the batch gets past `requireOpen`, and only meanwhile, so the rest needs no lock.
final class OpenBatch: @unchecked Sendable {
    private let path: String
    private let thread: Mutex<ThreadIdentity?> = Mutex(.current)
    private var change: Transaction?
    private var isChanging: Bool = false
    /// A failure, such as a full disk, with which SQLite gave up the whole transaction.
    private var fatalFailure: (any Error)?

    private init(_ change: Transaction) {
        path = change.connection.path
        self.change = change
    }

    /// Lets `body` add to `change`.
    static func run<Result>(in change: inout Transaction, _ body: (OpenBatch) throws -> Result) throws -> Result {
        let batch = OpenBatch(change)
        defer { batch.close() }

        let result = try body(batch)
        change = try batch.requireOpen()
        return result
    }

    func read<Result>(_ body: (Snapshot) throws -> Result) throws -> Result {
        let change = try requireOpen()
        do {
            return try body(change.snapshot)
        } catch {
            note(error, on: change.connection)
            throw error
        }
    }

    /// Makes one part of the batch. If that fails it leaves nothing behind, so the caller may go on without it.
    func add<Result>(label: String, _ body: (inout Transaction) throws -> Result) throws -> Result {
        let before = try requireOpen()
        guard !isChanging else { throw StoreError.nestedWrite(path) }
        isChanging = true
        defer { isChanging = false }

        var after = before
        after.label = label
        do {
            let result = try before.connection.savepoint {
                let result = try body(&after)
                try after.finishPart()
                return result
            }
            if !before.label.isEmpty {
                after.label = before.label
            }
            change = after
            return result
        } catch {
            before.tables.forgetWhatWasRolledBack()
            note(error, on: before.connection)
            throw error
        }
    }

    private func requireOpen() throws -> Transaction {
        let isOwnThread = thread.withLock { $0 == .current }
        guard isOwnThread, let change else {
            throw StoreError(
                .busy, path: path, "a batch was used after its end or by another task; use the store itself there")
        }
        if let fatalFailure {
            throw fatalFailure
        }
        return change
    }

    private func note(_ error: any Error, on connection: Connection) {
        if !connection.isInTransaction {
            fatalFailure = error
        }
    }

    private func close() {
        thread.withLock { $0 = nil }
        change = nil
    }
}
