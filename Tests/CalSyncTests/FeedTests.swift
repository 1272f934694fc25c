import CalEvents
import CalStore
import CalSync
import Synchronization
import TestSupport
import Testing

struct FeedTests {
    private final class Site: HTTPTransport {
        let answer: Mutex<HTTPResponse> = Mutex(HTTPResponse(status: 404))
        let lastRequest: Mutex<HTTPRequest?> = Mutex(nil)

        func serve(_ text: String, status: Int = 200, headers: [String: String] = [:]) {
            answer.withLock { $0 = HTTPResponse(status: status, headers: headers, body: Array(text.utf8)) }
        }

        func send(_ request: HTTPRequest) -> HTTPResponse {
            lastRequest.withLock { $0 = request }
            return answer.withLock { $0 }
        }
    }

    private static let url = "webcal://feeds.example/private-key.ics"

    private let site = Site()

    @Test func itMirrorsAFeedEvenToAnOlderVersion() async throws {
        let device = try await subscribed(to: feed(event("a", "SEQUENCE:5"), event("b")))
        site.serve(feed(event("a", "SEQUENCE:1\nLOCATION:Hall"), event("c")))

        #expect(try await device.sync().summary == "pulled 2, removedHere 1")
        #expect(try device.event("a")?.location == "Hall")
        #expect(try device.calendarNames == ["Matches"])
        #expect(try device.store.remotes().map(\.address) == ["feeds.example"])
        #expect(throws: StoreError.self) { try device.delete("a") }
    }

    @Test func newStampsAndAnotherOrderAreNoChange() async throws {
        let nameless = "DTSTAMP:20240101T000000Z\nDTSTART:20300108T090000Z\nSUMMARY:No UID"
        let device = try await subscribed(to: feed(event("a", "LOCATION:Hall\nURL:x:y"), nameless))
        let sequence = try device.store.latestChange()
        site.serve(feed(nameless, event("a", "URL:x:y\nLOCATION:Hall")).replacing("20240101", with: "20250202"))

        #expect(try await device.sync().summary == "")
        #expect(try device.store.latestChange() == sequence)
        #expect(try device.titles == ["No UID", "a"])
    }

    @Test func eachItemKeepsTheZonesOfTheFeed() async throws {
        let header = """
            X-WR-TIMEZONE:Asia/Tokyo
            BEGIN:VTIMEZONE\nTZID:Office\nBEGIN:STANDARD\nDTSTART:19700101T000000
            TZOFFSETFROM:+0330\nTZOFFSETTO:+0330\nEND:STANDARD\nEND:VTIMEZONE
            """
        let text = Fixtures.calendar(
            "UID:a\nDTSTART:20300107T090000", "UID:b\nDTSTART;TZID=Office:20300107T090000", header: header)
        let device = try await subscribed(to: text)
        let importer = try Device()
        try importer.importing(text)

        for uid in ["a", "b"] {
            #expect(try device.event(uid)?.start == importer.event(uid)?.start)
        }
    }

    @Test(arguments: [("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")])
    func itAsksWithWhatTheLastGoodDownloadHad(given: String, asked: String) async throws {
        let device = try await subscribed(to: feed(event("a")), headers: [given: "first"])
        site.serve("<html>Sign in</html>", headers: [given: "second"])
        try await device.sync()
        site.serve("", status: 304)

        #expect(try await device.sync().summary == "")
        #expect(site.lastRequest.withLock { $0?.headers[asked] } == "first")
    }

    @Test func aFaultyAnswerDeletesNothingAndKeepsTheAddressSecret() async throws {
        let whole = feed(event("a"), event("b"))
        let device = try await subscribed(to: whole)

        for (text, status) in [(String(whole.dropLast(40)), 200), ("", 200), (feed(), 200), ("", 404), (whole, 500)] {
            site.serve(text, status: status)
            let report = try await device.sync()

            #expect(report.hasFailedWholly)
            #expect(!"\(report.failures)".contains("private-key"))
            #expect(try device.titles == ["a", "b"])
        }
    }

    @Test(arguments: [
        ("text/calendar; Charset=\"ISO-8859-2\"", nil), ("text/calendar; charset=utf-8", "latin2"),
        ("text/plain", "latin2"),
    ])
    func itIsReadInItsCharsetOrInTheEncodingThatWasNamed(type: String, encoding: String?) async throws {
        let device = try Device(site)
        serveInLatin2(uid: "a", type: type)
        try await device.synchronizer.subscribe(to: Self.url, options: RemoteOptions(encoding: encoding))
        serveInLatin2(uid: "b", type: type)
        try await device.sync()

        #expect(try device.event("b")?.location == "Łódź")
    }

    @Test(arguments: ["text/calendar", "text/calendar; charset=binary"])
    func invalidTextIsReportedAndDeletesNothing(type: String) async throws {
        let device = try await subscribed(to: feed(event("a")), headers: ["Content-Type": type])
        serveInLatin2(uid: "b", type: type)

        #expect(try await device.sync().failures.map(\.error.remedy) == [.nameEncoding])
        #expect(try device.titles == ["a"])
    }

    @Test func anUnknownEncodingIsRefused() async throws {
        await expectWireError(.invalidSetting, saying: "no encoding") {
            try await Device(site).synchronizer.subscribe(to: Self.url, options: RemoteOptions(encoding: "runes"))
        }
    }

    @Test func settingsFromBeforeEncodingsStillOpen() async throws {
        let device = try await subscribed(to: feed(event("a")))
        let stored = #"{"allowsHTTP":false,"takesNewCalendars":true,"usesDigest":false}"#
        try device.damage("UPDATE remote SET settings = '\(stored)'")
        site.serve(feed(event("a"), event("b")))

        #expect(try await device.sync().summary == "pulled 1")
    }

    private func serveInLatin2(uid: String, type: String) {
        let body = Array(feed(event(uid, "LOCATION:?")).utf8).replacing("?".utf8, with: [0xA3, 0xF3, 0x64, 0xBC])
        site.answer.withLock { $0 = HTTPResponse(status: 200, headers: ["Content-Type": type], body: body) }
    }

    private func subscribed(to text: String, headers: [String: String] = [:]) async throws -> Device {
        site.serve(text, headers: headers)
        let device = try Device(site)
        try await device.synchronizer.subscribe(to: Self.url)
        return device
    }

    private func event(_ uid: String, _ more: String = "CLASS:PUBLIC") -> String {
        "UID:\(uid)\nDTSTAMP:20240101T000000Z\nDTSTART:20300107T090000Z\nSUMMARY:\(uid)\n\(more)"
    }

    private func feed(_ events: String...) -> String {
        let components = events.map { "BEGIN:VEVENT\n\($0)\nEND:VEVENT\n" }
        return "BEGIN:VCALENDAR\nX-WR-CALNAME:Matches\n\(components.joined())END:VCALENDAR\n"
    }
}
