import CalEvents
import CalSync
import Foundation
import Synchronization
import Testing

/// What only some servers do.
struct ServerQuirkTests {
    private let server = MemoryServer()

    @Test func anUploadThatIsStoredUnderAnotherNameIsFoundByItsUID() async throws {
        let device = try await Device.connected(to: server)
        try device.importing(Device.event("a"))
        try await device.sync { [server] request in
            guard request.method == "PUT" else { return server.send(request) }
            server.set(String(decoding: request.body, as: UTF8.self), uid: "a")
            return HTTPResponse(status: 201, headers: ["ETag": "\"1\""])
        }

        #expect(try await device.sync().failures == [])
        try device.edit("a", EventChanges(summary: "New"))
        #expect(try await device.sync().summary == "pushed 1")
        #expect(server.texts()["a"]?.ranges(of: "SUMMARY:").count == 1)
    }

    @Test func aUIDInTheTrashBinIsNotTriedAgain() async throws {
        let device = try await Device.connected(to: server)
        try device.importing(Device.event("a"))
        let text =
            "<error xmlns='DAV:'><message xmlns='http://sabredav.org/ns'>Deleted calendar object with uid already exists</message></error>"
        let count = Mutex(0)

        let report = try await device.sync { [server] request in
            guard request.method == "PUT" else { return server.send(request) }
            count.withLock { $0 += 1 }
            return HTTPResponse(status: 400, body: Array(text.utf8))
        }
        #expect(count.withLock { $0 } == 1 && report.failures.map { $0.error.message.contains("trash bin") } == [true])
    }

    @Test func weakETagsAreNamedAsTheCause() async throws {
        let device = try await Device.connected(to: server, adding: "a")
        try device.edit("a", EventChanges(summary: "New"))

        let report = try await device.sync { [server] request in
            guard request.method != "PUT" else { return HTTPResponse(status: 412) }
            let text = String(decoding: server.send(request).body, as: UTF8.self)
            return HTTPResponse(status: 207, body: Array(text.replacing("<getetag>", with: "<getetag>W/").utf8))
        }
        #expect(report.failures.map { $0.error.message.contains("weak ETags") } == [true])
    }

    @Test func aFeedAmongTheCalendarsIsNamed() async throws {
        let feed = """
            <response><href>/home/moon/</href><propstat><prop><displayname>Moon</displayname><resourcetype><collection/>
            <subscribed xmlns="http://calendarserver.org/ns/"/></resourcetype></prop><status>HTTP/1.1 200 OK</status>
            </propstat></response></multistatus>
            """
        let device = try Device(
            Wire { [server] request in
                let text = String(decoding: server.send(request).body, as: UTF8.self)
                let isList = request.headers["Depth"] == "1" && request.url.path == "/home"
                return HTTPResponse(
                    status: 207, body: Array((isList ? text.replacing("</multistatus>", with: feed) : text).utf8))
            })

        #expect(try await device.synchronizer.connect(to: MemoryServer.url).skippedFeeds == ["Moon"])
    }

    @Test func aFeedThatWantsABrowserIsAskedAsOne() async throws {
        let device = try Device(
            Wire { request in
                let isBrowser = request.headers["User-Agent"]?.hasPrefix("Mozilla") == true
                return isBrowser
                    ? HTTPResponse(status: 200, body: Array(Device.event("a").utf8)) : HTTPResponse(status: 500)
            })

        try await device.synchronizer.subscribe(to: "https://feed.example/a.ics")
        #expect(try device.titles == ["a"])
    }
}
