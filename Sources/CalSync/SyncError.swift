import Foundation

/// A remote that cannot be reached, set up or understood. Its text never holds a secret.
public struct SyncError: Error, Hashable, Sendable, CustomStringConvertible, LocalizedError {
    /// The kinds of failure. Later versions may add more.
    public struct Kind: Hashable, Sendable {
        /// The address or an option cannot be used.
        public static let invalidSetting: Kind = Kind(name: "invalidSetting")
        /// The password or token is missing or wrong, or may not be sent.
        public static let login: Kind = Kind(name: "login")
        /// The server's certificate cannot be verified.
        public static let certificate: Kind = Kind(name: "certificate")
        /// The server or folder cannot be reached, falls silent, or stays busy.
        public static let unreachable: Kind = Kind(name: "unreachable")
        /// The answer is cut off, too large, or not what a calendar server would say.
        public static let badAnswer: Kind = Kind(name: "badAnswer")
        /// The other side has said no.
        public static let refused: Kind = Kind(name: "refused")
        /// A calendar has turned up empty or gone; see ``SyncOptions/allowsEmpty``.
        public static let emptied: Kind = Kind(name: "emptied")
        /// No remote, calendar or conflict has that name.
        public static let notFound: Kind = Kind(name: "notFound")
        /// A system library that sync needs is not installed.
        public static let missingLibrary: Kind = Kind(name: "missingLibrary")

        let name: String
    }

    /// What kind of failure it is.
    public let kind: Kind
    /// The name of the remote, if the failure has to do with one.
    public internal(set) var remote: String?
    /// The cause and the remedy.
    public let message: String

    /// An error, such as an app's own transport may throw.
    public init(_ kind: Kind, _ message: String) {
        self.kind = kind
        self.message = message
    }

    /// `remote: message`.
    public var description: String {
        guard let remote else { return message }
        return "\(remote): \(message)"
    }

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    func of(remote: String) -> SyncError {
        var error = self
        error.remote = remote
        return error
    }
}
