import CalDates
import CalEvents
import CalSync
import Foundation
import Synchronization
import Testing

/// What is written to a server that schedules. The owner is me@example.org.
struct MeetingSyncTests {
    private static let mine: String = Device.event(
        "a", "ORGANIZER:mailto:me@example.org", "ATTENDEE:mailto:bo@example.org")
    private static let theirs: String = Device.event(
        "a", "ORGANIZER:mailto:bo@example.org", "ATTENDEE:mailto:me@example.org")

    private let server = MemoryServer(schedulingAs: "Cyrus-HTTP/3")

    @Test(arguments: [mine, theirs]) func anImportAndItsUndoingTellNobody(meeting: String) async throws {
        let device = try await Device.connected(to: server)
        try device.importing(meeting)
        #expect(try await sync(device) == ["PUT quiet"])

        #expect(try device.perform(.undo).warnings == [])
        #expect(try await sync(device) == ["DELETE quiet"])
    }

    @Test func theOwnersEditOfAnImportedMeetingNotifiesButAnAlarmDoesNot() async throws {
        let device = try await Device.connected(to: server)
        try device.importing(Self.mine)
        try device.edit("a", EventChanges(alarms: [Alarm(before: EventDuration(minutes: 5))]))
        #expect(try await sync(device) == ["PUT quiet"])

        let effect = try device.perform(
            .edit(Change.Target("a"), TypedChanges(details: EventChanges(location: "Hall"))))
        #expect(effect.warnings == [.notifies(["bo@example.org"])])
        #expect(try await device.sync(SyncOptions(isDryRun: true)).notified == ["bo@example.org"])
        #expect(try await sync(device) == ["PUT", "bo@example.org"])
    }

    @Test func aNewMeetingIsOrganizedByTheAccountAndStartsAtSequenceOne() async throws {
        let device = try await Device.connected(to: server)
        var details = EventChanges(start: .allDay(Day(2030, 1, 1)))
        details.attendees = [Participant(address: "bo@example.org")]
        try device.perform(.addEvent("Review", TypedChanges(details: details)))

        #expect(try await sync(device) == ["PUT", "bo@example.org"])
        #expect(try device.allSeries.map(\.main?.sequence) == [1])

        try device.perform(.undo)
        #expect(try await sync(device) == ["DELETE", "bo@example.org"])
    }

    @Test(arguments: [mine, theirs]) func theServerMovesAMeeting(meeting: String) async throws {
        server.calendars.withLock { $0["home"] = MemoryServer.Calendar(name: "Home") }
        server.set(meeting, uid: "a")
        let device = try await Device.connected(to: server)

        try device.perform(.move("a", calendar: "Home"))

        #expect(try await sync(device) == ["MOVE"])
        #expect(server.texts(in: "home").count == 1 && server.texts().isEmpty)
        #expect(try await device.sync().summary == "")
    }

    @Test func whatCannotGoQuietlyWaitsUntilItMayNotify() async throws {
        let server = MemoryServer(schedulingAs: "SOPE 5")
        let device = try await Device.connected(to: server)
        try device.importing(Self.mine)

        #expect(try await device.sync().failures.map(\.error.remedy) == [.notify])
        #expect(server.texts().isEmpty)

        var options = SyncOptions()
        options.notifies = true
        #expect(try await device.sync(options).notified == ["bo@example.org"])
    }

    @Test func anUpdateTakesTheAnswerBackAndLeavesTheAlarm() async throws {
        server.set(Self.theirs, uid: "a")
        let device = try await Device.connected(to: server)
        try device.edit("a", EventChanges(alarms: [Alarm(before: EventDuration(minutes: 5))]))
        try await device.sync()
        try device.perform(.answer(Change.Target("a"), .accepted, address: "me@example.org"))

        server.set(Self.theirs.replacing("T090000Z", with: "T140000Z\r\nSEQUENCE:1"), uid: "a")

        #expect(try await device.sync().notified == [])
        #expect(try device.event("a")?.ownAnswer == .needsAction)
        #expect(server.texts()["a"]?.contains("VALARM") == true)
    }

    @Test func anInvitationThatComesByMailAndFromTheServerIsOne() async throws {
        let device = try await Device.connected(to: server)
        try device.importing(Self.theirs, into: "Local")
        try device.perform(.answer(Change.Target("a"), .accepted, address: "me@example.org"))
        server.set(Self.theirs, uid: "a")

        #expect(try await sync(device) == ["PUT", "bo@example.org"])
        #expect(try device.allSeries.map(\.calendar) == ["Work"])
        #expect(server.texts()["a"]?.contains("ACCEPTED") == true)
    }

    @Test func theOwnersNotesDoNotGoToACopyInAnotherCalendar() async throws {
        server.calendars.withLock { $0["bo"] = MemoryServer.Calendar(name: "Bo") }
        let device = try await Device.connected(to: server)
        try device.importing(Self.theirs, into: "Local")
        try device.edit("a", EventChanges(notes: "Ask for a raise"))
        server.set(Self.theirs, uid: "a", in: "bo")

        #expect(try await sync(device) == [])
        #expect(try device.allSeries.map(\.calendar).sorted() == ["Bo", "Local"])
    }

    @Test func anUneditedCopyGivesWayToTheServers() async throws {
        let device = try await Device.connected(to: server)
        try device.importing(Self.theirs, into: "Local")
        server.set(Self.theirs.replacing("SUMMARY:a", with: "SUMMARY:Newer"), uid: "a")

        #expect(try await sync(device) == [])
        #expect(try device.titles == ["Newer"] && device.conflicts.isEmpty)
    }

    @Test func whatAServerAddsDoesNotBlockUndo() async throws {
        let device = try await Device.connected(to: server)
        try device.importing(Device.event("a"))
        try await device.sync()
        server.replace("SUMMARY:", by: "CLASS:PUBLIC\r\nSUMMARY:", uid: "a")
        try await device.sync()

        #expect(try device.perform(.undo).leftBehind == [])
        #expect(try device.titles == [])
    }

    /// The writes of one sync, and then whom it says that it notified.
    private func sync(_ device: Device) async throws -> [String] {
        server.writes.withLock { $0 = [] }
        let report = try await device.sync()
        #expect(report.failures == [])
        return server.writes.withLock { $0 } + report.notified
    }
}
