import CSQLite
import CalSupport
import Foundation

/// One connection to an SQLite file. Only one task may use it at a time, which the pool sees to.
final class Connection: @unchecked Sendable {
    let path: String
    /// Whether SQLite was told that the file cannot change, so that the connection must not be kept.
    let isImmutable: Bool
    /// Whether it holds its lock until it is closed, so that it must not be kept either.
    private(set) var isExclusive: Bool = false
    private let patience: Duration
    private var handle: OpaquePointer?
    private var statements: [String: OpaquePointer] = [:]

    init(path: String, isImmutable: Bool = false, patience: Duration) throws(StoreError) {
        (self.path, self.isImmutable, self.patience) = (path, isImmutable, patience)
        // As a URI with every odd byte encoded, no path can be taken for `:memory:` or for options.
        let encoded = path.utf8.map {
            $0.isLetter || $0.isDigit ? String(utf8: [$0]) : "%" + Int($0).hex(paddedTo: 2)
        }
        let uri = "file:" + encoded.joined() + (isImmutable ? "?immutable=1" : "")
        let flags = (isImmutable ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX
        try check(sqlite3_open_v2(uri, &handle, flags, nil))
        sqlite3_busy_timeout(handle, Int32(clamping: Int(flooring: patience / .milliseconds(1), limit: 1 << 31)))
    }

    deinit {
        for statement in statements.values { sqlite3_finalize(statement) }
        sqlite3_close_v2(handle)
    }

    var changeCount: Int { Int(sqlite3_changes(handle)) }

    /// Runs statements that have no arguments.
    func execute(_ script: String) throws(StoreError) {
        try check(sqlite3_exec(handle, script, nil, nil, nil))
    }

    /// Runs one statement, and calls `body` with each row. The row is valid only during the call.
    func run(_ sql: String, _ arguments: Value..., each body: (Row) throws -> Void = { _ in }) throws {
        try run(sql, arguments, each: body)
    }

    func rows<Result>(_ sql: String, _ arguments: Value..., map: (Row) throws -> Result) throws -> [Result] {
        var results: [Result] = []
        try run(sql, arguments) { results.append(try map($0)) }
        return results
    }

    func integer(_ sql: String) throws -> Int {
        try rows(sql) { $0.integer(0) }.first ?? 0
    }

    /// Runs `body` in a transaction, and rolls it back if `body` or the commit fails.
    func transaction<Result>(writing: Bool, _ body: () throws -> Result) throws -> Result {
        try execute(writing ? "BEGIN IMMEDIATE" : "BEGIN")
        defer { if sqlite3_get_autocommit(handle) == 0 { try? execute("ROLLBACK") } }
        let result = try body()
        try execute("COMMIT")
        return result
    }

    /// Changing the journal mode does not wait for others as a statement does, so the waiting is done here.
    func useWriteAheadLog() throws(StoreError) {
        let deadline = ContinuousClock.now + patience
        while true {
            do { return try execute("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL") } catch {
                guard error.kind == .busy, .now < deadline else { throw error }
                sqlite3_sleep(Int32.random(in: 1...20))
            }
        }
    }

    func keepOthersOut() throws(StoreError) {
        try execute("PRAGMA locking_mode = EXCLUSIVE")
        isExclusive = true
    }

    /// Copies the whole database, as it is at one moment, into `destination`.
    func copy(to destination: Connection) throws(StoreError) {
        guard let backup = sqlite3_backup_init(destination.handle, "main", handle, "main") else {
            return try destination.check(sqlite3_errcode(destination.handle))
        }
        let code = sqlite3_backup_step(backup, -1)
        sqlite3_backup_finish(backup)
        try destination.check(code == SQLITE_DONE ? SQLITE_OK : code)
    }

    private func run(_ sql: String, _ arguments: [Value], each body: (Row) throws -> Void) throws {
        var prepared = statements[sql]
        if prepared == nil {
            try check(sqlite3_prepare_v2(handle, sql, -1, &prepared, nil))
            statements[sql] = prepared
        }
        guard let statement = prepared else { return }
        defer { sqlite3_reset(statement) }
        for (index, argument) in arguments.enumerated() {
            try check(argument.bind(to: statement, at: Int32(index + 1)))
        }
        while case let code = sqlite3_step(statement), code != SQLITE_DONE {
            guard code == SQLITE_ROW else { return try check(code) }
            try body(Row(statement: statement))
        }
    }

    private func check(_ code: Int32) throws(StoreError) {
        guard code != SQLITE_OK else { return }
        let detail = String(cString: code == sqlite3_errcode(handle) ? sqlite3_errmsg(handle) : sqlite3_errstr(code))
        // A backup reports extended codes, whose low byte is the kind.
        switch code & 0xFF {
        case SQLITE_NOTADB: throw .notAStore(path)
        case SQLITE_READONLY, SQLITE_PERM: throw .readOnly(path)
        case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL:
            let waited = Int(patience.components.seconds).counted("second")
            throw StoreError(
                .busy, path: path,
                "another program kept the store busy for \(waited), so nothing was changed; try again")
        case SQLITE_FULL, SQLITE_IOERR:
            let cause = code == SQLITE_FULL ? "the disk is full" : "the disk is full or failing (\(detail))"
            throw StoreError(.diskFull, path: path, "\(cause), so nothing was changed; free some space, and try again")
        case SQLITE_CANTOPEN, SQLITE_NOMEM, SQLITE_TOOBIG:
            throw StoreError(
                .fileSystem, path: path, "cannot use the store (\(detail)); check the path and its permissions")
        default: throw .damaged(path, detail)
        }
    }
}
