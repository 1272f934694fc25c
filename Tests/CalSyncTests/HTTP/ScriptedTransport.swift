import Foundation
import Synchronization
import Testing

@testable import CalSync

/// Answers without a network, and notes the requests and the pauses.
final class ScriptedTransport: HTTPTransport {
    static let now = Date(timeIntervalSince1970: 1_893_456_000)

    private let answer: @Sendable (HTTPRequest, _ number: Int) throws -> HTTPResponse
    private let sent: Mutex<[HTTPRequest]> = Mutex([])
    private let slept: Mutex<[Duration]> = Mutex([])

    init(answer: @escaping @Sendable (HTTPRequest, _ number: Int) throws -> HTTPResponse) {
        self.answer = answer
    }

    /// The last response is repeated.
    convenience init(_ responses: HTTPResponse...) {
        self.init { _, number in responses[min(number, responses.count - 1)] }
    }

    var requests: [HTTPRequest] { sent.withLock { $0 } }
    var pauses: [Duration] { slept.withLock { $0 } }
    var logins: [String?] { requests.map { $0.headers["Authorization"] ?? $0.digestLogin.map { _ in "Digest" } } }

    func send(_ request: HTTPRequest) async throws -> HTTPResponse {
        let number = sent.withLock { sent in
            sent.append(request)
            return sent.count - 1
        }
        return try answer(request, number)
    }

    func session(
        _ origin: String = "https://dav.example.org", credential: Credential? = .password(user: "me", "s3cret"),
        allowsHTTP: Bool = false, prefersDigest: Bool = false
    ) throws -> HTTPSession {
        HTTPSession(
            origin: try URL(web: origin), credential: credential, transport: self, certificateFile: nil,
            allowsHTTP: allowsHTTP, prefersDigest: prefersDigest, timeout: HTTPSession.defaultTimeout,
            sleep: { pause in self.slept.withLock { $0.append(pause) } }, clock: { Self.now })
    }
}

extension URL {
    init(web text: String) throws {
        self = try #require(URL(string: text))
    }
}

extension HTTPRequest {
    var bodyText: String { String(decoding: body, as: UTF8.self) }
}

extension HTTPResponse {
    static let portal: HTTPResponse = .reply(200, "<!DOCTYPE html><html>Sign in</html>", ["Content-Type": "text/html"])

    static func reply(_ status: Int, _ body: String = "", _ headers: [String: String] = [:]) -> HTTPResponse {
        HTTPResponse(status: status, headers: headers, body: Array(body.utf8))
    }

    static func redirect(_ location: String, status: Int = 302) -> HTTPResponse {
        reply(status, "", ["Location": location])
    }

    static func challenge(_ header: String) -> HTTPResponse {
        reply(401, "", ["WWW-Authenticate": header])
    }
}

/// Checks that `body` throws a `SyncError` of a kind, with some words in it and no secret.
func expectWireError(
    _ kind: SyncError.Kind, saying words: String = "", remedy: SyncError.Remedy? = nil,
    sourceLocation: SourceLocation = #_sourceLocation,
    _ body: () async throws -> Any
) async {
    let error = await #expect(throws: SyncError.self, sourceLocation: sourceLocation) { _ = try await body() }
    guard let error else { return }

    #expect(error.kind == kind, "\(error)", sourceLocation: sourceLocation)
    #expect(words.isEmpty || error.message.contains(words), "\(error)", sourceLocation: sourceLocation)
    #expect(remedy == nil || error.remedy == remedy, "\(error)", sourceLocation: sourceLocation)
    #expect(!error.message.contains("--"), "an option of cal-tool in: \(error)", sourceLocation: sourceLocation)
    #expect(!error.message.contains("s3cret"), sourceLocation: sourceLocation)
}
