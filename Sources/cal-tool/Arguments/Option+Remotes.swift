// The options of the commands that set a remote up.
extension Option {
    /// What `connect` and `subscribe` both take.
    static let remoteSettings: [Option] = [
        .remoteName, .user, .passwordCommand, .tokenCommand, .certificateFile, .allowHTTP,
    ]

    static let remoteName: Option = Option("name", "NAME", help: "What to call the remote; else its host or folder")
    static let user: Option = Option("user", "NAME", help: "The user to log in as")
    static let passwordCommand: Option = Option(
        "password-command", "CMD", help: "A shell command that prints the password; it runs in each sync")
    static let tokenCommand: Option = Option(
        "token-command", "CMD", help: "A shell command that prints a bearer token; it runs in each sync")
    static let certificateFile: Option = Option(
        "ca-file", "PATH", kind: .path, help: "Trust the certificates in this file, in place of the system's")
    static let allowHTTP: Option = Option("allow-http", help: "Let a login go over plain http to another machine")
}
