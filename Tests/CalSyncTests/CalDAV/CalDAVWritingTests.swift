import Testing

@testable import CalSync

struct CalDAVWritingTests {
    private func upload(_ server: ScriptedTransport, replacing etag: String? = "1") async throws -> String {
        summary(try await server.account().upload([65], to: DAV.href("a b%40"), replacing: etag, in: DAV.work))
    }

    private func delete(_ server: ScriptedTransport, etag: String = "1") async throws -> String {
        summary(try await server.account().delete(DAV.href("a"), etag: etag, in: DAV.work))
    }

    private func summary(_ result: WriteResult) -> String {
        switch result {
        case .done(let href, let etag): "done \(href.lastPart) \(etag ?? "none")"
        case .outdated: "outdated"
        case .refused(let message, let mayHaveHappened): "\(mayHaveHappened ? "unsure" : "refused") \(message)"
        }
    }

    @Test func everyWriteIsConditional() async throws {
        let server = ScriptedTransport(.reply(204))
        _ = try await upload(server, replacing: nil)
        _ = try await upload(server, replacing: "bare")
        _ = try await delete(server, etag: "\"2\"")
        for unusable in ["", "*", "1\r\nA: b"] {
            #expect(try await upload(server, replacing: unusable) == "outdated")
            #expect(try await delete(server, etag: unusable) == "outdated")
        }

        #expect(server.requests.map { $0.headers["If-None-Match"] } == ["*", nil, nil])
        #expect(server.requests.map { $0.headers["If-Match"] } == [nil, "bare", "\"2\""])
        #expect(server.requests[0].url.absoluteString == "https://dav.example.org/me/work/a%20b%40")
        #expect(server.requests[0].headers["Content-Type"] == "text/calendar; charset=utf-8")
    }

    @Test(arguments: [
        (HTTPResponse.reply(201, "<html>Created</html>", ["ETag": "\"2\""]), "done a b@ \"2\""),
        (.reply(200, "", ["Content-Type": "text/html"]), "done a b@ none"),
        (.reply(204, "", ["ETag": "W/\"2\""]), "done a b@ none"),
        (.reply(204, "", ["ETag": "\"2-gzip\""]), "done a b@ none"),
        (.reply(201, "", ["Location": "https://dav.example.org/me/work/other", "ETag": "2"]), "done other 2"),
        (.reply(201, "", ["Location": "/elsewhere"]), "done a b@ none"),
        (.reply(412), "outdated"), (.reply(404), "outdated"), (.error(409, "<C:no-uid-conflict/>"), "outdated"),
        (.error(403, "<C:no-uid-conflict/>"), "outdated"),
        (.multistatus(DAV.status("/me/work/a", 412, condition: "<C:no-uid-conflict/>")), "outdated"),
        (.multistatus(DAV.status("/me/work/a", 412, condition: "<C:valid-calendar-data/>")), "refused"),
        (.error(403, "<C:max-resource-size/>"), "refused dav.example.org refuses (HTTP 403): the item is too large"),
        (.reply(409), "refused"), (.reply(507), "refused"), (.reply(502), "unsure"), (.reply(202), "unsure"),
    ])
    func readsTheAnswerToAnUpload(answer: HTTPResponse, start: String) async throws {
        let result = try await upload(ScriptedTransport(answer))
        #expect(result.hasPrefix(start))
    }

    @Test func aNewItemThatIsNotFoundIsRefused() async throws {
        #expect(try await upload(ScriptedTransport(.reply(404)), replacing: nil).hasPrefix("refused"))
    }

    @Test(arguments: [
        (HTTPResponse.reply(200, "<multistatus xmlns='DAV:'/>"), "done"), (.reply(404), "done"), (.reply(410), "done"),
        (.reply(412), "outdated"), (.multistatus(DAV.status("/me/work/a", 423)), "refused"), (.reply(504), "unsure"),
    ])
    func readsTheAnswerToADeletion(answer: HTTPResponse, start: String) async throws {
        let result = try await delete(ScriptedTransport(answer))
        #expect(result.hasPrefix(start))
    }

    @Test func believesNoPortal() async {
        await expectWireError(.badAnswer) { try await upload(ScriptedTransport(.portal)) }
        await expectWireError(.badAnswer) { try await delete(ScriptedTransport(.portal)) }
        await expectWireError(.badAnswer) { try await delete(ScriptedTransport(.redirect("/sign-in"), .reply(404))) }
    }
}
