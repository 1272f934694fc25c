/// A login that needs a password, and has no command to get it from.
public struct PasswordRequest: Hashable, Sendable {
    /// The name of the remote.
    public let remote: String
    /// Who is to log in.
    public let user: String
    /// The host that was named for the remote.
    public let host: String
}
