import CalSupport
import Foundation

/// An OAuth 2 client that the user has registered, as Google's console describes it in a JSON file.
public struct OAuthClient: Hashable, Codable, Sendable, CustomReflectable {
    private enum CodingKeys: String, CodingKey {
        case id = "client_id"
        case secret = "client_secret"
        case authorizationURL = "auth_uri"
        case tokenURL = "token_uri"
    }

    /// The scope that Google's CalDAV server asks for.
    public static let googleScope = "https://www.googleapis.com/auth/calendar"

    let id: String
    let secret: String?
    let authorizationURL: URL
    let tokenURL: URL

    /// Reads a client file: an object with `client_id`, `auth_uri`, `token_uri` and perhaps `client_secret`, under the
    /// key `installed` or `web`, or by itself.
    public init(contentsOf url: URL) throws(SyncError) {
        let data: Data
        do {
            data = Data(try FileSystem.read(url.path, limit: 1 << 20))
        } catch {
            throw SyncError(.invalidSetting, "\(error); check the path of the client file")
        }

        let decoder = JSONDecoder()
        let wrapped = try? decoder.decode([String: OAuthClient].self, from: data)
        guard let client = wrapped?["installed"] ?? wrapped?["web"] ?? (try? decoder.decode(Self.self, from: data))
        else {
            throw SyncError(
                .invalidSetting,
                "\(url.path) is no JSON with a client_id, an auth_uri and a token_uri; download the file of a desktop client"
            )
        }
        guard
            [client.authorizationURL, client.tokenURL].allSatisfy({ $0.isWebAddress && ($0.isHTTPS || $0.isLoopback) })
        else {
            throw SyncError(
                .invalidSetting, "\(url.path) names an address without https, where tokens could be read; correct it")
        }
        self = client
    }

    /// Shows nothing, so that no log gets the secret.
    public var customMirror: Mirror { Mirror(self, children: [:]) }
}

extension [String: String] {
    /// As a query, or the body of a form.
    var formEncoded: String {
        let unreserved = CharacterSet(
            charactersIn: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~")
        return map { "\($0)=\($1.addingPercentEncoding(withAllowedCharacters: unreserved) ?? "")" }.sorted().joined(
            separator: "&")
    }
}
