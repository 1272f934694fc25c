import CalDates
import CalSupport
import Foundation
import Synchronization

/// Runs transactions on a store, and brings it up to date first if an older version wrote it.
final class StoreFile: Sendable {
    /// An up-to-date copy of a store that cannot be written, and what its files were like when the copy was made.
    private struct UpgradedCopy: Sendable {
        let connection: Connection
        let fileState: [Double]
    }

    /// Free pages are given back to the file system from this many on. Fewer are soon used again.
    private static let maxFreePages = 64

    let pool: ConnectionPool
    let monitor: StoreMonitor
    private let rebuild: Rebuild
    private let upgradedCopy = Mutex<UpgradedCopy?>(nil)

    init(path: String, patience: Duration, zones: ZoneDatabase) {
        pool = ConnectionPool(path: path, patience: patience)
        monitor = StoreMonitor(path: path)
        rebuild = Rebuild(zones: zones)
    }

    var path: String { pool.path }

    /// Runs `body` on one unchanging state of the store. Gives `nil` if there is no store, and never creates one.
    func read<Result>(_ body: (Connection) throws -> Result) throws -> Result? {
        while true {
            switch try pool.reading({ try attempt(on: $0, writing: false, body) }) {
            case .done(let result):
                return result
            case nil, .notCurrent(.empty):
                return nil
            case .notCurrent:
                if try !upgradeIfWritable() {
                    return try readUpgradedCopy(body)
                }
            }
        }
    }

    /// Runs `body` as one transaction that is on disk when this returns. Creates the store if there is none.
    func write<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        try Cancellation.check()

        let done = try pool.writing { connection in
            while true {
                let outcome = try attempt(on: connection, writing: true) { connection in
                    let countBefore = connection.totalChangedRowCount
                    let result = try body(connection)
                    try giveSpaceBack(connection)
                    try Cancellation.commit()
                    return (result: result, hasWritten: connection.totalChangedRowCount != countBefore)
                }
                if case .done(let done) = outcome {
                    return done
                }
                try upgrade(connection)
            }
        }

        if done.hasWritten {
            announceWrite()
        }
        return done.result
    }

    /// Makes the store anew from its text. Returns what was damaged and could not be made again.
    func repair() throws -> [String] {
        let losses = try pool.writing { connection in
            try rebuild.replaceContents(of: connection, keepingDamage: true) { $0 != .empty }
        }
        announceWrite()
        return losses
    }

    /// SQLite's last write to a file comes before others can read the commit, so a watcher needs a later event.
    private func announceWrite() {
        FileSystem.touch(path)
        monitor.wakeObservers()
    }

    private enum Outcome<Result> {
        case done(Result)
        case notCurrent(Schema.Status)
    }

    /// The status is asked inside the transaction, where no other version of this program can change it.
    private func attempt<Result>(on connection: Connection, writing: Bool, _ body: (Connection) throws -> Result)
        throws -> Outcome<Result>
    {
        try connection.transaction(writing: writing) {
            let status = try Schema.status(of: connection)
            if status == .empty, writing {
                try Schema.createTables(connection)
            } else if status != .current {
                return .notCurrent(status)
            }
            return .done(try body(connection))
        }
    }

    private func upgrade(_ connection: Connection) throws {
        try rebuild.replaceContents(of: connection, keepingDamage: false) { $0.needsUpgrade }
    }

    private func upgradeIfWritable() throws -> Bool {
        guard upgradedCopy.withLock({ $0 == nil }) else { return false }
        do {
            try pool.writing(upgrade)
            return true
        } catch let error as StoreError where [.readOnly, .diskFull, .busy].contains(error.kind) {
            return false
        }
    }

    private func readUpgradedCopy<Result>(_ body: (Connection) throws -> Result) throws -> Result? {
        let fileState = self.fileState
        var copy = upgradedCopy.withLock { $0.take() }
        if copy?.fileState != fileState {
            copy = try pool.reading { UpgradedCopy(connection: try rebuild.privateCopy(of: $0), fileState: fileState) }
        }

        guard let copy else { return nil }
        defer { upgradedCopy.withLock { $0 = copy } }
        return try copy.connection.transaction(writing: false) { try body(copy.connection) }
    }

    /// The sizes and times of the store and its log, which tell whether anyone has written to them.
    private var fileState: [Double] {
        let real = FileSystem.canonical(path)
        return [real, real + "-wal"].flatMap { file -> [Double] in
            guard let attributes = try? FileManager.default.attributesOfItem(atPath: file),
                let size = attributes[.size] as? Int, size > 0, let time = attributes[.modificationDate] as? Date
            else { return [] }
            return [Double(size), time.timeIntervalSince1970]
        }
    }

    private func giveSpaceBack(_ connection: Connection) throws {
        if try connection.integer("PRAGMA freelist_count") >= Self.maxFreePages {
            try connection.execute("PRAGMA incremental_vacuum")
        }
    }
}
