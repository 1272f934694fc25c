import CSQLite
import CalSupport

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

    func optionalInteger(_ column: Int32) -> Int? {
        guard !isNull(column) else { return nil }
        return integer(column)
    }

    func optionalText(_ column: Int32) -> String? {
        guard !isNull(column) else { return nil }
        return text(column)
    }

    func optionalBlob(_ column: Int32) -> [UInt8]? {
        guard !isNull(column) else { return nil }
        return blob(column)
    }

    /// SQLite's own bytes, which are valid until the next row.
    func buffer(_ column: Int32) -> UnsafeRawBufferPointer {
        guard let start = sqlite3_column_blob(statement, column) else {
            return UnsafeRawBufferPointer(start: nil, count: 0)
        }
        return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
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
