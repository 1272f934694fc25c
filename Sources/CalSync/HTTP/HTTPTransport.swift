/// Carries one HTTP request to a server, and its answer back.
///
/// Sync uses libcurl unless it is given another transport, such as one that is built on `URLSession`. Redirects,
/// retries and the choice of who may see a login are not a transport's business.
public protocol HTTPTransport: Sendable {
    /// Gives the server's answer, whatever its status, with the body unpacked.
    ///
    /// It must verify certificates, and must not follow a redirect or answer from a cache.
    ///
    /// - Throws: `CancellationError` if the task is cancelled. Otherwise best a ``SyncError``, which must not quote
    ///   the URL's path or query. Any other error is reported as ``SyncError/Kind/unreachable``, without its text.
    func send(_ request: HTTPRequest) async throws -> HTTPResponse
}
