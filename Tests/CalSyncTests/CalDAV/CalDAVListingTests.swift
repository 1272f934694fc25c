import Testing

@testable import CalSync

struct CalDAVListingTests {
    private let folder: String = DAV.found("/me/work/", DAV.calendarType)
    private let more: String = DAV.status("/me/work/", 507)

    private func listing(_ server: ScriptedTransport, syncToken: String? = "token:now") async throws -> Listing {
        var calendar = DAV.work
        calendar.syncToken = syncToken
        return try await server.account().listing(of: calendar, since: "token:old")
    }

    @Test func tellsChangedFromRemovedAndFailed() async throws {
        let server = ScriptedTransport(
            .multistatus(
                DAV.found("https://dav.example.org/me/work/a%40b", "<getetag>bare</getetag>"),
                DAV.found("relative", "<getetag>1&#10;A: b</getetag>"), DAV.status("/me/work/gone", 404),
                DAV.status("/me/work/failed", 500), DAV.item("../other/c"), DAV.item("sub/"), DAV.token("new")))
        let listing = try await listing(server)

        #expect(listing.etags == [DAV.href("a@b"): "bare", DAV.href("relative"): nil, DAV.href("failed"): nil])
        #expect(listing.etags.keys.contains { $0.spelling == "/me/work/a%40b" })
        #expect(listing.removed == [DAV.href("gone")])
        #expect(!listing.isComplete && listing.syncToken == "token:new")
        #expect(server.requests[0].bodyText.contains(">old<") && !server.requests[0].bodyText.contains("limit"))
    }

    @Test func joinsPages() async throws {
        let server = ScriptedTransport(
            .multistatus(DAV.item("a"), DAV.status("/me/work/b", 404), more, DAV.token("page")),
            .multistatus(DAV.status("/me/work/a", 404), DAV.item("b"), DAV.token("end")))
        let listing = try await listing(server)

        #expect(listing.etags == [DAV.href("b"): "1"] && listing.removed == [DAV.href("a")])
        #expect(listing.syncToken == "token:end")
        #expect(server.requests[1].bodyText.contains(">page<"))
    }

    @Test(arguments: [
        HTTPResponse.error(403, "<valid-sync-token/>"), .reply(500), .reply(415), .reply(418),
        .multistatus(DAV.status("/me/work/", 412)), .multistatus(DAV.status("/me/work/", 507), DAV.token("old")),
    ])
    func listsEverythingWhenATokenIsRefused(refusal: HTTPResponse) async throws {
        let server = ScriptedTransport(refusal, .multistatus(DAV.item("a"), DAV.token("new")))
        let listing = try await listing(server)

        #expect(listing.isComplete && listing.etags == [DAV.href("a"): "1"] && listing.syncToken == "token:new")
        #expect(server.requests[1].bodyText.contains("<D:sync-token/>"))
    }

    @Test func fallsBackOnETags() async throws {
        let server = ScriptedTransport(.reply(403), .reply(403), .multistatus(folder, DAV.item("a")))
        let listing = try await listing(server)
        #expect(listing.isComplete && listing.etags == [DAV.href("a"): "1"] && listing.syncToken == "token:now")
    }

    @Test(arguments: ["ctag:1", nil]) func triesNoReportWithoutAToken(syncToken: String?) async throws {
        let server = ScriptedTransport(.multistatus(folder))
        let listing = try await listing(server, syncToken: syncToken)

        #expect(listing.isComplete && listing.etags.isEmpty && listing.syncToken == syncToken)
        #expect(server.requests.map(\.method) == ["PROPFIND"])
    }

    @Test func takesNoFaultForAnEmptyCalendar() async {
        let answers: [(HTTPResponse, SyncError.Kind)] = [
            (.reply(404), .refused), (.multistatus(DAV.status("/me/work/", 404)), .refused), (.portal, .badAnswer),
            (.reply(207, "<multistatus xmlns='DAV:'>\(DAV.item("a"))"), .badAnswer), (.multistatus(), .badAnswer),
            (.multistatus(folder, more), .badAnswer), (.multistatus(folder, "<response/>"), .badAnswer),
            (.multistatus(DAV.found("/elsewhere/a", "<getetag>1</getetag>"), DAV.token("t")), .badAnswer),
        ]
        for (answer, kind) in answers {
            await expectWireError(kind) { try await listing(ScriptedTransport(answer)) }
        }
    }
}
