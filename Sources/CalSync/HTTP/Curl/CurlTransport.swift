import CalSupport
import Foundation
import Synchronization

/// HTTP through libcurl, which is loaded for the first request. Connections stay open as long as the transport lives.
final class CurlTransport: HTTPTransport {
    private let idleClients: Mutex<[CurlClient]> = Mutex([])

    init() {}

    func send(_ request: HTTPRequest) async throws -> HTTPResponse {
        try await Background.run { try self.perform(request) }
    }

    private func perform(_ request: HTTPRequest) throws -> HTTPResponse {
        // A TLS library may write to a closed socket. The signal stays with this thread, which soon ends.
        OpenFile.holdBackBrokenPipes()

        let client = try idleClients.withLock { $0.popLast() } ?? CurlClient(try Libcurl.shared.get())
        defer { idleClients.withLock { $0.append(client) } }
        return try client.perform(request)
    }
}
