import CSQLite
import CalSupport
import Foundation

/// A store that cannot be read or changed. A change that fails leaves the store as it was.
public struct StoreError: Error, Hashable, Sendable, CustomStringConvertible, LocalizedError {
    /// The kinds of failure.
    public enum Kind: Hashable, Sendable {
        case notAStore, newerFormat, damaged, busy, readOnly, diskFull, fileSystem
        case noSuchCalendar, invalidCalendarName, nothingToUndo
    }

    /// What kind of failure it is.
    public let kind: Kind
    /// The path of the store.
    public let path: String
    /// The cause and the remedy.
    public let message: String

    /// What is damaged, if ``EventStore/repair()`` may put it right.
    public let damage: String?

    /// `path: message`.
    public var description: String { "\(path): \(message)" }

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    init(_ kind: Kind, path: String, _ message: String, damage: String? = nil) {
        self.kind = kind
        self.path = path
        self.message = message
        self.damage = damage
    }

    init(_ error: FileError) {
        self.init(.fileSystem, path: error.path, error.reason)
    }

    static func damaged(_ path: String, _ damage: String) -> StoreError {
        let message = "the store is damaged (\(damage)); repair it, or restore a backup"
        return StoreError(.damaged, path: path, message, damage: damage)
    }

    static func notAStore(_ path: String) -> StoreError {
        let remedy = "check the path, or restore a backup if it was one"
        return StoreError(.notAStore, path: path, "this is not a calendar store, and was left untouched; \(remedy)")
    }

    static func nestedWrite(_ path: String) -> StoreError {
        StoreError(
            .busy, path: path,
            "a change cannot start inside another, which it would wait for; make it afterwards, or make both "
                + "through the batch that `batch` hands you")
    }

    static func readOnly(_ path: String) -> StoreError {
        StoreError(
            .readOnly, path: path, "the store or its folder is read-only, so nothing was changed; check the permissions"
        )
    }
}

extension StoreError {
    /// What a result code of SQLite means to the owner of a store.
    init(sqliteCode code: Int32, detail: String, path: String, patience: Duration) {
        // A backup reports extended codes, whose low byte is the kind.
        switch code & 0xFF {
        case SQLITE_NOTADB:
            self = .notAStore(path)
        case SQLITE_READONLY, SQLITE_PERM:
            self = .readOnly(path)
        case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL:
            let waited = Int(patience.components.seconds).counted("second")
            self.init(
                .busy, path: path,
                "another program kept the store busy for \(waited), so nothing was changed; try again"
            )
        case SQLITE_INTERRUPT:
            // It must not pass for damage on its way to becoming a `CancellationError`.
            self.init(.busy, path: path, "the work was cancelled, so nothing was changed")
        case SQLITE_FULL:
            self = .diskFull(path, "the disk is full")
        case SQLITE_IOERR:
            self = .diskFull(path, "the disk is full or failing (\(detail))")
        case SQLITE_CANTOPEN, SQLITE_NOMEM, SQLITE_TOOBIG:
            self.init(.fileSystem, path: path, "cannot use the store (\(detail)); check the path and its permissions")
        default:
            self = .damaged(path, detail)
        }
    }

    private static func diskFull(_ path: String, _ cause: String) -> StoreError {
        StoreError(.diskFull, path: path, "\(cause), so nothing was changed; free some space, and try again")
    }
}
