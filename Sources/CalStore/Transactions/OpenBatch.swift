import CalSupport
import Synchronization

/// The transaction that a batch's calls add to.
///
/// Only the thread that runs the batch gets past `requireOpen`, and only meanwhile, so the rest needs no lock.
final class OpenBatch: @unchecked Sendable {
    private let path: String
    private let thread = Mutex<ThreadIdentity?>(.current)
    private var transaction: Transaction?
    private var isChanging = false
    /// A failure, such as a full disk, with which SQLite gave up the whole transaction.
    private var fatalFailure: (any Error)?

    private init(_ transaction: Transaction) {
        path = transaction.connection.path
        self.transaction = transaction
    }

    /// Lets `body` add to `transaction`.
    static func run<Result>(in transaction: inout Transaction, _ body: (OpenBatch) throws -> Result) throws -> Result {
        let batch = OpenBatch(transaction)
        defer { batch.close() }

        let result = try body(batch)
        transaction = try batch.requireOpen()
        return result
    }

    func read<Result>(_ body: (Snapshot) throws -> Result) throws -> Result {
        let transaction = try requireOpen()
        do {
            return try body(transaction.snapshot)
        } catch {
            note(error, on: transaction.connection)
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
                try after.updateDerivedTables()
                return result
            }
            if !before.label.isEmpty {
                after.label = before.label
            }
            transaction = after
            return result
        } catch {
            before.tables.forgetWhatWasRolledBack()
            note(error, on: before.connection)
            throw error
        }
    }

    private func requireOpen() throws -> Transaction {
        let isOwnThread = thread.withLock { $0 == .current }
        guard isOwnThread, let transaction else {
            throw StoreError(
                .busy, path: path, "a batch was used after its end or by another task; use the store itself there")
        }
        if let fatalFailure {
            throw fatalFailure
        }
        return transaction
    }

    private func note(_ error: any Error, on connection: Connection) {
        if !connection.isInTransaction {
            fatalFailure = error
        }
    }

    private func close() {
        thread.withLock { $0 = nil }
        transaction = nil
    }
}
