import CalSupport
import Synchronization

/// Opens a store when it is first needed, and gives each task a connection of its own so that readers never wait.
final class ConnectionPool: Sendable {
    let path: String
    let patience: Duration
    private let idle: Mutex<[Connection]> = Mutex([])

    init(path: String, patience: Duration) {
        (self.path, self.patience) = (path, patience)
    }

    /// Runs `body` on one unchanging state of the store. Gives `nil` if there is no store, and never creates one.
    func read<Result>(_ body: (Connection) throws -> Result) throws -> Result? {
        guard let (connection, version) = try reader() else { return nil }
        defer { keep(connection) }
        guard version > 0 else { return nil }
        if version < Schema.currentVersion { try Schema.migrate(connection) }
        return try connection.transaction(writing: false) { try body(connection) }
    }

    /// Runs `body` as one transaction that is on disk when this returns. Creates the store if there is none.
    func write<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        do throws(FileError) {
            if FileSystem.kind(of: path) == nil { try FileSystem.createFolder(FileSystem.folder(containing: path)) }
            try FileSystem.createPrivateFile(path)
        } catch {
            throw StoreError(.fileSystem, path: error.path, error.reason)
        }
        guard let connection = try idle.withLock({ $0.popLast() }) ?? open() else { throw StoreError.readOnly(path) }
        defer { keep(connection) }
        let version = try Schema.version(of: connection)
        guard !connection.isImmutable else { throw StoreError.readOnly(path) }
        try connection.execute(
            "PRAGMA synchronous = FULL; PRAGMA cache_size = -8192; PRAGMA journal_size_limit = 4194304")
        try connection.useWriteAheadLog()
        if version < Schema.currentVersion { try Schema.migrate(connection) }
        let result = try connection.transaction(writing: true) { try body(connection) }
        // The change is safe in the log. Moving it now keeps the main file whole for someone who copies only that.
        try? connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
        return result
    }

    private func reader() throws -> (connection: Connection, version: Int)? {
        do {
            guard let connection = try idle.withLock({ $0.popLast() }) ?? open() else { return nil }
            return (connection, try Schema.version(of: connection))
        } catch let error as StoreError where error.kind == .diskFull {
            // A full disk has no room for the log's shared index. Alone with the store, SQLite keeps that in memory.
            guard let connection = try open() else { return nil }
            try connection.keepOthersOut()
            return (connection, try Schema.version(of: connection))
        }
    }

    private func open() throws(StoreError) -> Connection? {
        if FileSystem.isMissing(path) { return nil }
        if let kind = FileSystem.kind(of: path), kind != .file { throw .notAStore(path) }
        // SQLite cannot make its log beside a read-only store. With no log there, the main file has everything.
        let real = FileSystem.resolved(path) ?? path
        let isWritable = FileSystem.isWritable(real) && FileSystem.isWritable(FileSystem.folder(containing: real))
        return try Connection(
            path: path, isImmutable: !isWritable && FileSystem.isMissing(real + "-wal"), patience: patience)
    }

    private func keep(_ connection: Connection) {
        if !connection.isImmutable, !connection.isExclusive { idle.withLock { $0.append(connection) } }
    }
}
