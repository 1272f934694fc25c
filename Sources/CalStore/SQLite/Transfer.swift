import CSQLite
import CalSupport

/// Replaces all of one database by another, in one transaction. If it is not completed, nothing changes.
final class Transfer {
    private static let pagesBetweenChecks: Int32 = 1024

    private let source: Connection
    private let destination: Connection
    private var backup: OpaquePointer?

    init(from source: Connection, to destination: Connection) throws(StoreError) {
        self.source = source
        self.destination = destination
        backup = sqlite3_backup_init(destination.handle, "main", source.handle, "main")
        if backup == nil {
            try destination.check(sqlite3_errcode(destination.handle))
        }
    }

    deinit {
        sqlite3_backup_finish(backup)
    }

    /// Keeps other writers out from now on. The source, which must not be empty, can still be filled.
    func lockDestination() throws(StoreError) {
        try copy(pageCount: 0)
    }

    func complete() throws {
        repeat {
            try Cancellation.check()
        } while try !copy(pageCount: Self.pagesBetweenChecks)
        sqlite3_backup_finish(backup.take())
    }

    /// Returns whether all is copied.
    @discardableResult
    private func copy(pageCount: Int32) throws(StoreError) -> Bool {
        let code = sqlite3_backup_step(backup, pageCount)
        try destination.check(code)
        return code == SQLITE_DONE
    }
}
