import CalSupport
import Synchronization

/// Opens a store when it is first needed, and gives each task a connection of its own so that readers never wait.
final class ConnectionPool: Sendable {
    let path: String
    let patience: Duration
    private let idle: Mutex<[Connection]> = Mutex([])

    init(path: String, patience: Duration) {
        self.path = path
        self.patience = patience
    }

    /// Lends a connection to `body`. Gives `nil` if there is no store, and never creates one.
    func reading<Result>(_ body: (Connection) throws -> Result?) throws -> Result? {
        guard let connection = try readableConnection() else { return nil }
        defer { keep(connection) }
        return try body(connection)
    }

    /// Lends `body` a connection whose commits are on disk when they return. Creates the file if there is none.
    ///
    /// With `isOneTransaction`, `body` may be the store's first change, which other connections cannot read beside.
    func writing<Result>(isOneTransaction: Bool = false, _ body: (Connection) throws -> Result) throws -> Result {
        try createFile()
        return try WritingThread.claim(path) {
            guard let connection = try takeConnection() else { throw StoreError.readOnly(path) }
            defer { keep(connection) }
            try prepareForWriting(connection)

            if isOneTransaction, connection.awaitsFirstChange {
                return try makeFirstChange(on: connection, body)
            }

            try turnOnLog(connection)
            let result = try body(connection)
            // The change is safe in the log, and the next writer makes up for a checkpoint that fails.
            try? checkpoint(lockingWith: connection)
            return result
        }
    }

    private func makeFirstChange<Result>(on connection: Connection, _ body: (Connection) throws -> Result) throws
        -> Result
    {
        do {
            let result = try body(connection)
            // The change is safe without the log, which the next writer turns on if this fails.
            try? turnOnLog(connection)
            return result
        } catch {
            // After a failed write, SQLite leaves the file as it is, which would keep a full disk full.
            connection.clearAbandonedChange()
            throw error
        }
    }

    private func prepareForWriting(_ connection: Connection) throws {
        let status = try connection.transaction(writing: false) { try Schema.status(of: connection) }
        guard !connection.isImmutable else { throw StoreError.readOnly(path) }
        if status == .empty {
            try Schema.prepareEmptyFile(connection)
        }

        // EXTRA is FULL, but for syncing the removal of a first change's journal too.
        try connection.execute(
            "PRAGMA synchronous = EXTRA; PRAGMA cache_size = -8192; PRAGMA journal_size_limit = 4194304")
    }

    private func turnOnLog(_ connection: Connection) throws(StoreError) {
        try connection.executePatiently("PRAGMA journal_mode = WAL")
    }

    /// Moves the log into the main file, which keeps that whole for someone who copies only it.
    ///
    /// Before 3.51.3, SQLite can lose a commit that starts the log over while a checkpoint is beginning. So one
    /// connection holds the write lock while another makes the checkpoint.
    private func checkpoint(lockingWith writer: Connection) throws {
        guard let other = try takeConnection() else { return }
        defer { keep(other) }
        try writer.holdingWriteLock(other.checkpoint)
    }

    private func readableConnection() throws -> Connection? {
        do {
            guard let connection = try takeConnection() else { return nil }
            guard !connection.awaitsFirstChange else {
                connection.clearAbandonedChange()
                return nil
            }

            _ = try connection.integer("PRAGMA schema_version")
            return connection
        } catch let error as StoreError where error.kind == .diskFull {
            // A full disk has no room for the log's shared index. Alone with the store, SQLite keeps that in memory.
            let connection = try open()
            try connection?.keepOthersOut()
            return connection
        }
    }

    private func createFile() throws(StoreError) {
        do {
            if FileSystem.kind(of: path) == nil {
                try FileSystem.createFolder(FileSystem.folder(containing: path))
            }
            try FileSystem.createPrivateFile(path)
        } catch {
            throw StoreError(error)
        }
    }

    private func takeConnection() throws(StoreError) -> Connection? {
        // After a backup has taken the store's place, the old connections would go on with the old file.
        let identity = FileIdentity(path)
        let connection = idle.withLock { idle in
            idle.removeAll { $0.fileIdentity != identity }
            return idle.popLast()
        }

        if let connection {
            return connection
        }
        return try open()
    }

    private func open() throws(StoreError) -> Connection? {
        guard !FileSystem.isMissing(path) else { return nil }
        if let kind = FileSystem.kind(of: path), kind != .file {
            throw .notAStore(path)
        }

        // SQLite cannot make its log beside a read-only store. With no log there, the main file has everything.
        let real = FileSystem.resolved(path) ?? path
        let isWritable = FileSystem.isWritable(real) && FileSystem.isWritable(FileSystem.folder(containing: real))
        let isImmutable = !isWritable && FileSystem.isMissing(real + "-wal")
        return try Connection(path: path, isImmutable: isImmutable, patience: patience)
    }

    private func keep(_ connection: Connection) {
        guard !connection.isImmutable, !connection.isExclusive else { return }
        idle.withLock { $0.append(connection) }
    }
}
