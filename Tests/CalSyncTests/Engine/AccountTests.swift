import CalDates
import CalEvents
import CalICS
import Foundation
import Synchronization
import TestSupport
import Testing

@testable import CalSync

/// Finding, changing and adopting remotes, and what a sync tells.
struct AccountTests {
    private let server = MemoryServer()

    private func reconnect(_ device: Device) async throws -> SyncReport {
        try await device.synchronizer.connect(to: MemoryServer.url, options: RemoteOptions(name: "home"))
    }

    @Test func connectingAgainMergesWhatBothSidesDidMeanwhile() async throws {
        let device = try await Device.connected(to: server, adding: "a", "b", "c")
        try await device.synchronizer.removeRemote(named: "home")
        try device.edit("a", EventChanges(summary: "a here"))
        try device.edit("c", EventChanges(summary: "c here"))
        server.replace("SUMMARY:b", by: "SUMMARY:b there", uid: "b")
        server.replace("SUMMARY:c", by: "SUMMARY:c\r\nLOCATION:Hall", uid: "c")

        #expect(try await reconnect(device).summary == "pulled 1, pushed 1, merged 1")
        #expect(try device.calendarNames == ["Work"] && device.titles == ["a here", "b there", "c here"])
        #expect(server.texts()["c"]?.contains("c here") == true && server.texts()["c"]?.contains("Hall") == true)
    }

    @Test func aLargeCopyIsAdoptedUnderItsOwnName() async throws {
        let device = try Device(server)
        for number in 1...250 {
            server.set(Device.event("e\(number)"), uid: "e\(number)")
        }
        try device.importing((1...120).map { Device.event("e\($0)") }.joined(), into: "Export")

        #expect(try await reconnect(device).summary == "pulled 130")
        #expect(try device.calendarNames == ["Export"])
    }

    @Test func invitationsAloneDoNotGetAPrivateCalendarUploaded() async throws {
        let device = try Device(server)
        for uid in ["a", "b"] {
            let text = Device.event(uid, "ORGANIZER:mailto:bo@example.org", "ATTENDEE:mailto:me@example.org")
            server.set(text, uid: uid)
            try device.importing(text, into: "Private")
        }
        try device.importing(Device.event("secret"), into: "Private")

        _ = try await reconnect(device)
        #expect(server.texts().keys.sorted() == ["a", "b"])
    }

    @Test func aNewAddressKeepsWhatWaitsAndABadOneChangesNothing() async throws {
        let device = try await Device.connected(to: server, adding: "a", "b")
        try device.delete("a")
        let before = try device.store.remotes()
        await #expect(throws: SyncError.self) {
            try await Synchronizer(store: device.store, transport: Wire { _ in throw Wire.failure })
                .editRemote(named: "home", address: "https://nowhere.example/")
        }
        #expect(try device.store.remotes() == before)

        try await device.synchronizer.editRemote(named: "home", address: "https://moved.example/home/")
        let report = try await device.sync { [server] request in
            #expect(request.url.host == "moved.example")
            return server.send(request)
        }
        #expect(try report.summary == "removedThere 1" && device.calendarNames == ["Work"])
    }

    @Test(arguments: ["me@example.org", "me"])
    func aMailAddressLeadsToTheFirstServerThatAnswers(user: String) async throws {
        let login = "Basic " + Data("\(user):secret".utf8).base64EncodedString()
        let device = try Device(
            Wire { [server] request in
                guard request.url.host == "dav.example.org", request.url.port == 8443 else { throw Wire.failure }
                let challenge = HTTPResponse(status: 401, headers: ["WWW-Authenticate": "Basic"])
                return request.headers["Authorization"] == login ? server.send(request) : challenge
            })
        var synchronizer = device.synchronizer
        synchronizer.resolver = { name in
            let servers = [(20, "dav.example.org"), (10, "down.example.org")].map {
                ServiceRecords.Server(priority: $0, weight: 0, port: 8443, host: $1)
            }
            return name == "_caldavs._tcp.example.org"
                ? ServiceRecords(servers: servers, texts: ["path=/home/"]) : ServiceRecords()
        }

        try await synchronizer.connect(to: "me@example.org")
        #expect(try await synchronizer.sync().failures == [])
        #expect(try device.store.remotes().map(\.address) == ["https://dav.example.org:8443/home/"])
    }

    @Test func aServerOutsideTheDomainIsOnlyNamed() {
        let records = ServiceRecords(servers: [.init(priority: 0, weight: 0, port: 443, host: "notexample.org")])
        #expect(
            #expect(throws: SyncError.self) { try records.addresses(of: "example.org") }?.message.contains(
                "https://notexample.org") == true)
    }

    @Test func newsNamesTheOccurrenceAndNotOwnEdits() async throws {
        server.set(Device.event("a", "RRULE:FREQ=DAILY"), uid: "a")
        let device = try await Device.connected(to: server, adding: "b", "c")
        try device.edit("c", EventChanges(summary: "Mine"))
        server.replace("RRULE:FREQ=DAILY", by: "RRULE:FREQ=DAILY\r\nEXDATE:20300109T090000Z", uid: "a")
        server.set(nil, uid: "b")

        let news = try await device.sync().news
        #expect(
            news.map { "\($0.kind) \($0.summary) \($0.earlierEvent?.start.wallTime.day ?? Day(number: 0))" } == [
                "cancelled a 2030-01-09", "cancelled b 2030-01-07",
            ])
        #expect(try await device.sync().news == [])
    }

    @Test(arguments: [false, true])
    func newItemsGoUpSideBySideUnlessTheServerLocks(locks: Bool) async throws {
        let device = try await Device.connected(to: server)
        try device.importing((1...40).map { Device.event("e\($0)") }.joined())
        let load = Mutex((now: 0, most: 0))

        let report = try await device.sync { [server] request in
            guard request.method == "PUT" else { return server.send(request) }
            let count = load.withLock { load in
                load = (load.now + 1, max(load.most, load.now + 1))
                return load.now
            }
            defer { load.withLock { $0.now -= 1 } }
            try await Task.sleep(for: .milliseconds(20))
            return locks && count > 1 ? HTTPResponse(status: 423) : server.send(request)
        }
        #expect(report.summary == "pushed 40" && server.texts().count == 40)
        #expect((2...6).contains(load.withLock { $0.most }))
    }

    @Test(arguments: 1...12)
    func aFirstUploadThatIsCutOffEndsWithNoCopy(seed: Int) async throws {
        var random = SeededGenerator(seed: seed)
        var device = try await Device.connected(to: server)
        try device.importing((1...30).map { Device.event("e\($0)") }.joined())
        _ = try await device.syncBadly(with: server, &random, within: 25)

        #expect(try await device.sync().failures == [])
        #expect(try device.conflicts == [] && device.pendingCount == 0 && device.titles.count == 30)
        #expect(server.calendars.withLock { $0["work"]?.files.count } == 30)
    }

    @Test(.timeLimit(.minutes(2)))
    func watchingSendsAChangeWithoutWaitingForTheClock() async throws {
        let device = try await Device.connected(to: server, adding: "a")
        var reports = device.synchronizer.watch(every: .seconds(3600)).makeAsyncIterator()
        #expect(try await reports.next()?.summary == "")

        try device.edit("a", EventChanges(summary: "New"))
        #expect(try await reports.next()?.summary == "pushed 1")
    }

    @Test func thePauseGrowsWhileOffline() {
        let pauses = [0, 1, 2, 7, 8, 1000].map { Synchronizer.pause(after: $0, interval: .seconds(900)) }
        #expect(pauses == [900, 30, 60, 1920, 3600, 3600].map { Duration.seconds($0) })
    }
}
