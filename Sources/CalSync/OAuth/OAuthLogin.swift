import CNettle
import CalSupport
import Foundation

/// One login in the browser, by an authorization code with PKCE (RFC 7636) and a redirect to loopback (RFC 8252).
struct OAuthLogin: Sendable {
    private static let patience = Duration.seconds(600)

    let client: OAuthClient
    let scope: String

    private let state = Self.randomText()
    private let verifier = Self.randomText()

    static func challenge(for verifier: String) -> String {
        var digest = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_SIZE))
        calkit_sha256(Array(verifier.utf8), verifier.utf8.count, &digest)
        return base64URL(digest)
    }

    /// Has the user shown the login page, and returns the form that trades the resulting code for tokens.
    func run(showing show: @escaping @Sendable (URL) async throws -> String?) async throws -> [String: String] {
        let listener = try RedirectListener()
        defer { listener.close() }
        let page = try page(redirectingTo: listener.address)

        let answer = try await withThrowingTaskGroup(of: [String: String]?.self) { group in
            defer { group.cancelAll() }
            group.addTask { try await Background.run { try listener.wait(for: fields(ofRedirect:)) } }
            group.addTask {
                guard let pasted = try await show(page) else { return nil }
                guard let fields = fields(ofRedirect: pasted) else {
                    throw SyncError(
                        .login,
                        "that is not where this login ended; start again, and paste the whole address from the browser")
                }
                return fields
            }
            group.addTask {
                try await Task.sleep(for: Self.patience)
                throw SyncError(.login, "the login was not finished within ten minutes; start again")
            }
            for try await case let fields? in group {
                return fields
            }
            throw CancellationError()
        }

        guard let code = answer["code"] else {
            let error = answer["error"] ?? ""
            let cause =
                error == "access_denied"
                ? "access was refused on the login page; start again, and allow it"
                : "the login page answered \(error.quoted); check the client and the scope"
            throw SyncError(.login, cause)
        }
        return [
            "grant_type": "authorization_code", "code": code, "code_verifier": verifier,
            "redirect_uri": listener.address,
        ]
    }

    private func page(redirectingTo address: String) throws(SyncError) -> URL {
        // Without the last two, Google gives no refresh token.
        let query = [
            "response_type": "code", "client_id": client.id, "redirect_uri": address, "scope": scope, "state": state,
            "code_challenge": Self.challenge(for: verifier), "code_challenge_method": "S256",
            "access_type": "offline", "prompt": "consent",
        ]
        let separator = client.authorizationURL.query == nil ? "?" : "&"
        guard let url = URL(string: client.authorizationURL.absoluteString + separator + query.formEncoded) else {
            throw SyncError(.invalidSetting, "the client's auth_uri is not valid; correct it")
        }
        return url
    }

    /// The query of an address, or `nil` unless it is the answer to this very login.
    private func fields(ofRedirect address: String) -> [String: String]? {
        let items = URLComponents(string: address.trimmed.replacing("+", with: "%20"))?.queryItems ?? []
        let fields = Dictionary(items.map { ($0.name, $0.value ?? "") }) { first, _ in first }
        return fields["state"] == state && (fields["code"] ?? fields["error"]) != nil ? fields : nil
    }

    private static func randomText() -> String {
        base64URL((0..<32).map { _ in UInt8.random(in: .min ... .max) })
    }

    private static func base64URL(_ bytes: [UInt8]) -> String {
        Data(bytes).base64EncodedString().replacing("+", with: "-").replacing("/", with: "_").replacing("=", with: "")
    }
}

/// A port on 127.0.0.1 that waits for the browser to come back.
private struct RedirectListener: Sendable {
    /// Browsers open connections that they never use, so several are watched at once.
    private static let maxConnections = 16

    private let listening: Int32
    let address: String

    init() throws(SyncError) {
        #if os(Linux)
            let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        #else
            let descriptor = socket(AF_INET, SOCK_STREAM, 0)
        #endif
        var place = sockaddr_in()
        place.sin_family = sa_family_t(AF_INET)
        place.sin_addr.s_addr = inet_addr("127.0.0.1")
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isListening = withUnsafeMutablePointer(to: &place) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { place in
                bind(descriptor, place, size) == 0 && listen(descriptor, 8) == 0
                    && getsockname(descriptor, place, &size) == 0
            }
        }
        guard isListening else {
            _ = Foundation.close(descriptor)
            throw SyncError(.login, "no port on 127.0.0.1 can be opened for the login; check the loopback interface")
        }
        listening = descriptor
        address = "http://127.0.0.1:\(place.sin_port.bigEndian)/"
    }

    func close() { _ = Foundation.close(listening) }

    /// Answers requests until `read` accepts the target of one.
    func wait<Value>(for read: (String) -> Value?) throws -> Value {
        OpenFile.holdBackBrokenPipes()
        var connections: [Int32] = []
        defer {
            for connection in connections {
                _ = Foundation.close(connection)
            }
        }

        while true {
            try Cancellation.check()
            var watched = (connections + [listening]).map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
            poll(&watched, nfds_t(watched.count), 100)
            guard let ready = watched.first(where: { $0.revents != 0 })?.fd else { continue }

            if ready == listening {
                connections += [accept(listening, nil, nil)].filter { $0 >= 0 }
                if connections.count > Self.maxConnections {
                    _ = Foundation.close(connections.removeFirst())
                }
                continue
            }

            connections.removeAll { $0 == ready }
            let connection = OpenFile(descriptor: ready, path: "the browser")
            defer { connection.close() }
            let words = String(utf8: (try? connection.read(upTo: 1 << 16)) ?? []).split(separator: " ", maxSplits: 2)
            let value = words.count == 3 && words[0] == "GET" ? read(String(words[1])) : nil
            let (status, text) =
                value == nil
                ? ("400 Bad Request", "This is not the login that is waited for.")
                : ("200 OK", "You can close this page.")
            let headers = "Content-Type: text/plain\r\nContent-Length: \(text.utf8.count)\r\nConnection: close"
            try? connection.write(Array("HTTP/1.1 \(status)\r\n\(headers)\r\n\r\n\(text)".utf8))
            if let value {
                return value
            }
        }
    }
}
