import CalEvents
import Testing

@testable import CalSync

struct CalDAVCalendarsTests {
    private let home: String = DAV.found("/me/", DAV.folderType)

    private func privileges(_ names: String...) -> String {
        let granted = names.map { "<privilege><\($0)/></privilege>" }.joined()
        return "<current-user-privilege-set>\(granted)</current-user-privilege-set>"
    }

    @Test func describesCalendarsInOneRequest() async throws {
        let named = "<displayname>R &amp; D</displayname><A:calendar-color>#CC3300FF</A:calendar-color>"
        let server = ScriptedTransport(
            .multistatus(
                home, DAV.found("/me/work/", DAV.calendarType + named + DAV.token("7") + privileges("read", "write")),
                DAV.found("/me/caf%C3%A9/", DAV.calendarType + "<S:getctag>7</S:getctag>" + privileges("read")),
                DAV.found("https://dav.example.org/me/plain/", DAV.calendarType),
                DAV.found("/me/inbox/", "<resourcetype><C:calendar/><C:schedule-inbox/></resourcetype>"),
                DAV.found("/me/people/", DAV.folderType), DAV.status("/me/broken/", 500)))
        let calendars = try await server.account().calendars(syncTokens: [:])

        #expect(calendars.map(\.name) == ["R & D", "café", "plain"])
        #expect(calendars.map(\.isReadOnly) == [false, true, false])
        #expect(calendars.map(\.syncToken) == ["token:7", "ctag:7", nil])
        #expect(calendars[0].color == CalendarColor(hex: 0xCC3300))
        #expect(calendars[0].href.spelling == "https://dav.example.org/me/work/")
        #expect(server.requests.map { $0.headers["Depth"] } == ["1"])
    }

    @Test(arguments: [("token:1", false), ("ctag:1", true), (nil, true)] as [(String?, Bool)])
    func asksForTheCtagOnlyWithoutTokens(syncToken: String?, asks: Bool) async throws {
        let server = ScriptedTransport(.multistatus(home))
        _ = try await server.account().calendars(syncTokens: [DAV.work.href: syncToken])
        #expect(server.requests[0].bodyText.contains("getctag") == asks)
    }

    @Test func takesNoFailureForAnEmptyAccount() async {
        let answers: [(HTTPResponse, SyncError.Kind)] = [
            (.reply(404), .refused), (.portal, .badAnswer), (.multistatus(), .badAnswer),
            (.reply(207, "<multistatus xmlns='DAV:'>\(home)"), .badAnswer), (.reply(207, "<multistatus/>"), .badAnswer),
            (.multistatus(DAV.status("/me/", 404)), .refused),
            (.multistatus(home, DAV.status("/me/work/", 500)), .refused),
        ]
        for (answer, kind) in answers {
            await expectWireError(kind) {
                try await ScriptedTransport(answer).account().calendars(syncTokens: [DAV.work.href: nil])
            }
        }
    }

    @Test(arguments: [HTTPResponse.reply(404), .reply(410), .multistatus(DAV.status("/me/work/", 404))])
    func findsASingleCalendarGone(answer: HTTPResponse) async throws {
        let account = try ScriptedTransport(answer).account(calendar: DAV.work.href.spelling)
        #expect(try await account.calendars(syncTokens: [:]).isEmpty)
    }

    @Test func comparesPathsDecodedOnce() throws {
        let account = try ScriptedTransport(.reply(500)).account()
        #expect(account.href("/me/a%40b/") == account.href("https://dav.example.org:443/me/a@b"))
        #expect(account.href("/me/100%2525") != account.href("/me/100%25"))
        #expect(account.href(ofNewItem: "n.ics", in: DAV.work).spelling == "/me/work/n.ics")
    }

    @Test func namesANewCalendarAgainIfTheServerIgnoresThat() async throws {
        let server = ScriptedTransport(
            .reply(201), .multistatus(DAV.found("/me/x/", DAV.calendarType)), .multistatus(),
            .multistatus(DAV.found("/me/x/", DAV.calendarType + "<displayname>&lt;a></displayname>")))
        let made = try await server.account().createCalendar(named: "<a>", color: CalendarColor(hex: 0xCC3300))

        #expect(server.requests.map(\.method) == ["MKCALENDAR", "PROPFIND", "PROPPATCH", "PROPFIND"])
        #expect(
            server.requests[0].bodyText.contains(">&lt;a&gt;<") && server.requests[0].bodyText.contains("#CC3300FF"))
        #expect(made.name == "<a>")
        #expect(made.href.spelling == server.requests[0].url.absoluteString)
    }

    @Test func reportsThatNoCalendarWasMade() async {
        let hidden = HTTPResponse.multistatus(DAV.status("/me/x/", 403, condition: "<need-privileges/>"))
        await expectWireError(.refused, saying: "permission") {
            try await ScriptedTransport(hidden, .reply(404)).account().createCalendar(named: "A", color: nil)
        }
        await expectWireError(.refused, saying: "405") {
            try await ScriptedTransport(.reply(405)).account().createCalendar(named: "A", color: nil)
        }
    }
}
