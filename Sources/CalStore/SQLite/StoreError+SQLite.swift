import CSQLite
import CalSupport

extension StoreError {
    /// What a result code of SQLite means to the owner of a store.
    init(sqliteCode code: Int32, detail: String, path: String, patience: Duration) {
        // A backup reports extended codes, whose low byte is the kind.
        switch code & 0xFF {
        case SQLITE_NOTADB:
            self = .notAStore(path)
        case SQLITE_READONLY, SQLITE_PERM:
            self = .readOnly(path)
        case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL:
            let waited = Int(patience.components.seconds).counted("second")
            self.init(
                .busy, path: path,
                "another program kept the store busy for \(waited), so nothing was changed; try again"
            )
        case SQLITE_INTERRUPT:
            // It must not pass for damage on its way to becoming a `CancellationError`.
            self.init(.busy, path: path, "the work was cancelled, so nothing was changed")
        case SQLITE_FULL:
            self = .diskFull(path, "the disk is full")
        case SQLITE_IOERR:
            self = .diskFull(path, "the disk is full or failing (\(detail))")
        case SQLITE_CANTOPEN, SQLITE_NOMEM, SQLITE_TOOBIG:
            self.init(.fileSystem, path: path, "cannot use the store (\(detail)); check the path and its permissions")
        default:
            self = .damaged(path, detail)
        }
    }

    private static func diskFull(_ path: String, _ cause: String) -> StoreError {
        StoreError(.diskFull, path: path, "\(cause), so nothing was changed; free some space, and try again")
    }
}
