import CalStore
import CalSupport
import CalSyntax
import Foundation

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
    /// The client to log in with in the browser, by OAuth 2. It is kept with the tokens, and not in the store.
    public var oauthClient: OAuthClient?
    /// What that login asks for.
    public var oauthScope = OAuthClient.googleScope
    /// A file with the certificates of the authorities to trust, in place of the system's.
    public var certificateFile: String?
    /// Whether a login may go over plain `http` to another machine.
    public var allowsHTTP: Bool
    /// iconv's name for the encoding of a feed, whatever its server says, or of a folder's files.
    public var encoding: String?

    /// Options, of which none is needed.
    public init(
        name: String? = nil, user: String? = nil, passwordCommand: String? = nil, tokenCommand: String? = nil,
        certificateFile: String? = nil, allowsHTTP: Bool = false, encoding: String? = nil
    ) {
        self.name = name
        self.user = user
        self.passwordCommand = passwordCommand
        self.tokenCommand = tokenCommand
        self.certificateFile = certificateFile
        self.allowsHTTP = allowsHTTP
        self.encoding = encoding
    }
}

/// How to reach a remote. A store keeps it as JSON, so a new field has to be optional.
struct RemoteSettings: Codable, Hashable, Sendable {
    var user: String?
    var passwordCommand: String?
    var tokenCommand: String?
    /// Names the file with the tokens of an OAuth login.
    var tokenFile: UUID?
    var certificateFile: String?
    var allowsHTTP: Bool
    var encoding: String?
    /// A login that was made with Digest is never repeated as Basic.
    var usesDigest = false
    /// Whether a calendar that is new on the other side comes with the next sync.
    var takesNewCalendars = true
    /// Where a CalDAV account has its calendars.
    var places: CalDAVPlaces?
    /// Whether its server has been asked if it schedules, and what it said if it does.
    var knowsScheduling: Bool?
    var scheduling: Scheduling?
    /// Whether a folder holds vdirs, and is none itself.
    var holdsVdirs: Bool?
    /// The name that was chosen for a feed's calendar.
    var calendarName: String?

    init(_ options: RemoteOptions, userInAddress: String? = nil) throws(SyncError) {
        user = options.user ?? userInAddress
        passwordCommand = options.passwordCommand
        tokenCommand = options.tokenCommand
        certificateFile = options.certificateFile.map(FileSystem.canonical)
        allowsHTTP = options.allowsHTTP
        encoding = options.encoding

        tokenFile = options.oauthClient.map { _ in UUID() }

        guard tokenFile == nil || (passwordCommand ?? tokenCommand) == nil else {
            throw SyncError(.invalidSetting, "a login is by OAuth or by a command; give only one of the two")
        }
        guard passwordCommand == nil || tokenCommand == nil else {
            throw SyncError(.invalidSetting, "a login has a password or a token; give only one of the two commands")
        }
        guard passwordCommand == nil || user != nil else {
            throw SyncError(.invalidSetting, "a password needs a user", remedy: .giveUser)
        }
        if let certificateFile, FileSystem.kind(of: certificateFile) != .file {
            throw SyncError(.certificate, "there is no file \(certificateFile)", remedy: .checkCertificatePath)
        }
        if let encoding, (try? TextEncoding(named: encoding)) == nil {
            throw SyncError(.invalidSetting, "there is no encoding called \(encoding.quoted); `iconv -l` lists them")
        }
    }

    /// These settings with what `options` name. A new way to log in takes the place of the old one.
    func changed(by options: RemoteOptions, userInAddress: String?) throws(SyncError) -> RemoteSettings {
        var merged = options
        merged.user = options.user ?? userInAddress ?? user
        merged.certificateFile = options.certificateFile ?? certificateFile
        merged.encoding = options.encoding ?? encoding
        merged.allowsHTTP = options.allowsHTTP || allowsHTTP

        let keepsLogin = (options.passwordCommand ?? options.tokenCommand) == nil && options.oauthClient == nil
        if keepsLogin {
            (merged.passwordCommand, merged.tokenCommand) = (passwordCommand, tokenCommand)
        }
        // An empty command goes back to asking for the password.
        (merged.passwordCommand, merged.tokenCommand) = (
            merged.passwordCommand?.nonEmpty, merged.tokenCommand?.nonEmpty
        )

        var settings = try RemoteSettings(merged)
        settings.tokenFile = keepsLogin ? tokenFile : settings.tokenFile
        (settings.usesDigest, settings.takesNewCalendars, settings.calendarName) = (
            usesDigest, takesNewCalendars, calendarName
        )
        return settings
    }

    /// Whether each sync has to ask for the password.
    var needsPassword: Bool { user != nil && (passwordCommand ?? tokenCommand) == nil && tokenFile == nil }

    init(of remote: RemoteRecord) throws(SyncError) {
        guard let settings = try? JSONDecoder().decode(RemoteSettings.self, from: Data(remote.settings.utf8)) else {
            throw .damagedSettings
        }
        self = settings
    }

    var json: String {
        get throws {
            let encoder = JSONEncoder()
            encoder.outputFormatting = .sortedKeys
            return String(utf8: try encoder.encode(self))
        }
    }
}

extension SyncError {
    static let damagedSettings = SyncError(
        .invalidSetting, "its settings are damaged, or from a later version; remove the remote, and connect again")
}

extension String {
    fileprivate var nonEmpty: String? { isEmpty ? nil : self }
}
