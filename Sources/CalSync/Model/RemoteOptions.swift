/// What a new remote is called, and how to log in to it. All of it is stored; a password never is.
public struct RemoteOptions: Hashable, Sendable {
    /// The remote's name. The default is its host, or its folder.
    public var name: String?
    /// The user to log in as.
    public var user: String?
    /// A shell command whose first line is the password. It is run in each sync.
    public var passwordCommand: String?
    /// A shell command whose first line is a bearer token. It is run in each sync.
    public var tokenCommand: String?
    /// A file with the certificates of the authorities to trust, in place of the system's.
    public var certificateFile: String?
    /// Whether a login may go over plain `http` to another machine.
    public var allowsHTTP: Bool

    /// Options, of which none is needed.
    public init(
        name: String? = nil, user: String? = nil, passwordCommand: String? = nil, tokenCommand: String? = nil,
        certificateFile: String? = nil, allowsHTTP: Bool = false
    ) {
        self.name = name
        self.user = user
        self.passwordCommand = passwordCommand
        self.tokenCommand = tokenCommand
        self.certificateFile = certificateFile
        self.allowsHTTP = allowsHTTP
    }
}
