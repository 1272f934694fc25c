import Foundation
import Testing

@testable import CalSync

struct DiscoveryTests {
    private let principal: HTTPResponse = .multistatus(
        DAV.found("/dav/", "<current-user-principal><href>people/me/</href></current-user-principal>"))

    private func homeSet(_ href: String) -> HTTPResponse {
        .multistatus(DAV.found("/p/", "<C:calendar-home-set><href>\(href)</href></C:calendar-home-set>"))
    }

    private func discover(_ server: ScriptedTransport, path: String = "") async throws -> CalDAVPlaces {
        try await CalDAVPlaces.discover(from: URL(web: "https://dav.example.org\(path)"), session: server.session())
    }

    @Test(arguments: [HTTPResponse.portal, .reply(405), .redirect("https://sign-in.example/")])
    func goesFromAFrontPageByTheWellKnownPath(front: HTTPResponse) async throws {
        let server = ScriptedTransport(front, .redirect("/dav/"), principal, homeSet("https://p37.example.org:443/me/"))
        let places = try await discover(server)

        #expect(server.requests.map(\.url.encodedPath) == ["/", "/.well-known/caldav", "/dav/", "/dav/people/me/"])
        #expect(places.homes.map(\.absoluteString) == ["https://p37.example.org:443/me/"])
        #expect(try JSONDecoder().decode(CalDAVPlaces.self, from: JSONEncoder().encode(places)) == places)
    }

    @Test func takesACalendarsOwnAddress() async throws {
        let server = ScriptedTransport(.multistatus(DAV.found("/me/work/", DAV.calendarType)))
        let places = try await discover(server, path: "/me/work")
        #expect(places == CalDAVPlaces(calendar: try URL(web: "https://dav.example.org/me/work/")))
    }

    @Test func takesTheAddressForAHomeAtLast() async throws {
        let home = DAV.found("/me/", DAV.folderType)
        let server = ScriptedTransport(
            .multistatus(home), .reply(404), .multistatus(home, DAV.found("/me/work/", DAV.calendarType)))
        #expect(try await discover(server, path: "/me/").homes.map(\.encodedPath) == ["/me/"])
    }

    @Test func staysOnHTTPSWhenAProxiedServerSaysHTTP() async throws {
        let places = try await discover(ScriptedTransport(homeSet("http://dav.example.org:8080/me/")))
        #expect(places.homes.map(\.absoluteString) == ["https://dav.example.org/me/"])
    }

    @Test func keepsTheLoginFromAHomeOnAStrangeHost() async throws {
        let server = ScriptedTransport(homeSet("https://other.example/me/"))
        let account = CalDAVAccount(places: try await discover(server), session: try server.session())

        await expectWireError(.login, saying: "other.example") { try await account.calendars(syncTokens: [:]) }
        #expect(server.requests.count == 1)
    }

    @Test func saysWhyNothingWasFound() async {
        await expectWireError(.badAnswer, saying: "web page") { try await discover(ScriptedTransport(.portal)) }
        await expectWireError(.refused, saying: "404") { try await discover(ScriptedTransport(.reply(404))) }

        let locked = ScriptedTransport(.challenge("Basic"))
        await expectWireError(.login) { try await discover(locked) }
        #expect(locked.requests.count == 1)
    }
}
