import Foundation
import Synchronization
import Testing

@testable import CalSync

struct CurlTransportTests {
    /// 10,000 times the letter a.
    private static let packed: [UInt8] = Array(
        Data(base64Encoded: "H4sIAAAAAAACA+3BAQ0AAADCoKzvX8IcbkABAAAAAAAAAADAvwGX1H5GECcAAA==") ?? Data())

    private let transport = CurlTransport()

    private func request(_ method: String = "GET", to server: RawServer, path: String = "/s3cret") throws -> HTTPRequest
    {
        HTTPRequest(method: method, url: try URL(web: "http://127.0.0.1:\(server.port)\(path)"), timeout: .seconds(300))
    }

    @Test func sendsRequestsAsTheyAreOverOneConnection() throws {
        let server = try RawServer { _ in .http(301, ["Location: /other", "X-Two: a", "x-two: b"], body: [0, 255]) }
        var put = try request("PUT", to: server, path: "/a/../b%2f%40")
        put.headers = ["If-Match": "\"1\""]
        put.body = [0] + [UInt8](repeating: 120, count: 1_100_000)

        // After a suspension, other tests could keep this one waiting until libcurl drops the idle connection.
        let client = try CurlClient()
        let response = try client.perform(put)
        _ = try client.perform(request("DELETE", to: server))

        #expect(response.status == 301)
        #expect(response["X-TWO"] == "a, b")
        #expect(response.body == [0, 255])
        #expect(server.connections == 1)

        let sent = server.requests
        try #require(sent.count == 2)
        let head = String(sent[0].prefix(400))
        #expect(head.hasPrefix("PUT /a/../b%2f%40 HTTP/1.1\r\n"))
        #expect(head.contains("If-Match: \"1\"\r\n") && head.contains("Content-Length: 1100001\r\n"))
        #expect(!head.contains("Expect"))
        #expect(sent[1].hasPrefix("DELETE /s3cret ") && !sent[1].contains("If-Match") && !sent[1].contains("Content-"))
    }

    @Test func unpacksAndCountsTheUnpackedSize() async throws {
        let server = try RawServer { _ in .http(200, ["Content-Encoding: gzip"], body: Self.packed) }
        var request = try request(to: server)

        request.sizeLimit = 10_000
        #expect(try await transport.send(request).body == [UInt8](repeating: 97, count: 10_000))
        request.sizeLimit = 9999
        await expectWireError(.badAnswer, saying: "larger") { try await transport.send(request) }
        #expect(server.requests.count == 2)
    }

    @Test func refusesEndlessHeaders() async throws {
        let server = try RawServer { _ in .http(200, (0..<3000).map { "X-\($0): a" }) }
        await expectWireError(.badAnswer, saying: "larger") { try await transport.send(request(to: server)) }
        withExtendedLifetime(server) {}
    }

    @Test func refusesAnAnswerThatIsCutOff() async throws {
        let server = try RawServer { _ in
            RawServer.Reply(bytes: RawServer.Reply.http(200, body: [1, 2, 3]).bytes.dropLast(), closes: true)
        }
        await expectWireError(.badAnswer, saying: "cut off") { try await transport.send(request(to: server)) }
        withExtendedLifetime(server) {}
    }

    @Test(arguments: [("http", ""), ("http", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nabc"), ("https", "")])
    func givesUpOnSilence(scheme: String, start: String) async throws {
        let server = try RawServer { _ in RawServer.Reply(bytes: Array(start.utf8)) }
        let url = try URL(web: "\(scheme)://127.0.0.1:\(server.port)/s3cret")

        await expectWireError(.unreachable, saying: "127.0.0.1 was silent") {
            try await transport.send(HTTPRequest(method: "GET", url: url, timeout: .milliseconds(300)))
        }
        withExtendedLifetime(server) {}
    }

    @Test func stopsWhenCancelled() async throws {
        let server = try RawServer { _ in .silence }
        let request = try request(to: server)
        let task = Task { try await transport.send(request) }
        while server.requests.isEmpty {
            try await Task.sleep(for: .milliseconds(5))
        }

        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(server.requests.count == 1)
    }

    @Test func answersOneDigestChallengeForManyRequests() async throws {
        let server = try RawServer { request in
            guard !request.contains("Authorization: Digest username=\"me\"") else { return .http(204) }
            return .http(401, [#"WWW-Authenticate: Digest realm="r", nonce="n", qop="auth""#], body: [63])
        }
        var put = try request("PUT", to: server)
        put.body = Array("text".utf8)
        put.digestLogin = HTTPRequest.DigestLogin(user: "me", password: "word")
        var get = put
        get.method = "GET"
        get.body = []

        for request in [put, get, put] {
            let response = try await transport.send(request)
            #expect(response.status == 204 && response.body.isEmpty && response["WWW-Authenticate"] == nil)
        }
        #expect(server.requests.map { $0.hasSuffix("text") } == [false, true, false, true])

        get.digestLogin = nil
        #expect(try await transport.send(get).status == 401)
    }

    @Test func speaksOnlyHTTP() async throws {
        let request = HTTPRequest(method: "GET", url: URL(filePath: #filePath), timeout: .seconds(300))
        await expectWireError(.badAnswer) { try await transport.send(request) }
    }

    @Test func namesAnAuthorityFileThatCannotBeRead() async throws {
        let server = try RawServer { _ in RawServer.Reply(bytes: [], closes: true) }
        let url = try URL(web: "https://127.0.0.1:\(server.port)/s3cret")
        let request = HTTPRequest(method: "GET", url: url, timeout: .seconds(300), certificateFile: #filePath + ".none")

        await expectWireError(.certificate, remedy: .givePEMFile) { try await transport.send(request) }
        withExtendedLifetime(server) {}
    }
}

/// A server on loopback that answers with exactly the bytes that it is told to.
final class RawServer: Sendable {
    struct Reply {
        var bytes: [UInt8]
        var closes = false

        static let silence = Reply(bytes: [])

        static func http(_ status: Int, _ headers: [String] = [], body: [UInt8] = []) -> Reply {
            let lines = ["HTTP/1.1 \(status) X", "Content-Length: \(body.count)"] + headers + ["", ""]
            return Reply(bytes: Array(lines.joined(separator: "\r\n").utf8) + body)
        }
    }

    /// The threads hold this and not the server, so that the server can stop them.
    private final class Log: Sendable {
        let requests: Mutex<[String]> = Mutex([])
        let connections: Atomic<Int> = Atomic(0)
        let isStopped: Atomic<Bool> = Atomic(false)
    }

    let port: UInt16
    private let log = Log()

    var requests: [String] { log.requests.withLock { $0 } }
    var connections: Int { log.connections.load(ordering: .relaxed) }

    init(answer: @escaping @Sendable (String) -> Reply) throws {
        #if canImport(Darwin)
            let listener = socket(AF_INET, SOCK_STREAM, 0)
        #else
            let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        #endif
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)

        let isListening = withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(listener, $0, length) == 0 && getsockname(listener, $0, &length) == 0 && listen(listener, 8) == 0
            }
        }
        try #require(isListening)
        port = UInt16(bigEndian: address.sin_port)

        Thread.detachNewThread { [log] in
            while Self.waitForInput(on: listener, log: log) {
                let connection = accept(listener, nil, nil)
                log.connections.add(1, ordering: .relaxed)
                Thread.detachNewThread { Self.serve(connection, log: log, answer: answer) }
            }
            close(listener)
        }
    }

    deinit {
        log.isStopped.store(true, ordering: .relaxed)
    }

    private static func waitForInput(on descriptor: Int32, log: Log) -> Bool {
        var watched = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
        while !log.isStopped.load(ordering: .relaxed) {
            if poll(&watched, 1, 50) > 0 { return true }
        }
        return false
    }

    private static func serve(_ connection: Int32, log: Log, answer: (String) -> Reply) {
        defer {
            shutdown(connection, Int32(SHUT_RDWR))
            close(connection)
        }

        var received: [UInt8] = []
        var chunk = [UInt8](repeating: 0, count: 1 << 16)
        while waitForInput(on: connection, log: log) {
            let count = read(connection, &chunk, chunk.count)
            guard count > 0 else { return }
            received += chunk[..<count]
            guard isWhole(received) else { continue }

            let request = String(decoding: received, as: UTF8.self)
            received = []
            log.requests.withLock { $0.append(request) }

            let reply = answer(request)
            _ = send(connection, reply.bytes, reply.bytes.count, Int32(MSG_NOSIGNAL))
            if reply.closes { return }
        }
    }

    /// What is not HTTP, such as the start of TLS, counts as whole.
    private static func isWhole(_ request: [UInt8]) -> Bool {
        guard request[0] > 0x20 else { return true }
        guard let gap = request.firstRange(of: Array("\r\n\r\n".utf8)) else { return false }

        let lines = String(decoding: request[..<gap.lowerBound], as: UTF8.self).split(separator: "\r\n")
        let length = lines.first { $0.hasPrefix("Content-Length: ") }.flatMap { Int($0.drop { !$0.isNumber }) }
        return request.count >= gap.upperBound + (length ?? 0)
    }
}
