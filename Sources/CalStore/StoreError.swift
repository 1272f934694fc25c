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

    /// `path: message`.
    public var description: String { "\(path): \(message)" }

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    /// What is damaged, without the remedy.
    private(set) var damage: String?

    init(_ kind: Kind, path: String, _ message: String) {
        self.kind = kind
        self.path = path
        self.message = message
    }

    init(_ error: FileError) {
        self.init(.fileSystem, path: error.path, error.reason)
    }

    static func damaged(_ path: String, _ damage: String) -> StoreError {
        let remedy = "try `cal-tool check --repair`, or restore a backup"
        var error = StoreError(.damaged, path: path, "the store is damaged (\(damage)); \(remedy)")
        error.damage = damage
        return error
    }

    static func notAStore(_ path: String) -> StoreError {
        let remedy = "check the path, or restore a backup if it was one"
        return StoreError(.notAStore, path: path, "this is not a calendar store, and was left untouched; \(remedy)")
    }

    static func readOnly(_ path: String) -> StoreError {
        StoreError(
            .readOnly, path: path, "the store or its folder is read-only, so nothing was changed; check the permissions"
        )
    }
}
