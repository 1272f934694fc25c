import CSQLite
import CalSupport

extension Connection {
    func run(_ sql: String, _ arguments: Value..., each body: (Row) throws -> Void = { _ in }) throws {
        try run(sql, arguments, each: body)
    }

    func rows<Result>(_ sql: String, _ arguments: Value..., map: (Row) throws -> Result) throws -> [Result] {
        var results: [Result] = []
        try run(sql, arguments) { results.append(try map($0)) }
        return results
    }

    /// For a query that gives at most one row.
    func row<Result>(_ sql: String, _ arguments: Value..., map: (Row) throws -> Result) throws -> Result? {
        var result: Result?
        try run(sql, arguments) { result = try map($0) }
        return result
    }

    /// The first column of each row.
    func integers(_ sql: String, _ arguments: Value...) throws -> [Int] {
        var results: [Int] = []
        try run(sql, arguments) { results.append($0.integer(0)) }
        return results
    }

    /// A single value. No row, or null, is 0.
    func integer(_ sql: String, _ arguments: Value...) throws -> Int {
        var result = 0
        try run(sql, arguments) { result = $0.integer(0) }
        return result
    }

    /// One more than a single value. It cannot overflow, whatever a damaged file holds.
    func number(after sql: String) throws -> Int {
        try integer(sql).limited(to: 1 << 62) + 1
    }

    /// Copies the rows of a table into one that is defined alike.
    ///
    /// A table or a column that an older format lacks is left empty there.
    func copyRows(of table: String, to other: Connection) throws {
        let columns = try rows("SELECT name FROM pragma_table_info(?)", .text(table)) { $0.text(0) }
        guard !columns.isEmpty else { return }

        let names = columns.map { "\"\($0.replacing("\"", with: "\"\""))\"" }.joined(separator: ", ")
        let places = columns.map { _ in "?" }.joined(separator: ", ")
        try run("SELECT * FROM \(table) NOT INDEXED") { row in
            try other.run("INSERT INTO \(table) (\(names)) VALUES (\(places))", row.values) { _ in }
        }
    }

    /// Runs `body` with a page cache that holds the indexes of so many new items.
    ///
    /// With a smaller one, each item would cost a page read back from the disk and written again.
    func withCache<Result>(forInserting itemCount: Int, _ body: () throws -> Result) throws -> Result {
        let indexBytesPerItem = 80
        let maxBytes = 80 << 20

        // A negative size is one in KiB.
        let usualSize = try integer("PRAGMA cache_size")
        let wantedSize = -min(itemCount * indexBytesPerItem, maxBytes) / 1024
        try execute("PRAGMA cache_size = \(min(usualSize, wantedSize))")
        defer { try? execute("PRAGMA cache_size = \(usualSize)") }
        return try body()
    }
}

/// An argument of a statement. Users' text reaches SQLite only as one of these, never as SQL.
enum Value {
    case integer(Int?)
    case text(String?)
    case blob([UInt8])

    static func blob(orNull bytes: [UInt8]?) -> Value {
        bytes.map(Value.blob) ?? .integer(nil)
    }

    func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
        switch self {
        case .integer(let number?):
            return sqlite3_bind_int64(statement, index, Int64(number))
        case .text(var text?):
            return text.withUTF8 { calkit_bind_text(statement, index, $0.baseAddress, UInt64($0.count)) }
        case .blob(let bytes):
            return calkit_bind_blob(statement, index, bytes, UInt64(bytes.count))
        case .integer(nil), .text(nil):
            return sqlite3_bind_null(statement, index)
        }
    }
}

/// The current row of a statement.
struct Row {
    let statement: OpaquePointer

    func integer(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }
    func text(_ column: Int32) -> String { String(utf8: buffer(column)) }
    func blob(_ column: Int32) -> [UInt8] { Array(buffer(column)) }

    func optionalInteger(_ column: Int32) -> Int? { isNull(column) ? nil : integer(column) }
    func optionalText(_ column: Int32) -> String? { isNull(column) ? nil : text(column) }
    func optionalBlob(_ column: Int32) -> [UInt8]? { isNull(column) ? nil : blob(column) }

    /// SQLite's own bytes, which are valid until the next row.
    func buffer(_ column: Int32) -> UnsafeRawBufferPointer {
        let start = sqlite3_column_blob(statement, column)
        return UnsafeRawBufferPointer(
            start: start, count: start == nil ? 0 : Int(sqlite3_column_bytes(statement, column)))
    }

    var values: [Value] {
        (0..<sqlite3_column_count(statement)).map { column in
            switch sqlite3_column_type(statement, column) {
            case SQLITE_TEXT: .text(text(column))
            case SQLITE_BLOB: .blob(blob(column))
            default: .integer(optionalInteger(column))
            }
        }
    }

    private func isNull(_ column: Int32) -> Bool {
        sqlite3_column_type(statement, column) == SQLITE_NULL
    }
}
