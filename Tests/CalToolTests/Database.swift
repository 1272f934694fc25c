import CSQLite
import Testing

/// A store as another program sees it, through SQLite alone.
final class Database {
    private static let patienceMilliseconds: Int32 = 60_000

    private var handle: OpaquePointer?

    init(_ path: String) throws {
        try #require(sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE, nil) == SQLITE_OK)
        sqlite3_busy_timeout(handle, Self.patienceMilliseconds)
    }

    deinit {
        sqlite3_close_v2(handle)
    }

    /// Runs one statement, and gives its first value.
    @discardableResult
    func run(_ sql: String) throws -> String? {
        var statement: OpaquePointer?
        try #require(sqlite3_prepare_v2(handle, sql, -1, &statement, nil) == SQLITE_OK)
        defer { sqlite3_finalize(statement) }

        let code = sqlite3_step(statement)
        try #require(code == SQLITE_ROW || code == SQLITE_DONE)

        guard let text = sqlite3_column_text(statement, 0) else { return nil }
        return String(cString: text)
    }
}
