import Testing

@testable import CalSync

struct CalDAVDownloadTests {
    private let hundred: [String] = (0..<100).map { "e\($0)" }

    /// Answers each multiget from the names that it asks for.
    private func server(_ answer: @escaping @Sendable ([String]) throws -> HTTPResponse) -> ScriptedTransport {
        ScriptedTransport { request, _ in
            let parts = request.bodyText.split(separator: "<D:href>/me/work/").dropFirst()
            return try answer(parts.map { String($0.prefix { $0 != "<" }) })
        }
    }

    private static func texts(_ names: some Sequence<String>) -> HTTPResponse {
        .multistatus(names.map { DAV.item($0, text: $0) }.joined())
    }

    private func download(_ names: [String], from server: ScriptedTransport) async throws -> [String] {
        try await server.account().download(names.map(DAV.href), from: DAV.work).map { download in
            switch download.outcome {
            case .text(let text, let etag): "\(String(decoding: text, as: UTF8.self)) \(etag ?? "none")"
            case .gone: "gone"
            case .failed: "failed"
            }
        }
    }

    @Test func tellsGoneFromMissingAndFailed() async throws {
        let server = ScriptedTransport(
            .multistatus(
                DAV.item("a@b", text: "\n A\n"), DAV.status("/me/work/gone", 404), DAV.status("/me/work/bad", 500),
                DAV.item("empty"), DAV.item("unasked", text: "U")))
        let outcomes = try await download(["a%40b", "gone", "bad", "empty", "missing"], from: server)

        #expect(outcomes == ["A\n 1", "gone", "failed", "failed", "failed"])
        #expect(server.requests.count == 2)
        #expect(server.requests[0].bodyText.contains(">/me/work/a%40b<"))
    }

    @Test func asksAgainForWhatIsLeftOut() async throws {
        let server = server { Self.texts($0.prefix(30)) }
        #expect(try await download(hundred, from: server) == hundred.map { "\($0) 1" })
        #expect(server.requests.count == 4)
    }

    @Test(arguments: [403, 413, nil]) func halvesABatchThatIsTooLarge(status: Int?) async throws {
        let server = server { names in
            guard names.count > 25 else { return Self.texts(names) }
            guard let status else { throw SyncError(.badAnswer, "too large") }
            return .reply(status)
        }
        #expect(try await download(hundred, from: server) == hundred.map { "\($0) 1" })
        #expect(server.requests.count == 7)
    }

    @Test func failsOnlyTheItemThatBreaksItsBatch() async throws {
        let server = server { $0.contains("e0") ? .reply(500) : Self.texts($0) }
        #expect(try await download(hundred, from: server) == ["failed"] + hundred.dropFirst().map { "\($0) 1" })
    }

    @Test func getsAnItemThatXMLCannotHold() async throws {
        let server = ScriptedTransport(.multistatus(DAV.item("a", text: "\u{B}")), .reply(200, "\u{B}", ["ETag": "2"]))
        #expect(try await download(["a"], from: server) == ["\u{B} 2"])
    }

    @Test func sparesAServerThatRefusesAll() async {
        let broken = ScriptedTransport(.reply(500))
        await expectWireError(.refused) { try await download(hundred, from: broken) }
        #expect(broken.requests.count == 16)

        let portal = ScriptedTransport(.portal)
        await expectWireError(.badAnswer) { try await download(hundred, from: portal) }
        #expect(portal.requests.count == 1)
    }
}
