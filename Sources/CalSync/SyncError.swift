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

    /// What the user can do, where the words for that depend on the program: on its options, fields or commands.
    public enum Remedy: Hashable, Sendable {
        /// Give a user or a token.
        case giveLogin
        /// Give the user that the password is for.
        case giveUser
        /// Give a password, by a command or through ``Synchronizer/password``.
        case givePassword
        /// Log in with a token in place of a password.
        case giveToken
        /// Check the user's name.
        case checkUser
        /// Check the user's name, or give the address of one calendar.
        case checkUserOrAddress
        /// Check what the token command prints.
        case checkTokenCommand
        /// Get a new token.
        case renewToken
        /// Repeat the login in the browser, by ``Synchronizer/logIn(to:)``.
        case logInAgain
        /// Give the remote its ``RemoteOptions/oauthClient`` again.
        case giveOAuthClient
        /// Take the password out of the address, and give it as a login.
        case removePasswordFromAddress
        /// Use `https`, or set ``RemoteOptions/allowsHTTP``.
        case allowHTTP
        /// Check the address, or trust a private authority by ``RemoteOptions/certificateFile``.
        case trustAuthority
        /// Check the path of the certificate file.
        case checkCertificatePath
        /// Give the certificates as a PEM file.
        case givePEMFile
        /// Try again later, or raise ``Synchronizer/timeout``.
        case raiseTimeout
        /// Name the feed's encoding in ``RemoteOptions/encoding``.
        case nameEncoding
        /// Give the remote another name.
        case chooseName
        /// Sync the remote that exists already, or remove it.
        case useExistingRemote
        /// Connect or subscribe first.
        case addRemote
        /// Check the folder's path. A file is imported, not connected.
        case checkFolderPath
        /// Mount the folder's disk, or accept its loss by ``SyncOptions/allowsEmpty``.
        case mountFolder
        /// Accept the loss by ``SyncOptions/allowsEmpty``.
        case allowEmpty
        /// Set ``SyncOptions/notifies``.
        case notify
        /// Undo the change, or ask for the right to write.
        case undoChange
        /// Look the conflict up in ``Remote/conflicts``.
        case listConflicts
    }

    /// What kind of failure it is.
    public let kind: Kind
    /// The name of the remote, if the failure has to do with one.
    public internal(set) var remote: String?
    /// The cause. If there is no ``remedy``, it ends with what to do.
    public private(set) var message: String
    /// What to do, for the program to put into its own words.
    public let remedy: Remedy?

    /// An error, such as an app's own transport may throw.
    public init(_ kind: Kind, _ message: String, remedy: Remedy? = nil) {
        self.kind = kind
        self.message = message
        self.remedy = remedy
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

    func prefixed(with context: String) -> SyncError {
        var error = self
        error.message = "\(context): \(message)"
        return error
    }
}
