import Foundation
import Synchronization
import TestSupport
import Testing

@testable import CalSync

/// A token endpoint, in front of a calendar server that takes its latest token.
private final class Provider: HTTPTransport {
    let server = MemoryServer()
    let state = Mutex((issued: 0, isValid: true, isWithdrawn: false, isDisabled: false))

    func send(_ request: HTTPRequest) -> HTTPResponse {
        state.withLock { state in
            guard request.url.host == "login.example" else {
                guard state.isValid, request.headers["Authorization"] == "Bearer access-\(state.issued)" else {
                    return HTTPResponse(status: 401)
                }
                return state.isDisabled
                    ? HTTPResponse(status: 403, body: Array("<code>accessNotConfigured</code>".utf8))
                    : server.send(request)
            }

            let form = String(decoding: request.body, as: UTF8.self)
            guard
                form.contains("code=4%2Fa%20b")
                    || (!state.isWithdrawn && form.contains("refresh_token=refresh-\(state.issued)"))
            else {
                return HTTPResponse(status: 400, body: Array(#"{"error": "invalid_grant"}"#.utf8))
            }
            (state.issued, state.isValid) = (state.issued + 1, true)
            let answer = #"{"access_token": "access-\#(state.issued)", "refresh_token": "refresh-\#(state.issued)"}"#
            return HTTPResponse(status: 200, body: Array(answer.utf8))
        }
    }
}

struct OAuthTests {
    private let provider = Provider()
    private let device: Device

    init() throws {
        device = try Device(provider)
    }

    private var tokenFiles: [String] {
        (try? FileManager.default.contentsOfDirectory(atPath: device.folder["store.db-tokens"].path)) ?? []
    }

    private func client(_ text: String) throws -> OAuthClient {
        try OAuthClient(contentsOf: device.folder.write(text, to: "client.json"))
    }

    private static func field(_ name: String, of page: URL) -> String {
        URLComponents(url: page, resolvingAgainstBaseURL: false)?.queryItems?.first { $0.name == name }?.value ?? ""
    }

    private static func redirect(from page: URL, _ query: String = "code=4%2Fa+b") -> String {
        "\(field("redirect_uri", of: page))?state=\(field("state", of: page))&\(query)"
    }

    private func connect(_ show: @escaping @Sendable (URL) async throws -> String? = { redirect(from: $0) })
        async throws
    {
        var options = RemoteOptions(name: "home")
        options.oauthClient = try client(
            #"{"installed": {"client_id": "cal", "auth_uri": "https://login.example/a?x=1", "token_uri": "https://login.example/t"}}"#
        )
        var synchronizer = device.synchronizer
        synchronizer.showLoginPage = show
        try await synchronizer.connect(to: MemoryServer.url, options: options)
    }

    @Test func theChallengeIsThatOfRFC7636() {
        #expect(
            OAuthLogin.challenge(for: "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk")
                == "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM")
    }

    @Test func theListenerIgnoresAnotherStateAndEndsAfterOneLogin() async throws {
        @Sendable func status(of address: String) async throws -> Int {
            try await CurlTransport().send(
                HTTPRequest(method: "GET", url: #require(URL(string: address)), timeout: .seconds(60))
            ).status
        }

        try await connect { page in
            let address = Self.field("redirect_uri", of: page)
            #expect(address.hasPrefix("http://127.0.0.1:"))
            #expect(try await status(of: address + "?state=other&code=forged") == 400)
            _ = try await status(of: Self.redirect(from: page))
            return nil
        }
        #expect(try device.calendarNames == ["Work"] && provider.state.withLock { $0.issued } == 1)
    }

    @Test func uploadsThatAreRefusedTogetherShareOneRenewal() async throws {
        try await connect()
        try device.importing((1...30).map { Device.event("e\($0)") }.joined())
        let hasExpired = Mutex(false)

        let report = try await device.sync { [provider] request in
            if request.method == "PUT", !hasExpired.withLock({ exchange(&$0, with: true) }) {
                provider.state.withLock { $0.isValid = false }
            }
            return provider.send(request)
        }
        #expect(report.summary == "pushed 30" && provider.state.withLock { $0.issued } == 2)
        #expect(try !String(decoding: device.storedBytes, as: UTF8.self).contains("access-"))
    }

    @Test func aWithdrawnGrantAsksForALoginAndRemovingForgetsTheTokens() async throws {
        try await connect()
        provider.state.withLock { ($0.isValid, $0.isWithdrawn) = (false, true) }
        #expect(try await device.sync().failures.map(\.error.remedy) == [.logInAgain])

        var synchronizer = device.synchronizer
        synchronizer.showLoginPage = { Self.redirect(from: $0) }
        try await synchronizer.logIn(to: "home")
        #expect(try await device.sync().failures == [] && tokenFiles.count == 1)

        try await synchronizer.removeRemote(named: "home")
        #expect(tokenFiles == [])
    }

    @Test(arguments: [
        ("error=access_denied", "access was refused"), ("x=1", "paste the whole address"),
        ("code=4%2Fa+b", "CalDAV API"),
    ])
    func aFailedLoginSaysWhyAndSavesNothing(query: String, cause: String) async throws {
        provider.state.withLock { $0.isDisabled = true }
        let error = await #expect(throws: SyncError.self) { try await connect { Self.redirect(from: $0, query) } }
        #expect(error?.message.contains(cause) == true)
        #expect(try device.store.remotes() == [] && tokenFiles == [])
    }

    @Test(arguments: [
        ("<html>", "no JSON"), (#"{"type": "service_account"}"#, "no JSON"),
        (#"{"client_id": "a", "auth_uri": "https://a.example/", "token_uri": "http://a.example/"}"#, "without https"),
    ])
    func aBadClientFileIsRefused(text: String, cause: String) {
        #expect(#expect(throws: SyncError.self) { try client(text) }?.message.contains(cause) == true)
    }
}
