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
    func writing<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        try createFile()
        return try WritingThread.claim(path) {
            guard let connection = try takeConnection() else { throw StoreError.readOnly(path) }
            defer { keep(connection) }
            try prepareForWriting(connection)

            do {
                return try body(connection)
            } catch {
                // What was rolled back still fills the log, and would keep a full disk full.
                connection.emptyLog()
                throw error
            }
        }
    }

    private func prepareForWriting(_ connection: Connection) throws {
        // This refuses another program's database, or a newer format, before anything is written.
        _ = try connection.transaction(writing: false) { try Schema.status(of: connection) }
        guard !connection.isImmutable else { throw StoreError.readOnly(path) }

        try connection.execute("PRAGMA synchronous = FULL")
        try connection.useLog(pageSize: Schema.pageSize)
    }

    private func readableConnection() throws -> Connection? {
        do {
            guard let connection = try takeConnection() else { return nil }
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

    private func takeConnection() throws -> Connection? {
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

    private func open() throws -> Connection? {
        guard !FileSystem.isMissing(path) else { return nil }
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

    private func keep(_ connection: Connection) {
        guard !connection.isImmutable, !connection.isExclusive else { return }
        idle.withLock { $0.append(connection) }
    }
}
