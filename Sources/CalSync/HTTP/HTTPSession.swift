import CalSupport
import Foundation
import Synchronization

/// The requests of one sync to one remote, with their logins, redirects and retries. Errors name only hosts.
final class HTTPSession: Sendable {
    private struct State {
        /// The scheme that the server has asked for.
        var scheme: LoginScheme?
        var isLoginRejected = false
    }

    /// Just under the 30 seconds within which a silent server must be given up on.
    static let defaultTimeout: Duration = .seconds(28)

    private static let maxRedirects = 8
    private static let redirectStatuses: Set = [301, 302, 303, 307, 308]
    private static let busyStatuses: Set = [429, 503]
    /// The seconds before each retry, where the server names none.
    private static let pauses = [1, 2, 4]
    private static let maxPause = 30

    private let origin: URL
    private let credential: Credential?
    private let rule: LoginRule
    private let transport: any HTTPTransport
    private let certificateFile: String?
    private let timeout: Duration
    private let sleep: @Sendable (Duration) async throws -> Void
    private let clock: @Sendable () -> Date
    /// Whether nothing is known yet of how the server wants its logins.
    private let isFirstContact: Bool
    private let state: Mutex<State>

    init(
        origin: URL, credential: Credential?, transport: any HTTPTransport, certificateFile: String?,
        allowsHTTP: Bool, prefersDigest: Bool, isFirstContact: Bool = false, timeout: Duration,
        sleep: @escaping @Sendable (Duration) async throws -> Void, clock: @escaping @Sendable () -> Date
    ) {
        self.origin = origin
        self.credential = credential
        self.transport = transport
        self.certificateFile = certificateFile
        self.timeout = timeout
        self.sleep = sleep
        self.clock = clock
        rule = LoginRule(origin: origin, allowsHTTP: allowsHTTP)
        self.isFirstContact = isFirstContact
        state = Mutex(State(scheme: prefersDigest ? .digest : nil))
    }

    /// Whether the server wants Digest. A later session that knows it never shows the password to the server.
    var usesDigest: Bool { state.withLock { $0.scheme == .digest } }

    /// Whether a server has seen the login and said no. More tries could lock the account.
    var isLoginRejected: Bool { state.withLock { $0.isLoginRejected } }

    /// Gives any answer but a redirect, 401, 429 or 503.
    func send(_ method: String, _ url: URL, headers: [String: String] = [:], body: [UInt8] = []) async throws
        -> HTTPAnswer
    {
        try checkDestination(url, from: origin)
        guard headers.values.allSatisfy(\.isHeaderValue) else {
            throw SyncError(.badAnswer, "\(url.hostName) gave a value that no header can hold; tell its administrator")
        }

        var request = HTTPRequest(
            method: method, url: url, headers: headers, body: body, timeout: timeout, certificateFile: certificateFile)
        request.headers["User-Agent"] = headers["User-Agent"] ?? "CalKit"

        for _ in 0...Self.maxRedirects {
            let answer = try await sendLoggingIn(request)
            guard Self.redirectStatuses.contains(answer.status) else { return answer }

            guard let location = answer["Location"], let target = answer.url.resolving(location) else {
                throw SyncError(.badAnswer, "\(answer.url.hostName) redirects to no valid address; check the address")
            }
            try checkDestination(target, from: answer.url)
            request.url = target
        }
        throw SyncError(.badAnswer, "\(url.hostName) redirects again and again; check the address")
    }

    private func checkDestination(_ target: URL, from source: URL) throws(SyncError) {
        guard target.isWebAddress else {
            throw SyncError(
                .badAnswer, "\(source.hostName) points to something that is not on the web; check the address")
        }
        guard target.isHTTPS || !source.isHTTPS else {
            throw SyncError(
                .badAnswer,
                "\(source.hostName) points from https to plain http, which is not followed; "
                    + "give the final https address, or tell its administrator")
        }
    }

    // MARK: Logins

    private func sendLoggingIn(_ request: HTTPRequest) async throws -> HTTPAnswer {
        let host = request.url.hostName
        guard let credential else {
            let missing = SyncError(.login, "\(host) asks for a login", remedy: .giveLogin)
            return try await send(request, ifUnauthorized: missing)
        }

        if let refusal = refusal(toLoginAt: request.url) {
            // A feed may be kept anywhere, but a calendar server is of no use without the login.
            guard request.method == "GET" else { throw refusal }
            return try await send(request, ifUnauthorized: refusal)
        }

        switch credential {
        case .token(let token): return try await send(request, token: token)
        case .oauth(let tokens): return try await send(request, tokens: tokens)
        case .password(let user, let password): return try await send(request, user: user, password: password)
        }
    }

    private func refusal(toLoginAt url: URL) -> SyncError? {
        switch rule.verdict(for: url) {
        case .allowed:
            nil
        case .otherHost:
            SyncError(
                .login,
                "\(origin.hostName) points to \(url.hostName), where the login is not sent; "
                    + "if you trust that host, give its address instead")
        case .unencrypted:
            SyncError(.login, "the login would go to \(url.hostName) unencrypted", remedy: .allowHTTP)
        }
    }

    private func send(_ request: HTTPRequest, ifUnauthorized error: SyncError) async throws -> HTTPAnswer {
        let answer = try await sendRetrying(request)
        guard answer.status != 401 else { throw error }
        return answer
    }

    /// A token that is refused is renewed, and the request tried once more.
    private func send(_ request: HTTPRequest, tokens: OAuthTokens) async throws -> HTTPAnswer {
        do {
            let token = try await tokens.accessToken()
            do {
                return try await send(request, token: token)
            } catch let error as SyncError where error.remedy == .renewToken {
                let answer = try await send(request, token: tokens.accessToken(replacing: token))
                state.withLock { $0.isLoginRejected = false }
                return answer
            }
        } catch let error as SyncError where error.kind == .login {
            state.withLock { $0.isLoginRejected = true }
            throw error.remedy == .renewToken ? SyncError(.login, error.message, remedy: .logInAgain) : error
        }
    }

    private func send(_ request: HTTPRequest, token: String) async throws -> HTTPAnswer {
        guard token.isHeaderValue else {
            throw SyncError(.login, "the token is empty or holds control characters", remedy: .checkTokenCommand)
        }

        var request = request
        request.headers["Authorization"] = "Bearer \(token)"
        let answer = try await sendRetrying(request)
        let isDisabled =
            answer.status == 403 && String(utf8: answer.body.prefix(1 << 16)).contains("accessNotConfigured")
        if answer.status != 401, !isDisabled { return answer }

        state.withLock { $0.isLoginRejected = true }
        if isDisabled {
            throw SyncError(
                .login,
                "the CalDAV API is turned off in the client's project; enable \"CalDAV API\" in Google's Cloud console, and try again"
            )
        }
        throw SyncError(.login, "\(request.url.hostName) does not accept the token", remedy: .renewToken)
    }

    /// Asks without a login, so that a server which takes only Digest never sees the password.
    private func schemeOffered(for request: HTTPRequest) async throws -> LoginScheme {
        let answer = try await sendRetrying(request)
        let offered = LoginScheme.offered(in: answer["WWW-Authenticate"] ?? "")
        let scheme: LoginScheme = offered == [.digest] ? .digest : .basic

        state.withLock { $0.scheme = scheme }
        return scheme
    }

    private func send(_ request: HTTPRequest, user: String, password: String) async throws -> HTTPAnswer {
        guard user.isHeaderValue, !password.utf8.contains(0) else {
            throw SyncError(.login, "the user is empty, or the login holds control characters", remedy: .checkUser)
        }

        // Where others can listen, the password is shown only to a server that offers nothing better.
        var scheme = state.withLock { $0.scheme }
        if scheme == nil, request.url.isHTTPS || request.url.isLoopback {
            scheme = isFirstContact ? try await schemeOffered(for: request) : .basic
        }

        let first = try await sendRetrying(request.loggingIn(by: scheme, user: user, password: password))
        if first.status != 401 { return first }

        let offered = LoginScheme.offered(in: first["WWW-Authenticate"] ?? "")
        let wasOffered = scheme.map(offered.contains) ?? false
        if scheme == .digest, offered == [.basic] {
            state.withLock { $0.isLoginRejected = true }
            throw SyncError(
                .login,
                "\(request.url.hostName) took a Digest login and now asks for the password itself, which was not sent; "
                    + "if its owner has changed that, remove the remote and connect again")
        }
        if !wasOffered, let other = [LoginScheme.digest, .basic].first(where: offered.contains) {
            let second = try await sendRetrying(request.loggingIn(by: other, user: user, password: password))
            if second.status != 401 {
                state.withLock { $0.scheme = other }
                return second
            }
        }

        state.withLock { $0.isLoginRejected = true }
        let host = request.url.hostName
        guard !offered.isEmpty || first["WWW-Authenticate"] == nil else {
            throw SyncError(.login, "\(host) asks for a login other than a password", remedy: .giveToken)
        }
        throw SyncError(
            .login,
            "\(host) does not accept the password of \(user.printable.quoted); "
                + "check both, and whether the service needs an app password")
    }

    // MARK: Retries

    private func sendRetrying(_ request: HTTPRequest) async throws -> HTTPAnswer {
        var pauses = Self.pauses[...]
        while true {
            let answer = HTTPAnswer(response: try await transport.sendWithPlainErrors(request), url: request.url)
            guard Self.busyStatuses.contains(answer.status) else { return answer }

            let busy = "\(request.url.hostName) is busy (HTTP \(answer.status))"
            let asked = answer.retryDelay(at: clock())
            if let asked, asked > Self.maxPause {
                throw SyncError(.unreachable, "\(busy); try again in \(asked.counted("second"))")
            }
            guard let pause = pauses.popFirst() else { throw SyncError(.unreachable, "\(busy); try again later") }
            try await sleep(.seconds(asked ?? pause))
        }
    }

}

extension HTTPTransport {
    /// Throws only ``SyncError`` and `CancellationError`.
    func sendWithPlainErrors(_ request: HTTPRequest) async throws -> HTTPResponse {
        try Task.checkCancellation()

        let response: HTTPResponse
        do {
            response = try await send(request)
        } catch let error where !(error is SyncError || error is CancellationError) {
            try Task.checkCancellation()
            // The text of another library's error may quote the URL.
            let cause = "\(type(of: error)) \((error as NSError).code)"
            throw SyncError(.unreachable, "cannot reach \(request.url.hostName) (\(cause)); check the network")
        }

        guard response.body.count <= request.sizeLimit else { throw SyncError.tooLarge(answerTo: request) }
        return response
    }
}

extension HTTPRequest {
    fileprivate func loggingIn(by scheme: LoginScheme?, user: String, password: String) -> HTTPRequest {
        var request = self
        switch scheme {
        case .basic:
            request.headers["Authorization"] = "Basic " + Data("\(user):\(password)".utf8).base64EncodedString()
        case .digest: request.digestLogin = DigestLogin(user: user, password: password)
        case nil: break
        }
        return request
    }
}

extension SyncError {
    static func tooLarge(answerTo request: HTTPRequest) -> SyncError {
        SyncError(
            .badAnswer,
            "the answer of \(request.url.hostName) is larger than \(request.sizeLimit >> 20) MiB, or than memory allows; "
                + "check the address")
    }
}
