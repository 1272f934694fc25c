import CalSupport
import Foundation

/// Carries one HTTP request to a server, and its answer back.
///
/// Sync uses libcurl unless it is given another transport, such as one that is built on `URLSession`. Redirects,
/// retries and the choice of who may see a login are handled by the caller.
public protocol HTTPTransport: Sendable {
    /// Gives the server's answer, whatever its status, with the body unpacked.
    ///
    /// It must verify certificates, and must not follow a redirect or answer from a cache.
    ///
    /// - Throws: `CancellationError` if the task is cancelled. Otherwise best a ``SyncError``, which must not quote
    ///   the URL's path or query. Any other error is reported as ``SyncError/Kind/unreachable``, without its text.
    func send(_ request: HTTPRequest) async throws -> HTTPResponse
}

/// A request for an ``HTTPTransport`` to send. When printed or dumped, it shows only its method and host.
public struct HTTPRequest: Sendable, CustomStringConvertible, CustomReflectable {
    /// What a transport answers a Digest challenge with. Other logins are in the headers already.
    public struct DigestLogin: Hashable, Sendable, CustomStringConvertible, CustomReflectable {
        /// The user's name.
        public let user: String
        /// The password, which must not be used for any other kind of challenge.
        public let password: String

        /// A login with both parts.
        public init(user: String, password: String) {
            self.user = user
            self.password = password
        }

        /// The user's name alone.
        public var description: String { user }
        /// Shows nothing.
        public var customMirror: Mirror { Mirror(self, children: [:]) }
    }

    /// Such as `GET` or `PROPFIND`.
    public var method: String
    /// An `http` or `https` URL. Its path is to be sent as it is.
    public var url: URL
    /// The header fields, by name.
    public var headers: [String: String]
    /// The content, which may be empty.
    public var body: [UInt8]
    /// How long the server may be silent, at any point of the exchange.
    public var timeout: Duration
    /// The most bytes that the answer's body may have, unpacked.
    public var sizeLimit: Int
    /// A PEM file with the authorities to trust, in place of the system's.
    public var certificateFile: String?
    /// The login, if the server is known to ask for Digest.
    public var digestLogin: DigestLogin?

    /// A request, by default with a limit of 512 MiB.
    public init(
        method: String, url: URL, headers: [String: String] = [:], body: [UInt8] = [], timeout: Duration,
        sizeLimit: Int = 512 << 20, certificateFile: String? = nil, digestLogin: DigestLogin? = nil
    ) {
        self.method = method
        self.url = url
        self.headers = headers
        self.body = body
        self.timeout = timeout
        self.sizeLimit = sizeLimit
        self.certificateFile = certificateFile
        self.digestLogin = digestLogin
    }

    /// The method and the host. The rest of a feed's URL is a secret.
    public var description: String { "\(method) \(url.hostName)" }
    /// Shows the method and the host.
    public var customMirror: Mirror { Mirror(self, children: ["method": method, "host": url.hostName]) }
}

/// What a server has answered to an ``HTTPRequest``.
public struct HTTPResponse: Sendable {
    /// Such as 200 or 404.
    public let status: Int
    /// The header fields, by their names in lower case.
    public let headers: [String: String]
    /// The content, unpacked.
    public let body: [UInt8]

    /// An answer. The values of a field that came several times are to be joined with commas.
    public init(status: Int, headers: [String: String] = [:], body: [UInt8] = []) {
        self.status = status
        self.headers = Dictionary(headers.map { ($0.key.lowercased(), $0.value) }) { "\($0), \($1)" }
        self.body = body
    }

    /// The value of a header field, whatever the case of its name.
    public subscript(name: String) -> String? { headers[name.lowercased()] }
}
