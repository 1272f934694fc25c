import CalSupport
import Foundation

/// A remote's tokens. They lie in a file for the owner only, outside the store and so outside its backups.
actor OAuthTokens {
    /// What the file holds.
    private struct Grant: Codable {
        let client: OAuthClient
        let scope: String
        var accessToken = ""
        var refreshToken: String?
        var expiry: Date?
    }

    /// A token endpoint's answer (RFC 6749, sections 5.1 and 5.2).
    private struct Answer: Decodable {
        let accessToken: String?
        let refreshToken: String?
        let expiresIn: Double?
        let error: String?
    }

    /// A token is renewed this long before it expires.
    private static let margin: TimeInterval = 60
    private static let expired = SyncError(.login, "the login has expired or was withdrawn", remedy: .logInAgain)

    private let path: String
    private let synchronizer: Synchronizer
    private let certificateFile: String?
    private var grant: Grant
    /// Requests that are refused at the same time share one renewal.
    private var renewal: Task<Void, any Error>?

    /// With no tokens yet, and no file.
    init(
        _ client: OAuthClient, scope: String, file path: String, certificateFile: String?, _ synchronizer: Synchronizer
    ) {
        (self.path, self.certificateFile, self.synchronizer) = (path, certificateFile, synchronizer)
        grant = Grant(client: client, scope: scope)
    }

    init(file path: String, certificateFile: String?, _ synchronizer: Synchronizer) throws(SyncError) {
        guard let grant = Self.grant(in: path) else {
            throw SyncError(
                .login, "its tokens are missing, since no copy of a store has them", remedy: .giveOAuthClient)
        }
        (self.path, self.certificateFile, self.synchronizer, self.grant) = (path, certificateFile, synchronizer, grant)
    }

    /// Has the user log in. Earlier tokens stay unless that succeeds.
    func logIn() async throws {
        guard let show = synchronizer.showLoginPage else {
            throw SyncError(.login, "there is no way to show the login page; set Synchronizer.showLoginPage")
        }
        try await requestTokens(OAuthLogin(client: grant.client, scope: grant.scope).run(showing: show))
    }

    /// A token to send. It is renewed first if it has expired, or is the one that a server has just `refused`.
    func accessToken(replacing refused: String? = nil) async throws -> String {
        func isStale() -> Bool {
            grant.accessToken == refused || grant.expiry.map { $0 < synchronizer.store.clock() + Self.margin } == true
        }

        if renewal == nil, isStale() {
            // Another program may have renewed it, and a refresh token may be good for one use only.
            grant = Self.grant(in: path) ?? grant
        }
        if renewal == nil, isStale() {
            guard let token = grant.refreshToken else { throw Self.expired }
            renewal = Task {
                defer { renewal = nil }
                try await requestTokens(["grant_type": "refresh_token", "refresh_token": token])
            }
        }
        try await renewal?.value
        return grant.accessToken
    }

    private static func grant(in path: String) -> Grant? {
        try? JSONDecoder().decode(Grant.self, from: Data(FileSystem.read(path, limit: 1 << 20)))
    }

    /// It follows no redirect, since the form holds secrets.
    private func requestTokens(_ form: [String: String]) async throws {
        var form = form
        (form["client_id"], form["client_secret"]) = (grant.client.id, grant.client.secret)
        let host = grant.client.tokenURL.hostName
        let response = try await synchronizer.transport.sendWithPlainErrors(
            HTTPRequest(
                method: "POST", url: grant.client.tokenURL,
                headers: [
                    "Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json",
                    "User-Agent": "CalKit",
                ],
                body: Array(form.formEncoded.utf8), timeout: synchronizer.timeout, sizeLimit: 1 << 20,
                certificateFile: certificateFile))

        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        let answer = try? decoder.decode(Answer.self, from: Data(response.body))
        guard let answer, let token = answer.accessToken else {
            switch answer?.error {
            case "invalid_grant" where form["refresh_token"] != nil: throw Self.expired
            case let error?:
                throw SyncError(.login, "\(host) gives no token, and says \(error.quoted); check the client file")
            case nil: throw SyncError(.unreachable, "\(host) gives no token (HTTP \(response.status)); try again later")
            }
        }

        grant.accessToken = token
        grant.refreshToken = answer.refreshToken ?? grant.refreshToken
        grant.expiry = answer.expiresIn.map { synchronizer.store.clock() + $0 }
        do {
            try FileSystem.createFolder(FileSystem.folder(containing: path))
            try FileSystem.replace(path, isPrivate: true) { [grant] in try $0.write(Array(JSONEncoder().encode(grant)))
            }
        } catch let error as FileError {
            throw SyncError(.invalidSetting, "the tokens cannot be saved: \(error)")
        }
    }
}
