import CalSupport

/// How far an observer has followed a store.
enum StorePosition: Equatable, Sendable {
    /// What stays the same as long as the history tells all that happened.
    struct Era: Equatable, Sendable {
        let file: FileIdentity?
        /// SQLite raises it when a repair, an upgrade or a restore replaces the contents.
        let schemaVersion: Int
        /// A new address of the owner's can change what any invitation shows.
        let addressCount: Int
    }

    /// The store could not be read, or not without an upgrade.
    case unknown
    case noStore
    case after(sequence: Int, era: Era)

    /// Where a store of the present format is, inside a transaction.
    init(_ connection: Connection) throws {
        let era = Era(
            file: connection.fileIdentity, schemaVersion: try connection.integer("PRAGMA schema_version"),
            addressCount: try connection.integer("SELECT count(*) FROM address"))
        self = .after(sequence: try ChangeTable(connection: connection).nextSequence() - 1, era: era)
    }

    /// Where a store is now. It reads a few rows, and never upgrades the store, which would take long.
    init(of file: StoreFile) {
        do {
            let position = try file.pool.reading { connection in
                try connection.transaction(writing: false) { () -> StorePosition in
                    switch try Schema.status(of: connection) {
                    case .current: try StorePosition(connection)
                    case .empty: .noStore
                    case .oldFormat, .otherReader: .unknown
                    }
                }
            }
            self = position ?? .noStore
        } catch {
            // The observer's first look meets the error again, and can throw it.
            self = .unknown
        }
    }
}
