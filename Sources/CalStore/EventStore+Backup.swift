import CalSupport
import Foundation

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
        case .database, .other:
            throw refusal("this file is no store, so it was left untouched")
        }
    }

    private func fill(_ temporary: OpenFile, from source: Connection, shownAs path: String) throws {
        do {
            try copyPages(from: source, to: temporary.path)

            // Without a write-ahead log, reading the copy needs no files beside it. A pragma would make a log and a
            // journal in order to say so, which an interruption could leave behind.
            try temporary.write([1, 1], at: DatabaseFile.versionsOffset)

            let copy = try Connection(path: temporary.path, isImmutable: true, patience: file.pool.patience)
            if let fault = try Verification(tables: Tables(copy, zones: zones)).faults().first {
                throw StoreError.damaged(file.path, fault)
            }
        } catch let error as StoreError where error.path == temporary.path {
            // Damage in the copy came from the store. Any other trouble is with the place of the backup.
            guard error.kind == .damaged else { throw StoreError(error.kind, path: path, error.message) }
            throw StoreError(.damaged, path: file.path, error.message)
        }
    }

    private func copyPages(from source: Connection, to path: String) throws {
        let copy = try Connection(path: path, patience: file.pool.patience)
        try copy.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        try Transfer(from: source, to: copy).complete()
    }
}
