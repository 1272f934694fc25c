/// A statement's SQL, as the key that its prepared form is found by.
struct StatementText: Hashable {
    let sql: String

    /// Hashing all of it would take longer than many a statement runs, and few have the same length.
    func hash(into hasher: inout Hasher) {
        hasher.combine(sql.utf8.count)
    }
}
