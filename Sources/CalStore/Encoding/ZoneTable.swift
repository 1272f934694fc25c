import CalDates
import CalSupport

/// Finds the zones that stored items refer to, and stores those that the tz database lacks.
final class ZoneTable {
    private let connection: Connection
    private let database: ZoneDatabase
    private var loaded: [Int: Zone] = [:]
    private var savedKeys: Set<Int> = []

    init(_ connection: Connection, database: ZoneDatabase) {
        self.connection = connection
        self.database = database
    }

    var path: String { connection.path }

    func zone(named name: String) throws(StoreError) -> Zone {
        guard let zone = database.find(name) else {
            throw StoreError(
                .damaged, path: path,
                "an event is in the unknown zone \(name.quoted); update tzdata, or restore a backup")
        }
        return zone
    }

    func zone(key: Int) throws -> Zone {
        if let zone = loaded[key] {
            return zone
        }

        let found = try connection.row("SELECT record FROM zone WHERE key = ?", .integer(key)) { row in
            var reader = ByteReader(row.buffer(0), zones: self)
            return try reader.zoneDefinition()
        }
        guard let found else { throw StoreError.damaged(path, "a time zone is missing") }
        loaded[key] = found
        return found
    }

    func save(_ zones: [DefinedZone]) throws {
        for defined in zones where savedKeys.insert(defined.key).inserted {
            var writer = ByteWriter()
            writer.put(definitionOf: defined.zone)

            // A better reader may make other rules of the same definition.
            try connection.run(
                """
                INSERT INTO zone (key, checksum, record) VALUES (?1, ?2, ?3)
                ON CONFLICT DO UPDATE SET checksum = ?2, record = ?3 WHERE record != ?3 OR checksum != ?2
                """,
                .integer(defined.key), .integer(Checksum(writer.bytes).value), .blob(writer.bytes))
        }
    }

    /// For when a part of the transaction was rolled back.
    func forgetSaved() {
        savedKeys = []
    }

    /// The keys of the rows that are not as they were written.
    func damagedKeys() throws -> [Int] {
        var keys: [Int] = []
        try connection.run("SELECT key, checksum, record FROM zone") { row in
            if Checksum(row.buffer(2)).value != row.integer(1) {
                keys.append(row.integer(0))
            }
        }
        return keys
    }
}
