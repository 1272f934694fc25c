import Foundation
import Testing

@testable import CalSync

struct HTTPSessionTests {
    private let basic = "Basic bWU6czNjcmV0"
    private let url: URL
    private let plainURL: URL

    init() throws {
        url = try URL(web: "https://dav.example.org/s3cret/?s3cret")
        plainURL = try URL(web: "http://dav.example.org/s3cret/")
    }

    @Test func sendsBasicAtOnceWithTheDefaultLimits() async throws {
        let server = ScriptedTransport(.reply(200, "", ["ETAG": " \"1\" ", "X-Odd": "a\rb"]))
        let answer = try await server.session().send("GET", url)

        #expect(answer["etag"] == "\"1\"")
        #expect(answer["X-Odd"] == nil)
        #expect(server.logins == [basic])
        #expect((Duration.seconds(20)...Duration.seconds(29)).contains(server.requests[0].timeout))
        #expect(server.requests[0].sizeLimit == 512 << 20)
    }

    @Test func showsNoSecretWhenPrinted() {
        let login = HTTPRequest.DigestLogin(user: "me", password: "s3cret")
        let request = HTTPRequest(
            method: "GET", url: url, headers: ["Authorization": "s3cret"], timeout: .zero, digestLogin: login)

        for value in [request, login, Credential.token("s3cret"), Credential.password(user: "me", "s3cret")] as [Any] {
            var text = "\(value) \(String(reflecting: value))"
            dump(value, to: &text)
            #expect(!text.contains("s3cret"))
        }
    }

    // MARK: Logins

    @Test(arguments: [#"Basic realm="a, Digest b""#, #"Digest realm="a", Basic realm="a""#])
    func triesAWrongPasswordOnce(challenge: String) async {
        let server = ScriptedTransport(.challenge(challenge))
        await expectWireError(.login, saying: "password") { try await server.session().send("PROPFIND", url) }
        #expect(server.logins == [basic])
    }

    @Test func learnsDigestAndKeepsToIt() async throws {
        let server = ScriptedTransport(.challenge(#"Negotiate, digest realm="x", qop="auth""#), .reply(200))
        let session = try server.session()
        for _ in 0..<2 {
            _ = try await session.send("GET", url)
        }
        #expect(server.logins == [basic, "Digest", "Digest"])
        #expect(session.usesDigest)
    }

    @Test func aDigestLoginIsNeverRepeatedAsBasic() async throws {
        let server = ScriptedTransport(.challenge("Basic"), .reply(200))
        let session = try server.session(prefersDigest: true)

        let error = await #expect(throws: SyncError.self) { try await session.send("GET", url) }

        #expect(error?.kind == .login)
        #expect(server.logins == ["Digest"])
    }

    @Test func sendsNoLoginOverPlainHTTPUnasked() async {
        let server = ScriptedTransport(.challenge("Basic"))
        for method in ["PROPFIND", "GET"] {
            await expectWireError(.login, remedy: .allowHTTP) {
                try await server.session("http://dav.example.org").send(method, plainURL)
            }
        }
        #expect(server.logins == [nil])
    }

    @Test(arguments: [("Basic", "Basic bWU6czNjcmV0"), ("Basic, Digest", "Digest")])
    func waitsForTheChallengeOverAllowedHTTP(challenge: String, login: String) async throws {
        let server = ScriptedTransport(.challenge(challenge), .reply(207))
        let session = try server.session("http://dav.example.org", allowsHTTP: true)
        for _ in 0..<2 {
            _ = try await session.send("PROPFIND", plainURL)
        }
        #expect(server.logins == [nil, login, login])
    }

    @Test func namesTheMissingOrWrongLogin() async {
        let server = ScriptedTransport(.challenge("Bearer"))
        await expectWireError(.login, remedy: .giveLogin) { try await server.session(credential: nil).send("GET", url) }
        await expectWireError(.login, remedy: .giveToken) { try await server.session().send("GET", url) }
        await expectWireError(.login, saying: "token") {
            try await server.session(credential: .token("s3cret")).send("GET", url)
        }
        #expect(server.logins == [nil, basic, "Bearer s3cret"])
    }

    @Test func letsNoValueAddALine() async {
        let server = ScriptedTransport(.reply(200))
        await expectWireError(.login) {
            try await server.session(credential: .token("s3cret\r\nA: b")).send("GET", url)
        }
        await expectWireError(.badAnswer) {
            try await server.session().send("PUT", url, headers: ["If-Match": "1\nA: b"])
        }
        #expect(server.requests.isEmpty)
    }

    // MARK: Redirects

    @Test(arguments: [301, 302, 303, 307, 308])
    func keepsMethodAndBodyOverARedirect(status: Int) async throws {
        let server = ScriptedTransport(
            .redirect("../a b%40/", status: status), .redirect("//u:p@p37.example.org/x"), .reply(207))
        let answer = try await server.session().send("REPORT", url, body: [1, 2])

        #expect(server.requests[1].url.absoluteString == "https://dav.example.org/a%20b%40/")
        #expect(answer.url.absoluteString == "https://p37.example.org/x")
        #expect(server.requests.allSatisfy { $0.method == "REPORT" && $0.body == [1, 2] })
        #expect(server.logins == [basic, basic, basic])
    }

    @Test(arguments: [
        "http://dav.example.org/s3cret", "file:///s3cret", "ftp://dav.example.org/", "https://a%2Fb/", "",
    ])
    func refusesARedirect(location: String) async {
        let server = ScriptedTransport(.redirect(location))
        await expectWireError(.badAnswer) { try await server.session(allowsHTTP: true).send("GET", url) }
        #expect(server.requests.count == 1)
    }

    @Test func leavesACircle() async {
        let server = ScriptedTransport(.redirect("/again"))
        await expectWireError(.badAnswer, saying: "redirects") { try await server.session().send("GET", url) }
        #expect(server.requests.count == 9)
    }

    @Test func followsOnlyAGetToAnotherHost() async throws {
        let feed = ScriptedTransport(.redirect("https://cdn.example/feed"), .reply(200))
        #expect(try await feed.session().send("GET", url).status == 200)
        #expect(feed.logins == [basic, nil])

        let account = ScriptedTransport(.redirect("https://cdn.example/dav"))
        await expectWireError(.login, saying: "cdn.example") { try await account.session().send("PUT", url) }
        #expect(account.requests.count == 1)
    }

    // MARK: Retries

    @Test(arguments: [
        ("2", 2), ("30", 30), ("soon", 1), ("-5", 1), ("Tue, 01 Jan 2030 00:00:07 GMT", 7),
        ("Tue Jan  1 00:00:09 2030", 9), ("Sun, 06 Nov 1994 08:49:37 GMT", 0),
    ])
    func waitsAsRetryAfterAsks(value: String, seconds: Int) async throws {
        let server = ScriptedTransport(.reply(429, "", ["Retry-After": value]), .reply(200))
        #expect(try await server.session().send("GET", url).status == 200)
        #expect(server.pauses == [.seconds(seconds)])
    }

    @Test(arguments: ["31", "99999999999999999999999", "Tue, 01 Jan 2030 00:00:31 GMT"])
    func doesNotWaitLong(value: String) async {
        let server = ScriptedTransport(.reply(503, "", ["Retry-After": value]))
        await expectWireError(.unreachable, saying: "busy") { try await server.session().send("GET", url) }
        #expect(server.pauses.isEmpty)
    }

    @Test func givesUpOnAServerThatStaysBusy() async {
        let server = ScriptedTransport(.reply(503))
        await expectWireError(.unreachable, saying: "503") { try await server.session().send("GET", url) }
        #expect(server.pauses == [.seconds(1), .seconds(2), .seconds(4)])
    }

    @Test func hidesTheTextOfAnotherTransportsError() async {
        struct Chatty: Error {
            let url: URL
        }
        let server = ScriptedTransport { request, _ in throw Chatty(url: request.url) }
        await expectWireError(.unreachable, saying: "dav.example.org") { try await server.session().send("GET", url) }
    }
}
