import CalSupport
import Synchronization

/// Opens a store when it is first needed, and lends each task a connection of its own so that readers never wait.
final class ConnectionPool: Sendable {
    let path: String
    let patience: Duration
    private let idle = Mutex<[Connection]>([])

    init(path: String, patience: Duration) {
        self.path = path
        self.patience = patience
    }

    /// Lends a connection to `body`. Gives `nil` if there is no store, and never creates one.
    func reading<Result>(_ body: (Connection) throws -> Result?) throws -> Result? {
        let connection: Connection
        do {
            connection = try borrowForReading()
        } catch  where FileSystem.isMissing(path) {
            return nil
        }

        defer { giveBack(connection) }
        return try body(connection)
    }

    /// Lends `body` a connection whose commits are on disk when they return. Creates the file if there is none.
    func writing<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        try createFile()
        return try WritingThread.claim(path) {
            let connection = try borrowForWriting()
            defer { giveBack(connection) }

            do {
                return try body(connection)
            } catch {
                // What was rolled back still fills the log, and would keep a full disk full.
                connection.emptyLog()
                throw error
            }
        }
    }

    private func borrowForReading() throws -> Connection {
        do {
            // The first read opens the log and its shared index.
            let connection = try borrow()
            _ = try connection.integer("PRAGMA schema_version")
            try? connection.startLogOfRestoredBackup()
            return connection
        } catch let error as StoreError where error.kind == .diskFull {
            // A full disk has no room for that index. Alone with the store, SQLite keeps it in memory.
            let connection = try open()
            try connection.useExclusiveLockingMode()
            return connection
        }
    }

    private func borrowForWriting() throws -> Connection {
        let connection = try borrow()

        // This refuses another program's database, or a newer format, before anything is written.
        _ = try connection.transaction(writing: false) { try Schema.status(of: connection) }
        guard !connection.isImmutable else { throw StoreError.readOnly(path) }

        try connection.execute("PRAGMA synchronous = FULL")
        try connection.useLog(pageSize: Schema.pageSize)
        return connection
    }

    private func borrow() throws -> Connection {
        // After a backup has taken the store's place, the old connections would go on with the old file.
        let identity = FileIdentity(path)
        let connection = idle.withLock { idle in
            idle.removeAll { $0.fileIdentity != identity }
            return idle.popLast()
        }
        return try connection ?? open()
    }

    private func giveBack(_ connection: Connection) {
        guard !connection.isImmutable, !connection.isExclusive else { return }
        idle.withLock { $0.append(connection) }
    }

    private func open() throws -> Connection {
        if let kind = FileSystem.kind(of: path), kind != .file {
            throw StoreError.notAStore(path)
        }

        let realPath = FileSystem.canonical(path)
        guard FileSystem.isWritable(realPath), FileSystem.isWritable(FileSystem.folder(containing: realPath)) else {
            // SQLite cannot make its log beside a read-only store. With no log there, the main file has everything.
            return try Connection(path: path, isImmutable: FileSystem.isMissing(realPath + "-wal"), patience: patience)
        }

        let connection = try Connection(path: path, patience: patience)
        try connection.removeForeignJournals(applicationID: Schema.applicationID)
        return connection
    }

    private func createFile() throws(StoreError) {
        guard FileSystem.kind(of: path) == nil else { return }
        do {
            try FileSystem.createFolder(FileSystem.folder(containing: path))
            try FileSystem.createPrivateFile(path)
        } catch {
            throw StoreError(error)
        }
    }
}

/// Detects a write that starts inside another, and would wait for a lock that its own thread holds.
///
/// A task that a write starts inherits the task-local claims. It runs later or on another thread, and so may wait.
private final class WritingThread: Sendable {
    @TaskLocal private static var claims: [WritingThread] = []

    private let file: String
    private let thread: ThreadIdentity = .current
    private let isOver = Atomic(false)

    private init(file: String) {
        self.file = file
    }

    /// Runs `body`, unless this thread is writing to that file already, through whichever `EventStore`.
    static func claim<Result>(_ path: String, _ body: () throws -> Result) throws -> Result {
        let claim = WritingThread(file: FileSystem.canonical(path))
        let active = claims.filter { $0.thread == claim.thread && !$0.isOver.load(ordering: .relaxed) }
        guard !active.contains(where: { $0.file == claim.file }) else { throw StoreError.nestedWrite(path) }

        defer { claim.isOver.store(true, ordering: .relaxed) }
        return try $claims.withValue(active + [claim], operation: body)
    }
}
