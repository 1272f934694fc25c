import CalDates
import CalEvents
import CalSync
import Testing

struct ConflictTests {
    private let server = MemoryServer()
    private let device: Device

    /// Both sides have changed the title of "a", and only this one its place.
    init() async throws {
        device = try await Device.connected(to: server, adding: "a", "b")
        try device.edit("a", EventChanges(summary: "mine", location: "Hall"))
        server.set(Device.event("a", title: "theirs"), uid: "a")
        try #require(try await device.sync().summary == "conflicts 1")
    }

    @Test func theirValueShowsAndTheRestIsSent() async throws {
        let conflict = try device.store.conflict(identifiedBy: "a")

        #expect(try device.conflicts == [conflict])
        #expect(try conflict.id == device.store.series(identifiedBy: "a").id)
        #expect(conflict.properties == ["SUMMARY"])
        #expect(conflict.differences.map { $0.mine + $0.theirs } == [["mine", "theirs"]])
        #expect(try device.titles == ["b", "theirs"])
        #expect(server.texts()["a"]?.contains("LOCATION:Hall") == true)
        #expect(try await device.sync().summary == "")
    }

    @Test func choosingMineChangesOnlyWhatWasAtStake() async throws {
        server.replace("LOCATION:Hall", by: "LOCATION:Yard", uid: "a")
        try await device.sync()

        try device.store.resolveConflict("a", keeping: .mine)

        #expect(try device.event("a")?.summary == "mine")
        #expect(try device.event("a")?.location == "Yard")
        #expect(try await device.sync().summary == "pushed 1")
        #expect(try device.conflicts == [])
        #expect(try device.store.undo() == "resolving \"theirs\"")
    }

    @Test func choosingTheirsSendsNothing() async throws {
        try device.store.resolveConflict("a", keeping: .theirs)

        #expect(try await device.sync().summary == "")
        #expect(throws: SyncError.self) { try device.store.conflict(identifiedBy: "a") }
    }

    @Test func aSecondConflictKeepsTheFirst() async throws {
        try device.edit("a", EventChanges(location: "my room"))
        server.replace("LOCATION:Hall", by: "LOCATION:their room", uid: "a")
        try await device.sync()

        let conflict = try device.store.resolveConflict("a", keeping: .mine)

        #expect(conflict.properties == ["LOCATION", "SUMMARY"])
        #expect(try device.event("a")?.summary == "mine")
        #expect(try device.event("a")?.location == "my room")
    }

    @Test func myValueOutlastsTheirDeletionAndTheRemote() async throws {
        server.set(nil, uid: "a")
        #expect(try await device.sync().summary == "removedHere 1")
        let id = try #require(try device.conflicts.first?.id)
        try await device.synchronizer.removeRemote(named: "home")

        try device.store.resolveConflict(String(id.prefix(4)), keeping: .mine)

        #expect(try device.titles == ["b", "mine"])
    }

    @Test func itIsOverOnceAnyoneHasTypedMyValue() async throws {
        server.replace("SUMMARY:theirs", by: "SUMMARY:mine", uid: "a")
        try await device.sync()

        #expect(try device.conflicts == [])
    }
}
