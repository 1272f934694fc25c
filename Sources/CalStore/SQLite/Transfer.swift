import CSQLite

/// Replaces all of one database by another, in one transaction. If it is not completed, nothing changes.
final class Transfer {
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

    func complete() throws(StoreError) {
        try copy(pageCount: -1)
        sqlite3_backup_finish(backup.take())
    }

    private func copy(pageCount: Int32) throws(StoreError) {
        try destination.check(sqlite3_backup_step(backup, pageCount))
    }
}
