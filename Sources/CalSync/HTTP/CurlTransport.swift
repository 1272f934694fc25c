import CCurl
import CalSupport
import Foundation
import Synchronization

/// HTTP through libcurl, which is loaded for the first request. Connections stay open as long as the transport lives.
final class CurlTransport: HTTPTransport {
    private let idleClients = Mutex<[CurlClient]>([])

    func send(_ request: HTTPRequest) async throws -> HTTPResponse {
        try await Background.run { try self.perform(request) }
    }

    private func perform(_ request: HTTPRequest) throws -> HTTPResponse {
        // A TLS library may write to a closed socket. The signal stays with this thread, which soon ends.
        OpenFile.holdBackBrokenPipes()

        let client = try idleClients.withLock { $0.popLast() } ?? CurlClient()
        defer { idleClients.withLock { $0.append(client) } }
        return try client.perform(request)
    }
}

extension Libcurl {
    /// `nil` if it is not installed.
    static let shared: Libcurl? = {
        var curl = Libcurl()
        let sonames = ["libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"]
        return sonames.contains { calkit_curl_load(&curl, $0) } ? curl : nil
    }()
}

extension SyncError {
    init(_ code: CURLcode, from curl: Libcurl, request: HTTPRequest) {
        let host = request.url.hostName
        switch code {
        case CURLE_URL_MALFORMAT:
            self.init(.invalidSetting, "the address on \(host) is not valid; check it")
        case CURLE_COULDNT_RESOLVE_PROXY:
            self.init(.unreachable, "cannot find the proxy for \(host); check $https_proxy and $http_proxy")
        case CURLE_COULDNT_RESOLVE_HOST:
            self.init(.unreachable, "cannot find the host \(host); check the address and the network")
        case CURLE_COULDNT_CONNECT:
            self.init(.unreachable, "cannot connect to \(host); check the address, the port and the network")
        case CURLE_UNSUPPORTED_PROTOCOL, CURLE_WEIRD_SERVER_REPLY:
            self.init(.badAnswer, "\(host) does not answer in HTTP; check the address and the port")
        case CURLE_PARTIAL_FILE, CURLE_BAD_CONTENT_ENCODING:
            self.init(.badAnswer, "the answer of \(host) is cut off or damaged; try again")
        case CURLE_SSL_CONNECT_ERROR:
            self.init(.unreachable, "cannot set up TLS with \(host); check that it speaks https on that port")
        case CURLE_PEER_FAILED_VERIFICATION:
            let cause = "the certificate of \(host) has expired, is for another host, or is from an unknown authority"
            self.init(.certificate, cause, remedy: .trustAuthority)
        case CURLE_SSL_CACERT_BADFILE:
            let source = request.certificateFile?.printable ?? "the system's store"
            self.init(.certificate, "cannot read the certificates in \(source)", remedy: .givePEMFile)
        default:
            // This is a fixed text for each code, and quotes nothing of the request.
            let text = curl.easy_strerror(code).map { String(cString: $0) } ?? ""
            self.init(.unreachable, "the connection to \(host) failed (\(text)); check the network, and try again")
        }
    }

    static func silence(after request: HTTPRequest) -> SyncError {
        let seconds = Int(clamping: request.timeout.components.seconds).counted("second")
        return SyncError(.unreachable, "\(request.url.hostName) was silent for \(seconds)", remedy: .raiseTimeout)
    }
}
