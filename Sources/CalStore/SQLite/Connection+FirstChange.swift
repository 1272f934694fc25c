import CSQLite
import CalSupport

// A store's first change goes straight into its file, under a rollback journal that has nothing to hold. Through the
// log, a first import would write everything twice. Such a change locks readers out, so they must know it by its sign.
extension Connection {
    /// Whether the file has had no commit yet. It takes no lock.
    ///
    /// SQLite writes the first page only when it commits, so until then the file starts with zeros. With no journal
    /// beside it, such a file is a damaged one.
    var awaitsFirstChange: Bool {
        switch calkit_file_start(handle) {
        case CALKIT_FILE_EMPTY: true
        case CALKIT_FILE_STARTS_WITH_ZEROS: FileSystem.kind(of: FileSystem.canonical(path) + "-journal") == .file
        default: false
        }
    }

    /// Clears away what a first change has left that failed or was killed. One that is still at work is not waited for.
    func clearAbandonedChange() {
        // Any read does it. A failure leaves it to the next writer.
        try? withoutWaiting { try execute("PRAGMA schema_version") }
    }
}
