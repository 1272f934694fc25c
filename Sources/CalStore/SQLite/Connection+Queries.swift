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
    func copyRows(of table: String, to other: Connection) throws {
        try run("SELECT * FROM \(table) NOT INDEXED") { row in
            let values = row.values
            let places = values.map { _ in "?" }.joined(separator: ", ")
            try other.run("INSERT INTO \(table) VALUES (\(places))", values) { _ in }
        }
    }
}
