import CSQLite
import CalSupport
import Foundation

/// One connection to an SQLite file. Only one task may use it at a time, which the pool sees to.
final class Connection: @unchecked Sendable {
    /// The store's path, for messages too.
    let path: String
    /// How long to wait for another program's lock.
    let patience: Duration
    /// Whether SQLite was told that the file cannot change, so that the connection must not be kept.
    let isImmutable: Bool
    /// Whether it holds its lock until it is closed, so that it must not be kept either.
    private(set) var isExclusive = false
    /// The file that had the path when the connection was opened.
    let fileIdentity: FileIdentity?
    private(set) var handle: OpaquePointer?
    private var busySince = ContinuousClock.now
    /// The prepared statements, by their SQL.
    private var statements: [String: OpaquePointer] = [:]
    /// What ``CalendarNames`` read last, and the state of the calendars then.
    var calendarNames: (state: [Int], names: CalendarNames)?

    convenience init(path: String, isImmutable: Bool = false, patience: Duration) throws(StoreError) {
        // As a URI with every odd byte encoded, no path can be taken for `:memory:` or for options.
        let encodedPath = path.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? ""
        try self.init(
            opening: "file:" + encodedPath + (isImmutable ? "?immutable=1" : ""),
            flags: isImmutable ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE, path: path, isImmutable: isImmutable,
            patience: patience)
    }

    /// A private database that SQLite removes when it is closed, or when the program is killed.
    convenience init(temporaryFor path: String) throws(StoreError) {
        let flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
        try self.init(opening: "", flags: flags, path: path, isImmutable: false, patience: .zero)
    }

    private init(opening name: String, flags: Int32, path: String, isImmutable: Bool, patience: Duration)
        throws(StoreError)
    {
        self.path = path
        self.isImmutable = isImmutable
        self.patience = patience
        fileIdentity = FileIdentity(path)
        try check(sqlite3_open_v2(name, &handle, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nil))
        waitPatientlyForLocks()
        interruptReadsOnCancellation()
        // `emptyLog` makes the checkpoints, in a way that cannot race another program's commit.
        sqlite3_wal_autocheckpoint(handle, 0)
    }

    deinit {
        for statement in statements.values {
            sqlite3_finalize(statement)
        }
        sqlite3_close_v2(handle)
    }

    /// How many rows the last statement wrote.
    var changedRowCount: Int { Int(sqlite3_changes(handle)) }

    /// How many rows all statements so far wrote.
    var totalChangedRowCount: Int { Int(sqlite3_total_changes(handle)) }

    var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }

    /// Runs statements that have no arguments.
    func execute(_ script: String) throws(StoreError) {
        try check(sqlite3_exec(handle, script, nil, nil, nil))
    }

    /// For steps in which SQLite does not wait for other programs' locks, as it does in a statement.
    func retryWhileBusy(_ body: () throws -> Void) throws {
        let deadline = ContinuousClock.now + patience
        while true {
            do {
                return try body()
            } catch let error as StoreError where error.kind == .busy {
                guard .now < deadline, !Cancellation.isRequested else { throw error }
                sqlite3_sleep(Int32.random(in: 1...20))
            }
        }
    }

    /// Runs one statement, and calls `body` with each row. The row is valid only during the call.
    func run(_ sql: String, _ arguments: [Value], each body: (Row) throws -> Void) throws {
        try Cancellation.check()
        guard let statement = try statement(for: sql) else { return }
        defer { sqlite3_reset(statement) }

        for (index, argument) in arguments.enumerated() {
            try check(argument.bind(to: statement, at: Int32(index + 1)))
        }
        while true {
            let code = sqlite3_step(statement)
            guard code == SQLITE_ROW else { return try check(code) }
            try body(Row(statement: statement))
        }
    }

    /// Runs `body` in a transaction, and rolls it back if `body` or the commit fails.
    func transaction<Result>(writing: Bool, _ body: () throws -> Result) throws -> Result {
        try execute(writing ? "BEGIN IMMEDIATE" : "BEGIN")
        defer {
            if isInTransaction {
                // The error that led here says more, and closing the connection rolls back too.
                try? execute("ROLLBACK")
            }
        }

        let result = try body()
        if writing {
            try commit { try execute("COMMIT") }
        } else {
            try execute("COMMIT")
        }
        return result
    }

    /// Runs `body` inside the open transaction, and takes back only its part if it fails.
    func savepoint<Result>(_ body: () throws -> Result) throws -> Result {
        try execute("SAVEPOINT part")
        do {
            let result = try body()
            try execute("RELEASE part")
            return result
        } catch {
            // Half a part must never be committed, so if it cannot be taken back, all is.
            let isTakenBack = (try? execute("ROLLBACK TO part; RELEASE part")) != nil
            if !isTakenBack {
                try? execute("ROLLBACK")
            }
            throw error
        }
    }

    func useExclusiveLockingMode() throws(StoreError) {
        try execute("PRAGMA locking_mode = EXCLUSIVE")
        isExclusive = true
    }

    func check(_ code: Int32) throws(StoreError) {
        guard code != SQLITE_OK, code != SQLITE_DONE else { return }

        let detail = String(cString: code == sqlite3_errcode(handle) ? sqlite3_errmsg(handle) : sqlite3_errstr(code))
        throw StoreError(sqliteCode: code, detail: detail, path: path, patience: patience)
    }

    /// Waits as SQLite's own timeout does, but gives up when the work is cancelled.
    func waitPatientlyForLocks() {
        let handler: @convention(c) (UnsafeMutableRawPointer?, Int32) -> Int32 = { context, attempts in
            guard let context else { return 0 }
            return Unmanaged<Connection>.fromOpaque(context).takeUnretainedValue().pause(after: attempts) ? 1 : 0
        }
        sqlite3_busy_handler(handle, handler, Unmanaged.passUnretained(self).toOpaque())
    }

    /// Returns whether to try again.
    private func pause(after attempts: Int32) -> Bool {
        if attempts == 0 {
            busySince = .now
        }
        guard busySince.duration(to: .now) < patience, !Cancellation.isRequested else { return false }

        let milliseconds = 2 * min(attempts, 25) + 1
        sqlite3_sleep(milliseconds)
        return true
    }

    private func statement(for sql: String) throws(StoreError) -> OpaquePointer? {
        if let known = statements[sql] {
            return known
        }

        var prepared: OpaquePointer?
        try check(sqlite3_prepare_v2(handle, sql, -1, &prepared, nil))
        statements[sql] = prepared
        return prepared
    }

    /// Interrupting a write would end its transaction under whoever began it, so writes stop only between statements.
    private func interruptReadsOnCancellation() {
        let instructionsBetweenChecks: Int32 = 2000
        let handler: @convention(c) (UnsafeMutableRawPointer?) -> Int32 = { handle in
            Cancellation.isRequested && sqlite3_txn_state(OpaquePointer(handle), nil) != SQLITE_TXN_WRITE ? 1 : 0
        }
        sqlite3_progress_handler(handle, instructionsBetweenChecks, handler, UnsafeMutableRawPointer(handle))
    }
}

/// SQLite's online backup: it replaces all of one database by another, in one transaction, or changes nothing.
final class DatabaseCopy {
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
