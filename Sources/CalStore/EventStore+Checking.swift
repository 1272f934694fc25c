import CalSupport

/// What a check or a repair found in a store.
public struct StoreReport: Hashable, Codable, Sendable {
    /// How many events the store holds. A series with one override is two.
    public var eventCount: Int = 0
    /// What is wrong, each as a sentence. After a repair, what it could not put right.
    public var faults: [String] = []
}

extension EventStore {
    /// Reads all of the store, and compares every row with its checksum and every index with its table.
    ///
    /// - Throws: ``StoreError`` if there is no store, or the file is none. Damage is reported, and not thrown.
    public func verify() throws -> StoreReport {
        var report: StoreReport?
        do {
            report = try file.read { connection in
                let faults = try Verification(tables: Tables(connection, zones: zones)).faults()
                let eventCount = try connection.integer("SELECT total(event_count) FROM calendar")
                return StoreReport(eventCount: eventCount, faults: faults)
            }
        } catch let error as StoreError where error.kind == .damaged {
            report = StoreReport(faults: [error.damage ?? error.message])
        }

        guard exists else { throw missing }
        return report ?? StoreReport()
    }

    /// Makes all that can be derived anew from the text of the events: indexes, readings and counts.
    ///
    /// Text that is itself damaged is kept as it is, and named in the report. The history stays, as far back as it is
    /// whole. A repair that fails changes nothing.
    @discardableResult
    public func repair() throws -> StoreReport {
        guard exists else { throw missing }

        let losses: [String]
        do {
            losses = try file.repair()
        } catch let error as StoreError {
            guard let damage = error.damage else { throw error }
            throw StoreError(
                .damaged, path: file.path,
                "the store is damaged beyond repair (\(damage)); restore a backup, or move it aside and import again")
        }
        WriteTracker.noteChange(to: file.path)

        var report = try verify()
        report.faults = losses + report.faults
        return report
    }

    private var missing: StoreError {
        StoreError(.fileSystem, path: file.path, "there is no store to check; check the path")
    }
}
