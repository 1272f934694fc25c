import Foundation
import Testing

@testable import CalSync

struct CurlTransportTests {
    /// 10,000 times the letter a.
    private static let packed: [UInt8] = Array(
        Data(base64Encoded: "H4sIAAAAAAACA+3BAQ0AAADCoKzvX8IcbkABAAAAAAAAAADAvwGX1H5GECcAAA==") ?? Data())

    private let transport: CurlTransport = CurlTransport()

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
        let client = try CurlClient(Libcurl.shared.get())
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

        await expectWireError(.certificate, saying: "--ca-file") { try await transport.send(request) }
        withExtendedLifetime(server) {}
    }
}
