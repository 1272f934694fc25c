import CalEvents
import CalStore
import CalSync
import Testing

struct RemoteCalendarTests {
    private let server = MemoryServer()

    @Test func aCalendarFollowsTheServersNameUntilItIsRenamedHere() async throws {
        let device = try await Device.connected(to: server, adding: "a")
        server.calendars.withLock { $0["work"]?.name = "Job" }
        server.calendars.withLock { $0["work"]?.color = "#CC3300FF" }
        try await device.sync()
        #expect(
            try device.store.calendars() == [CalendarInfo(name: "Job", color: CalendarColor("#cc3300"), eventCount: 1)])

        try device.store.renameCalendar("Job", to: "Office")
        server.calendars.withLock { $0["work"]?.name = "Toil" }
        try await device.sync()
        #expect(try device.calendarNames == ["Office"])
    }

    @Test func aNameThatIsTakenGainsTheRemotes() async throws {
        let device = try Device(server)
        try device.importing(Device.event("private"))

        try await device.synchronizer.connect(to: MemoryServer.url)
        try await device.sync()

        #expect(try device.calendarNames == ["Work", "Work (calendar.example)"])
        #expect(server.texts().isEmpty)
    }

    @Test func onlyTheChosenCalendarsCome() async throws {
        server.calendars.withLock { $0["gym"] = MemoryServer.Calendar(name: "Gym") }
        let all = try await Device.connected(to: server)
        let few = try Device(server)
        await #expect(throws: SyncError.self) {
            try await few.synchronizer.connect(to: MemoryServer.url, only: ["Gyn"])
        }
        #expect(!few.store.exists)
        try await few.synchronizer.connect(to: MemoryServer.url, only: ["Gym"])

        server.calendars.withLock { $0["club"] = MemoryServer.Calendar(name: "Club") }
        try await all.sync()
        try await few.sync()

        #expect(try all.calendarNames == ["Club", "Gym", "Work"])
        #expect(try few.calendarNames == ["Gym"])
    }

    @Test func anAccountIsNotConnectedTwice() async throws {
        let device = try await Device.connected(to: server, adding: "a")

        await #expect(throws: SyncError.self) { try await device.synchronizer.connect(to: MemoryServer.url) }

        #expect(try device.titles == ["a"])
    }

    @Test func aRemovedCalendarStaysAwayUntilItIsAskedFor() async throws {
        let device = try await Device.connected(to: server, adding: "a", "b")
        try device.store.removeCalendar("Work")
        #expect(try await device.sync().summary == "")
        #expect(try device.calendarNames == [])

        try device.store.undo()
        #expect(try await device.sync().summary == "")

        try device.store.removeCalendar("Work")
        #expect(try await device.synchronizer.createCalendar(named: "Work", on: "home").summary == "pulled 2")
    }

    @Test func undoingTheOnlyEventOfAnUploadedCalendarDeletesItThere() async throws {
        let device = try await Device.connected(to: server)
        try device.importing(Device.event("ferry"), into: "Trips")
        server.calendars.withLock { $0["trips"] = MemoryServer.Calendar(name: "Trips") }
        #expect(try await device.synchronizer.createCalendar(named: "Trips", on: "home").summary == "pushed 1")

        try device.store.undo()

        #expect(try await device.sync().summary == "removedThere 1")
    }

    @Test func aCalendarThatIsGoneNeedsConsentAndLeavesWhatWasEdited() async throws {
        let device = try await Device.connected(to: server, adding: "a", "b", "c")
        try device.edit("a", EventChanges(summary: "a here"))
        server.calendars.withLock { $0["work"] = nil }

        let refusal = try await device.sync()
        #expect(refusal.failures.map(\.error.kind) == [.emptied])
        #expect(refusal.hasFailedWholly)
        #expect(try device.titles.count == 3)

        #expect(try await device.sync(SyncOptions(allowsEmpty: true)).summary == "removedHere 2")
        #expect(try device.titles == ["a here"])
        #expect(try device.store.remotes().flatMap(\.calendars) == [])
    }

    @Test func aChangeWaitsInACalendarThatHasBecomeReadOnly() async throws {
        let device = try await Device.connected(to: server, adding: "a")
        try device.edit("a", EventChanges(summary: "a here"))
        server.calendars.withLock { $0["work"]?.isReadOnly = true }

        #expect(try await device.sync().summary == "failed 1")
        #expect(throws: StoreError.self) { try device.delete("a") }

        server.calendars.withLock { $0["work"]?.isReadOnly = false }
        #expect(try await device.sync().summary == "pushed 1")
    }

    @Test func aPasswordComesFromItsCommandInEachSyncAndIsNotStored() async throws {
        let device = try Device(
            Wire { request in
                let isKnown = request.headers["Authorization"] == "Basic bWU6b3Blbi1zZXNhbWU="
                return isKnown ? server.send(request) : HTTPResponse(status: 401)
            })
        var synchronizer = device.synchronizer
        synchronizer.environment = ["SECRET": "open-sesame\nand notes"]
        let options = RemoteOptions(user: "me", passwordCommand: "echo \"$SECRET\"")

        try await synchronizer.connect(to: MemoryServer.url, options: options)
        #expect(try await synchronizer.sync().failures == [])
        #expect(try !device.storedBytes.contains("open-sesame".utf8))

        synchronizer.environment = [:]
        #expect(try await synchronizer.sync().failures.map(\.error.kind) == [.login])
    }
}
