import CalSync
import Foundation

// The options of the commands that set a remote up.
extension Option {
    /// What `connect` and `subscribe` both take.
    static let remoteSettings: [Option] = [.remoteName] + login
    static let login: [Option] = [
        .user, .passwordCommand, .tokenCommand, .oauthClient, .oauthScope, .certificateFile, .allowHTTP,
    ]

    static let remoteName = Option("name", "NAME", help: "What to call the remote; else its host or folder")
    static let user = Option("user", "NAME", help: "The user to log in as")
    static let passwordCommand = Option(
        "password-command", "CMD", help: "A shell command that prints the password; it runs in each sync")
    static let tokenCommand = Option(
        "token-command", "CMD", help: "A shell command that prints a bearer token; it runs in each sync")
    static let oauthClient = Option(
        "oauth-client", "FILE", kind: .path, help: "Log in in the browser, with this OAuth client's JSON file")
    static let oauthScope = Option("oauth-scope", "SCOPE", help: "What that login asks for; else Google's calendars")
    static let certificateFile = Option(
        "ca-file", "PATH", kind: .path, help: "Trust the certificates in this file, in place of the system's")
    static let allowHTTP = Option("allow-http", help: "Let a login go over plain http to another machine")
    static let only = Option("only", "NAME", help: "Sync just this calendar of the account; repeatable")
}

extension Command {
    static let connect = Command(
        name: "connect",
        summary: "Keep a CalDAV account or a vdir folder in step with the store",
        operands: Operands("ADDRESS|URL|FOLDER", count: 1...1, kind: .path, areSecret: true),
        options: Option.remoteSettings + [.only],
        details: """
            Give your mail address, the server's host, your principal's URL, one calendar's
            URL, a vdir or a folder of vdirs. The calendars are synced at once, and then by
            `cal-tool sync`. A local copy of one of them is taken over, and not doubled.
            The password comes from --password-command, $CAL_TOOL_PASSWORD or a prompt, and
            is never stored. A folder remembers --encoding.
            """,
        example: "connect cloud.example.org --user me --password-command 'pass cloud'",
        run: connectRemote
    )
}

private func connectRemote(_ context: Context) throws {
    guard !context.arguments.has(.calendar) else {
        throw Failure.usage("connect has no use for --calendar; choose the account's calendars with --only NAME")
    }

    let address = context.arguments.operands[0]
    let only = context.arguments.values(of: .only)
    let options = try context.remoteOptions()

    let report = try context.synchronize { try await $0.connect(to: address, only: only, options: options) }
    try context.show(report, ifEmpty: "Connected, but found no calendar; `cal-tool calendars create` makes one.")
}

extension Command {
    static let subscribe = Command(
        name: "subscribe",
        summary: "Mirror a feed on the web in a read-only calendar",
        operands: Operands("URL", count: 1...1, areSecret: true),
        options: Option.remoteSettings,
        details: """
            The URL starts with https, http or webcal. The calendar has the feed's own name,
            unless --calendar gives another. `cal-tool sync` brings it up to date. Since a
            feed's URL is often its password, only its host is ever shown. --encoding
            overrides the charset that its server names, and is remembered.
            """,
        example: "subscribe webcal://example.org/holidays.ics --calendar Holidays",
        run: subscribeToFeed
    )
}

private func subscribeToFeed(_ context: Context) throws {
    let address = context.arguments.operands[0]
    let calendar = try context.targetCalendar()
    let options = try context.remoteOptions()

    let report = try context.synchronize { try await $0.subscribe(to: address, calendar: calendar, options: options) }
    try context.show(report, ifEmpty: "Subscribed.")
}

extension Context {
    /// What the options of `connect`, `subscribe` and `remotes edit` ask for.
    func remoteOptions() throws -> RemoteOptions {
        // Other programs take `--user NAME:PASSWORD`, and the user is stored and shown.
        if let user = arguments[.user], user.contains(":") {
            throw Failure.secretAsArgument
        }

        guard arguments.has(.oauthClient) || !arguments.has(.oauthScope) else {
            throw Failure.usage("--oauth-scope goes with --oauth-client FILE")
        }

        var options = RemoteOptions(
            name: arguments[.remoteName],
            user: arguments[.user],
            passwordCommand: arguments[.passwordCommand],
            tokenCommand: arguments[.tokenCommand],
            certificateFile: arguments[.certificateFile],
            allowsHTTP: arguments.has(.allowHTTP),
            encoding: arguments[.encoding]
        )
        options.oauthClient = try arguments[.oauthClient].map { try OAuthClient(contentsOf: URL(filePath: $0)) }
        options.oauthScope = arguments[.oauthScope] ?? options.oauthScope
        return options
    }
}
