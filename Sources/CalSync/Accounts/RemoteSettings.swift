import CalStore
import CalSupport
import Foundation

/// How to reach a remote. A store keeps it as JSON, so a new field has to be optional.
struct RemoteSettings: Codable, Hashable, Sendable {
    var user: String?
    var passwordCommand: String?
    var tokenCommand: String?
    var certificateFile: String?
    var allowsHTTP: Bool
    /// Noted to spare each sync a challenge.
    var usesDigest: Bool = false
    /// Whether a calendar that is new on the other side comes with the next sync.
    var takesNewCalendars: Bool = true
    /// Where a CalDAV account has its calendars.
    var places: CalDAVPlaces?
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

        guard passwordCommand == nil || tokenCommand == nil else {
            throw SyncError(.invalidSetting, "a login has a password or a token; give only one of the two commands")
        }
        guard passwordCommand == nil || user != nil else {
            throw SyncError(.invalidSetting, "a password needs a user; give --user")
        }
        if let certificateFile, FileSystem.kind(of: certificateFile) != .file {
            throw SyncError(.certificate, "there is no file \(certificateFile); check the path after --ca-file")
        }
    }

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
    static let damagedSettings: SyncError = SyncError(
        .invalidSetting, "its settings are damaged, or from a later version; remove the remote, and connect again")
}
