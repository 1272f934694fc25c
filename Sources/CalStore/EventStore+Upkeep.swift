import CalEvents
import CalSupport
import Foundation

/// What a check or a repair found in a store.
public struct StoreReport: Hashable, Codable, Sendable {
    /// How many events the store holds. A series with one override is two.
    public var eventCount = 0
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

    /// ``verify()``, off the caller's actor and cancellable.
    public func verifyInBackground() async throws -> StoreReport {
        try await inBackground { try $0.verify() }
    }

    /// ``repair()``, off the caller's actor. A cancelled repair changes nothing.
    @discardableResult
    public func repairInBackground() async throws -> StoreReport {
        try await inBackground { try $0.repair() }
    }

    private var missing: StoreError {
        StoreError(.fileSystem, path: file.path, "there is no store to check; check the path")
    }
}

extension EventStore {
    /// Copies the store, as it is at one moment, into a single file that only its owner can read.
    ///
    /// Others may go on writing meanwhile. The copy is itself a store, with the history of changes. An older store
    /// is replaced in one step, and only by a copy in which ``verify()`` would find no fault.
    ///
    /// - Throws: ``StoreError``, also if there is no store, or `url` is the store itself or a file that is neither a
    ///   store nor empty.
    public func backUp(to url: URL) throws {
        let path = url.path
        do {
            let copied: Void? = try file.read { source in
                try requireFitForBackup(path)
                try FileSystem.replace(path, isPrivate: true) { try fill($0, from: source, shownAs: path) }
            }
            guard copied != nil else {
                throw StoreError(.fileSystem, path: file.path, "there is no store to back up; check the path")
            }
        } catch let error as FileError {
            throw StoreError(error)
        }
    }

    /// ``backUp(to:)``, off the caller's actor. A cancelled backup leaves no file, and an older one as it was.
    public func backUpInBackground(to url: URL) async throws {
        try await inBackground { try $0.backUp(to: url) }
    }

    private func requireFitForBackup(_ path: String) throws {
        func refusal(_ cause: String) -> StoreError {
            StoreError(.fileSystem, path: path, "\(cause); choose another file")
        }

        if isOwnFile(path) {
            throw refusal("this is the store itself")
        }
        if let kind = FileSystem.kind(of: path), kind != .file {
            throw refusal("this is a folder or a device")
        }

        switch try FileSystem.contents(of: path) {
        case .nothing, .database(applicationID: Schema.applicationID):
            return
        case .databaseInUse:
            // SQLite would apply the old file's log to the new one.
            throw refusal("this is a database that is in use or was not closed")
        case .iCalendar:
            throw refusal("this is an iCalendar file and no store, so it was left untouched")
        case .database, .svg, .other:
            throw refusal("this file is no store, so it was left untouched")
        }
    }

    private func fill(_ temporary: OpenFile, from source: Connection, shownAs path: String) throws {
        do {
            try copyPages(from: source, to: temporary.path)

            // Without a write-ahead log, reading the copy needs no files beside it. A pragma would make a log and a
            // journal in order to say so, which an interruption could leave behind.
            let versionsWithoutLog: [UInt8] = [1, 1]
            try temporary.write(versionsWithoutLog, at: DatabaseFile.versionsOffset)

            let copy = try Connection(path: temporary.path, isImmutable: true, patience: file.pool.patience)
            if let fault = try Verification(tables: Tables(copy, zones: zones)).faults().first {
                throw StoreError.damaged(file.path, fault)
            }
        } catch let error as StoreError where error.path == temporary.path {
            // Damage in the copy came from the store. Any other trouble is with the place of the backup.
            guard error.kind == .damaged else { throw StoreError(error.kind, path: path, error.message) }
            throw StoreError(.damaged, path: file.path, error.message, damage: error.damage)
        }
    }

    private func copyPages(from source: Connection, to path: String) throws {
        let copy = try Connection(path: path, patience: file.pool.patience)
        try copy.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        try DatabaseCopy(from: source, to: copy).complete()
    }
}
