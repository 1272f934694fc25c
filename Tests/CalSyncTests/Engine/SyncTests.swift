import CalDates
import CalEvents
import CalStore
import CalSync
import Foundation
import Synchronization
import TestSupport
import Testing

struct SyncTests {
    private let server = MemoryServer()

    @Test func aCalendarThatShrinksToLessThanHalfLosesNothingUnasked() async throws {
        let uids = (0..<30).map { "event-\($0)" }
        for uid in uids {
            server.set(Device.event(uid), uid: uid)
        }
        let device = try await Device.connected(to: server)
        for uid in uids.dropFirst(5) {
            server.set(nil, uid: uid)
        }

        #expect(try await device.sync().summary == "failed 1")
        #expect(try device.titles.count == 30)

        #expect(try await device.sync(SyncOptions(allowsEmpty: true)).summary == "removedHere 25")
        #expect(try device.store.trash().map(\.deleter) == Array(repeating: .sync, count: 25))
    }

    @Test func aSyncedItemIsNotMovedToACalendarThatDoesNotExist() async throws {
        let device = try await Device.connected(to: server, adding: "a")

        #expect(throws: EventError.self) { try device.perform(.move("a", calendar: "Wrok")) }
        #expect(try await device.sync().summary == "")
    }

    @Test func aNewEventGoesToTheOnlySyncedCalendar() async throws {
        let device = try await Device.connected(to: server)

        try device.perform(.addEvent("Lunch", TypedChanges(details: EventChanges(start: .allDay(Day(2030, 1, 1))))))

        #expect(try await device.sync().summary == "pushed 1")
    }

    @Test(arguments: [true, false])
    func anItemThatIsMovedHereAndEditedThereEndsAsOne(moverSyncsFirst: Bool) async throws {
        server.calendars.withLock { $0["home"] = MemoryServer.Calendar(name: "Home") }
        let mover = try await Device.connected(to: server, adding: "a")
        let editor = try await Device.connected(to: server)
        try mover.perform(.move("a", calendar: "Home"))
        try editor.edit("a", EventChanges(summary: "Edited"))

        for device in moverSyncsFirst ? [mover, editor, mover] : [editor, mover, editor] {
            try await device.sync()
        }

        for device in [mover, editor] {
            #expect(try device.allSeries.map { "\($0.summary) in \($0.calendar)" } == ["Edited in Home"])
        }
    }

    @Test func everyKindOfChangeGoesBothWaysAsADryRunHasSaid() async throws {
        let device = try await Device.connected(to: server, adding: "a", "b", "c", "d", "e")
        try device.importing(Device.event("mine"))
        try device.edit("a", EventChanges(summary: "a here"))
        try device.delete("b")
        try device.edit("e", EventChanges(summary: "e here"))
        server.set(Device.event("theirs"), uid: "theirs")
        server.set(Device.event("c", title: "c there"), uid: "c")
        server.set(nil, uid: "d")
        server.set(Device.event("e", "LOCATION:Hall"), uid: "e")
        let expected = "pulled 2, pushed 2, removedHere 1, removedThere 1, merged 1"

        let before = (try device.store.icsData(), server.texts())
        #expect(try await device.sync(SyncOptions(isDryRun: true)).summary == expected)
        #expect(try before == (device.store.icsData(), server.texts()))
        #expect(try device.pendingCount == 4)

        #expect(try await device.sync().summary == expected)
        let other = try await Device.connected(to: server)
        #expect(try other.titles == ["a here", "c there", "e here", "mine", "theirs"])
        #expect(try device.titles == other.titles)
        #expect(try other.event("e")?.location == "Hall")
        #expect(try device.pendingCount == 0)
    }

    @Test func nothingToDoTakesOneRequestAndAddsNoHistory() async throws {
        let device = try await Device.connected(to: server, adding: "a", "b")
        let sequence = try device.store.latestChange()
        try device.edit("a", EventChanges(summary: "for a moment"))
        try device.store.undo()

        let methods = Mutex<[String]>([])
        let report = try await device.sync { request in
            methods.withLock { $0.append(request.method) }
            return server.send(request)
        }

        #expect(report.summary == "")
        #expect(methods.withLock { $0 } == ["PROPFIND"])
        #expect(try device.store.latestChange() == sequence + 2)
        #expect(try device.store.remotes().first?.lastSync == Device.now)
    }

    @Test func whatAnotherProgramWroteGoesBackUnchanged() async throws {
        let zone = """
            X-OWNER:kept
            BEGIN:VTIMEZONE\nTZID:Office\nX-NOTE:kept\nBEGIN:STANDARD\nDTSTART:19700101T000000
            TZOFFSETFROM:+0330\nTZOFFSETTO:+0330\nEND:STANDARD\nEND:VTIMEZONE
            """
        let lines = "UID:a\nDTSTAMP:20240101T000000Z\nDTSTART;TZID=Office:20300107T090000\nX-DATA;X-KEY=\"a:b\":1"
        let written = Fixtures.calendar(lines, header: "PRODID:-//Other//EN\n" + zone)
        server.set(written, uid: "a")
        let device = try await Device.connected(to: server)

        try device.edit("a", EventChanges(location: "Hall"))
        try await device.sync()

        let old = Set(written.split(whereSeparator: \.isNewline))
        let new = Set(try #require(server.texts()["a"]).split(whereSeparator: \.isNewline))
        #expect(old.subtracting(new) == ["DTSTAMP:20240101T000000Z"])
        let gained = new.subtracting(old).map { $0.prefix { $0 != ":" } }
        #expect(gained.sorted() == ["DTSTAMP", "LAST-MODIFIED", "LOCATION", "SEQUENCE"])
    }

    @Test func aDefaultZoneGoesUpAsATZID() async throws {
        let device = try await Device.connected(to: server)
        try device.importing(Fixtures.calendar("UID:a\nDTSTART:20300107T090000", header: "X-WR-TIMEZONE:Asia/Tokyo"))

        #expect(try await device.sync().summary == "pushed 1")

        let text = try #require(server.texts()["a"])
        #expect(text.contains("DTSTART;TZID=Asia/Tokyo:20300107T090000") && text.contains("TZID:Asia/Tokyo"))
        #expect(try await device.sync().summary == "")
    }

    @Test func anOrganizersNextMessageStillKeepsTheGuestsAlarm() async throws {
        func request(sequence: Int, title: String) -> String {
            let people = "ORGANIZER:mailto:sam@example.org\nATTENDEE:mailto:me@example.org"
            let text = Device.event("a", title: title, "SEQUENCE:\(sequence)", people)
            return text.replacing("VERSION:2.0", with: "VERSION:2.0\nMETHOD:REQUEST")
        }
        let device = try await Device.connected(to: server)
        try device.importing(request(sequence: 0, title: "First"))
        try await device.sync()
        server.replace(
            "END:VEVENT", by: "BEGIN:VALARM\nACTION:DISPLAY\nTRIGGER:-PT5M\nEND:VALARM\nEND:VEVENT", uid: "a")
        try await device.sync()

        try device.importing(request(sequence: 1, title: "Second"))
        #expect(try device.titles == ["Second"])
        #expect(try device.event("a")?.alarms.count == 1)

        // The server learns of a later version first, and an older mail must not take that back.
        try await device.sync()
        server.set(request(sequence: 3, title: "Fourth"), uid: "a")
        try await device.sync()
        try device.importing(request(sequence: 2, title: "Third"))
        #expect(try device.titles == ["Fourth"])
    }

    @Test func theSameItemMadeOnBothSidesAtOnceBecomesOne() async throws {
        let device = try await Device.connected(to: server)
        try device.importing(Device.event("a", "LOCATION:Hall"))

        let report = try await device.sync { request in
            if request.method == "PUT", server.texts().isEmpty {
                server.set(Device.event("a", "DESCRIPTION:Notes"), uid: "a")
            }
            return server.send(request)
        }

        #expect(report.summary == "merged 1")
        let other = try await Device.connected(to: server)
        #expect(try other.event("a")?.location == "Hall")
        #expect(try other.event("a")?.notes == "Notes")
    }

    @Test func aRefusedItemWaitsAndTheOthersGoThrough() async throws {
        let device = try await Device.connected(to: server, adding: "a", "b")
        try device.edit("a", EventChanges(summary: "refused"))
        try device.edit("b", EventChanges(summary: "taken"))

        let report = try await device.sync { request in
            let isRefused = String(decoding: request.body, as: UTF8.self).contains("SUMMARY:refused")
            return isRefused ? HTTPResponse(status: 403) : server.send(request)
        }

        #expect(report.summary == "pushed 1, failed 1")
        #expect(report.failures.map(\.uid) == ["a"])
        #expect(try device.pendingCount == 1)
        #expect(try await device.sync().summary == "pushed 1")
    }

    @Test func anUnreadableItemIsReportedAndNotWrittenOver() async throws {
        let device = try await Device.connected(to: server, adding: "a", "b")
        let garbled = String(Device.event("a").dropLast(30))
        server.set(garbled, uid: "a")
        try device.edit("a", EventChanges(summary: "a here"))

        for _ in 1...2 {
            #expect(try await device.sync().failures.map(\.uid) == ["a"])
        }
        #expect(server.texts()["a"] == garbled)

        server.set(Device.event("a", "LOCATION:Hall"), uid: "a")
        #expect(try await device.sync().summary == "merged 1")
    }

    @Test func aCalendarThatIsRemovedDuringASyncDeletesNothingThere() async throws {
        let device = try await Device.connected(to: server, adding: "a", "b")
        server.set(Device.event("c"), uid: "c")

        try await device.sync { request in
            if request.method == "REPORT", try !device.calendarNames.isEmpty {
                try device.store.removeCalendar("Work")
            }
            return server.send(request)
        }

        #expect(server.texts().count == 3)
        #expect(try device.calendarNames == [])
    }

    @Test func aCancelledSyncStopsAndTheNextFinishes() async throws {
        let device = try await Device.connected(to: server, adding: "a", "b")
        try device.edit("a", EventChanges(summary: "a here"))
        try device.edit("b", EventChanges(summary: "b here"))

        let task = Task {
            try await device.sync { request in
                if request.method == "PUT" {
                    withUnsafeCurrentTask { $0?.cancel() }
                }
                return server.send(request)
            }
        }

        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(try await device.sync().summary == "pushed 1")
    }

    @Test func syncsAtOnceTakeTurns() async throws {
        let device = try await Device.connected(to: server)
        for uid in ["a", "b", "c"] {
            try device.importing(Device.event(uid))
        }

        async let first = device.sync()
        async let second = device.sync()

        #expect(try await [first.summary, second.summary].sorted() == ["", "pushed 3"])
    }

    @Test func aLargeUploadThatLosesItsLineMakesNoCopies() async throws {
        let device = try await Device.connected(to: server)
        try device.importing((0..<130).map { Device.event("e\($0)") }.joined())

        let interrupted = try await device.sync { request in
            let response = server.send(request)
            guard server.texts().count < 21 else { throw Wire.failure }
            return response
        }

        let arrivedCount = server.texts().count
        #expect(interrupted.failures.count == 1 && (15...20).contains(interrupted.counts.pushed))
        #expect(!interrupted.hasFailedWholly)
        #expect(try await device.sync().summary == "pushed \(130 - arrivedCount)")
        #expect(try await Device.connected(to: server).titles == device.titles)
    }

    @Test func anItemThatDamageHidesIsNotDeletedThere() async throws {
        let device = try await Device.connected(to: server, adding: "a", "b")
        try device.damage("DELETE FROM item WHERE uid = 'a'")
        await #expect(throws: StoreError.self) { try await device.sync() }

        try device.damage("UPDATE revision SET text = x'00' WHERE uid = 'a'")
        _ = try device.store.repair()

        #expect(try await device.sync().summary == "pulled 1")
        #expect(try device.titles == ["a", "b"])
    }
}
