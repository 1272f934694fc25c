import CalSupport
import Foundation

/// The address of a server or a feed, as a user types it. No error quotes it, for it may hold a secret.
struct Address: Sendable {
    let url: URL
    /// The name that stood before an `@`.
    let user: String?

    /// Without the port.
    var host: String { url.hostName }

    init(_ typed: String) throws(SyncError) {
        let text = typed.trimmingCharacters(in: .whitespacesAndNewlines)
        var (server, rest) = text.splitAfterServer
        if server.isEmpty {
            (server, rest) = "https://\(text)".splitAfterServer
        }

        let scheme = try Self.scheme(for: String(utf8: server.utf8.prefix { $0 != ":" }))
        var authority = Array(server.utf8.drop { $0 != "/" }.dropFirst(2))[...]

        if let at = authority.lastIndex(of: UInt8(ascii: "@")) {
            guard !authority[..<at].contains(UInt8(ascii: ":")) else { throw Self.passwordInside }
            let name = String(utf8: String(utf8: authority[..<at]).unescapedBytes)
            user = name.isEmpty ? nil : name
            authority = authority[(at + 1)...]
        } else {
            user = nil
        }

        let path = String(utf8: rest.utf8.prefix { $0 != "#" }).escapedForURL(keeping: "?")
        guard !text.containsByte(where: { $0 < .space }),
            let url = URL(string: "\(scheme)://\(String(utf8: authority))\(path)"), url.isWebAddress
        else {
            throw SyncError(.invalidSetting, "the address has no valid host; write it like https://cloud.example.org")
        }
        self.url = url
    }

    private static var passwordInside: SyncError {
        SyncError(
            .invalidSetting,
            "the address holds a password, which is never stored; take it out, and give --user and --password-command")
    }

    private static func scheme(for typed: String) throws(SyncError) -> String {
        switch typed.asciiLowercased {
        case "http": return "http"
        case "https", "webcal", "webcals": return "https"
        default: throw SyncError(.invalidSetting, "the address must start with https://, http:// or webcal://")
        }
    }
}
