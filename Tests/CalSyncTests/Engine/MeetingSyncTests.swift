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

    @Test func aStepThatMovesAndEditsAMeetingNotifies() async throws {
        server.calendars.withLock { $0["home"] = MemoryServer.Calendar(name: "Home") }
        server.set(Self.mine, uid: "a")
        let device = try await Device.connected(to: server)
        let edit = Change.edit(Change.Target("a"), TypedChanges(details: EventChanges(location: "Hall")))
        try device.store.perform([.move("a", calendar: "Home"), edit], ChangeOptions(zone: .utc))

        #expect(try await sync(device) == ["MOVE", "PUT", "bo@example.org"])
    }

    @Test func anEditDuringASyncIsNotSilenced() async throws {
        let device = try await Device.connected(to: server)
        try device.importing(Self.mine + Self.mine.replacing("UID:a", with: "UID:b"))

        let report = try await device.sync { [server] request in
            if request.method == "PUT", server.texts().isEmpty {
                let other = String(decoding: request.body, as: UTF8.self).contains("UID:a") ? "b" : "a"
                try device.edit(other, EventChanges(location: "Hall"))
            }
            return server.send(request)
        }
        #expect(server.writes.withLock { $0 } == ["PUT quiet", "PUT"] && report.notified == ["bo@example.org"])
    }

    @Test func aLargeStepNamesEveryoneWhoWillBeNotified() async throws {
        let uids = (0...Effect.maxItems).map { "m\($0)" }
        for uid in uids {
            server.set(Self.mine.replacing("UID:a", with: "UID:\(uid)").replacing("bo@", with: "\(uid)@"), uid: uid)
        }
        let device = try await Device.connected(to: server)
        let everyone = [Effect.Warning.notifies(uids.map { $0 + "@example.org" }.sorted())]

        #expect(
            try device.store.perform(uids.map { .delete(Change.Target($0)) }, ChangeOptions(zone: .utc)).warnings
                == everyone)
        #expect(try device.perform(.undo).warnings == everyone)
    }

    @Test func undoingTheMoveOfOneDayKeepsItsOverride() async throws {
        server.set(Self.mine.replacing("SUMMARY", with: "RRULE:FREQ=DAILY\r\nSUMMARY"), uid: "a")
        let device = try await Device.connected(to: server)
        let later = TypedChanges(details: EventChanges(start: .utc(WallTime(Day(2030, 1, 8), hour: 14))))
        try device.perform(.edit(Change.Target("a", on: Day(2030, 1, 8), scope: .this), later))
        try await device.sync()
        try device.perform(.undo)

        #expect(try await sync(device) == ["PUT", "bo@example.org"])
        #expect(try device.allSeries.flatMap(\.overrides).map(\.start.wallTime.hour) == [9])
    }

    @Test func categoriesThatTheServerPassesOnJoinTheGuests() async throws {
        server.set(Self.theirs, uid: "a")
        let device = try await Device.connected(to: server)
        var changes = EventChanges()
        changes.categories = ["Mine"]
        try device.edit("a", changes)
        server.replace("SUMMARY:", by: "CATEGORIES:Theirs\r\nSUMMARY:", uid: "a")

        #expect(try await device.sync().summary == "merged 1")
        #expect(try device.event("a")?.categories == ["Theirs", "Mine"])
    }

    @Test func aColleaguesCopyKeepsTheAlarmsThatTheyGiveIt() async throws {
        let alarm = { (lead: String) in
            "BEGIN:VALARM\r\nACTION:DISPLAY\r\nTRIGGER:-PT\(lead)\r\nEND:VALARM\r\nEND:VEVENT"
        }
        server.calendars.withLock { $0["cy"] = MemoryServer.Calendar(name: "Cy", owner: "/cy/") }
        server.set(Self.theirs.replacing("END:VEVENT", with: alarm("5M")), uid: "a", in: "cy")
        let device = try await Device.connected(to: server)
        server.set(Self.theirs.replacing("END:VEVENT", with: "SEQUENCE:1\r\n" + alarm("9M")), uid: "a", in: "cy")

        #expect(try await sync(device) == [])
        #expect(try device.event("a")?.alarms.map(\.trigger) == [Alarm(before: EventDuration(minutes: 9)).trigger])
    }

    @Test func sendingAnImportedMeetingTellsItsGuestsOnce() async throws {
        let device = try await Device.connected(to: server)
        try device.importing(Self.mine)
        try await device.sync()
        let sender = MeetingSender(device.synchronizer) { _ in Issue.record("it was mailed too") }

        for recipients in [["bo@example.org"], []] {
            #expect(
                try await sender.send(.request(Change.Target("a")), ChangeOptions(zone: .utc)).recipients == recipients)
        }
        let report = try await sender.send(.cancellation(Change.Target("a")), ChangeOptions(zone: .utc))
        #expect(report.recipients == ["bo@example.org"] && report.deletion != nil)
        #expect(server.writes.withLock { $0 } == ["PUT quiet", "PUT", "DELETE"])
    }

    @Test(arguments: [("Cyrus-HTTP/3", ["bo", "cy"]), ("SOPE 5", ["bo"])])
    func onlyWhatAServerKnowsOfPeopleCounts(name: String, known: [String]) async throws {
        let server = MemoryServer(schedulingAs: name)
        let device = try await Device.connected(to: server)
        let people = [("bo", "2.0", "FREEBUSY:20300107T090000Z/PT1H\n"), ("cy", "2.0", ""), ("gus", "3.7", "")]
        let answer = people.map { name, status, busy in
            "<response><recipient>mailto:\(name)@example.org</recipient><request-status>\(status);x</request-status>"
                + "<calendar-data>BEGIN:VCALENDAR\nBEGIN:VFREEBUSY\n\(busy)END:VFREEBUSY\nEND:VCALENDAR</calendar-data></response>"
        }
        let text = "<schedule-response xmlns='urn:ietf:params:xml:ns:caldav'>\(answer.joined())</schedule-response>"
        let wire = Wire { $0.method == "POST" ? HTTPResponse(status: 200, body: Array(text.utf8)) : server.send($0) }

        let day = DateInterval(start: Zone.utc.date(at: WallTime(Day(2030, 1, 7))), duration: 86400)
        let found = try await Synchronizer(store: device.store, transport: wire).availability(
            of: people.map { $0.0 + "@example.org" }, during: day)
        #expect(found.known.map(\.name) == known.map { $0 + "@example.org" } && found.unknown.count == 3 - known.count)
        #expect(found.known[0].busy == [DateInterval(start: day.start + 9 * 3600, duration: 3600)])
    }

    /// The writes of one sync, and then whom it says that it notified.
    private func sync(_ device: Device) async throws -> [String] {
        server.writes.withLock { $0 = [] }
        let report = try await device.sync()
        #expect(report.failures == [])
        return server.writes.withLock { $0 } + report.notified
    }
}
