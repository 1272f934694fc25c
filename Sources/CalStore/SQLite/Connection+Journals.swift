import CSQLite
import CalSupport
import Foundation

// SQLite applies a log or a journal that a killed program has left to whichever file has the name by then, and so ruins
// a store or a backup that was moved there. Hence no rollback journal is ever written, the log holds a commit no longer
// than it must, and what provably belongs to another file is deleted before SQLite sees it.
extension Connection {
    /// Switches to the write-ahead log. An empty file also takes the settings that it cannot change later.
    ///
    /// The switch writes only the header, so it is safe with its journal in memory.
    func useLog(pageSize: Int) throws {
        func isUsingLog() throws -> Bool {
            try row("PRAGMA journal_mode") { $0.text(0) } == "wal"
        }

        try retryWhileBusy {
            guard try !isUsingLog() else { return }
            try execute("PRAGMA journal_mode = MEMORY")
            try prepareEmptyFile(pageSize: pageSize)
            try execute("PRAGMA journal_mode = WAL")
        }
        guard try isUsingLog() else {
            throw StoreError(.fileSystem, path: path, "the store cannot have a log here; keep it on a local disk")
        }
    }

    /// A backup has no log. Once it is used as a store it needs one, or a reader that pauses would block all writers.
    func startLogOfRestoredBackup() throws {
        guard !isImmutable, let file = DatabaseFile(self), !file.usesLog, try Schema.status(of: self) == .current else {
            return
        }
        try useLog(pageSize: Schema.pageSize)
    }

    /// Sets the size of the pages, and lets the file shrink.
    func prepareEmptyFile(pageSize: Int) throws(StoreError) {
        try execute("PRAGMA page_size = \(pageSize); PRAGMA auto_vacuum = INCREMENTAL")
    }

    /// Runs `lastStep`, which commits a transaction, and empties the log. Ctrl-C cannot come between the two.
    func commit(by lastStep: () throws -> Void) rethrows {
        try WriteTracker.deferringInterruption {
            try lastStep()
            emptyLog()
        }
    }

    /// Moves the log's commits into the main file, and truncates the log.
    ///
    /// It waits a tenth of a second for other connections. If it fails, the commits are safe in the log, and the next
    /// writer or the last connection to close moves them.
    func emptyLog() {
        // A checkpoint that cannot get the write lock would go on without it. Before 3.51.3, SQLite can then lose the
        // other writer's commit, so the checkpoint is interrupted instead.
        let handler: @convention(c) (UnsafeMutableRawPointer?, Int32) -> Int32 = { handle, attempts in
            guard attempts < 50 else {
                sqlite3_interrupt(OpaquePointer(handle))
                return 0
            }
            sqlite3_sleep(2)
            return 1
        }
        sqlite3_busy_handler(handle, handler, UnsafeMutableRawPointer(handle))
        defer { waitPatientlyForLocks() }

        sqlite3_wal_checkpoint_v2(handle, nil, SQLITE_CHECKPOINT_TRUNCATE, nil, nil)
    }

    /// Deletes a journal or a log that an earlier file has left at this path. Call it before the first statement.
    ///
    /// The files of a database with another `applicationID` are left alone.
    func removeForeignJournals(applicationID: Int) throws {
        guard let file = DatabaseFile(self), file.applicationID == applicationID else { return }
        let realPath = FileSystem.canonical(path)

        // Version 0.2 made a store's first change under a rollback journal. A whole file has nothing to roll back.
        if !FileSystem.isMissing(realPath + "-journal"), try file.usesLog || isWholeWithoutJournal() {
            try remove(realPath + "-journal")
        }

        // A file is marked before it gets a log. So a log beside an unmarked file, such as a backup, is not its own.
        var hasForeignLog: Bool { !FileSystem.isMissing(realPath + "-wal") && !file.usesLog }
        try retryWhileBusy {
            guard hasForeignLog else { return }
            defer { file.unlock() }
            try check(file.lockExclusively())

            // Another program may have got the lock first, and started a log since.
            if hasForeignLog {
                try remove(realPath + "-shm")
                try remove(realPath + "-wal")
            }
        }
    }

    private func isWholeWithoutJournal() throws -> Bool {
        do {
            let mainFile = try Connection(path: path, isImmutable: true, patience: patience)
            return try mainFile.row("PRAGMA integrity_check(1)") { $0.text(0) } == "ok"
        } catch let error as StoreError where error.kind == .damaged {
            return false
        }
    }

    private func remove(_ file: String) throws(StoreError) {
        guard unlink(file) == 0 || errno == ENOENT else { throw .readOnly(path) }
    }
}

/// A connection's main file, through SQLite's own descriptor. Closing another would drop the process's locks on it.
struct DatabaseFile {
    /// In the header, the versions for writing and reading are 2 with a write-ahead log, and 1 without.
    static let versionsOffset = 18
    private static let applicationIDOffset = 68

    private let file: UnsafeMutablePointer<sqlite3_file>
    private let methods: sqlite3_io_methods

    fileprivate init?(_ connection: Connection) {
        var file: UnsafeMutablePointer<sqlite3_file>?
        sqlite3_file_control(connection.handle, "main", SQLITE_FCNTL_FILE_POINTER, &file)
        guard let file, let methods = file.pointee.pMethods?.pointee else { return nil }

        self.file = file
        self.methods = methods
    }

    fileprivate var applicationID: Int {
        read(4, at: Self.applicationIDOffset).reduce(0) { $0 << 8 | Int($1) }
    }

    /// A header that cannot be read counts as marked, so that no log is deleted on a guess.
    fileprivate var usesLog: Bool { read(2, at: Self.versionsOffset) != [1, 1] }

    /// Returns SQLite's result code.
    fileprivate func lockExclusively() -> Int32 {
        let code = methods.xLock(file, SQLITE_LOCK_SHARED)
        return code == SQLITE_OK ? methods.xLock(file, SQLITE_LOCK_EXCLUSIVE) : code
    }

    fileprivate func unlock() {
        _ = methods.xUnlock(file, SQLITE_LOCK_NONE)
    }

    /// Zeros stand for what cannot be read.
    private func read(_ count: Int, at offset: Int) -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: count)
        _ = methods.xRead(file, &bytes, Int32(count), Int64(offset))
        return bytes
    }
}
