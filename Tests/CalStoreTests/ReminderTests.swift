import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

@testable import CalStore

/// Times are in UTC, on 2 September 2014 unless a day is given. Each claim opens the store anew, as after a restart.
struct ReminderTests {
    let test: TestStore

    init() throws {
        test = try TestStore()
    }

    @Test func eachIsDeliveredOnceAcrossARestartAMissedHourAndAnEdit() throws {
        try add(
            event("a", at: "0900", Self.alarm("-PT15M")),
            event("over", at: "1000", lasting: "PT20M", Self.alarm("-PT5M")),
            event("long", at: "1030", Self.alarm("-PT30M"), Self.alarm("-PT10M")))

        #expect(try claim("08:44:59") == [])
        #expect(try claim("08:45:00") == ["a 08:45"])
        #expect(try claim("08:45:00") == [])

        try test.edit(EventChanges(summary: "Retitled"))
        #expect(try claim("08:50:00") == [])

        try test.edit(EventChanges(start: EventTime(date("09:30:00"), in: .utc)))
        #expect(try claim("09:14:00") == [])
        #expect(try claim("09:40:00") == ["Retitled 09:15"])

        #expect(try claim("10:40:00") == ["long 10:20"])
        #expect(try claim("10:41:00") == [])

        // The clock is set back.
        #expect(try claim("10:21:00") == [])
    }

    @Test func claimsAtTheSameTimeShareNothing() async throws {
        for number in 0..<6 {
            try add(event("e\(number)", at: "0900", Self.alarm("-PT15M")))
        }

        let claimed = try await withThrowingTaskGroup(of: [String].self) { group in
            for _ in 0..<8 {
                group.addTask { try claim("08:50:00", limit: 1) }
            }
            return try await group.reduce([], +)
        }
        #expect(claimed.sorted() == (0..<6).map { "e\($0) 08:45" })
    }

    @Test func eachOccurrenceAndRepetitionReminds() throws {
        try add(event("a", at: "0900", "RRULE:FREQ=DAILY", Self.alarm("-PT10M", "REPEAT:1\nDURATION:PT5M")))

        #expect(try claim("08:50:00") == ["a 08:50"])
        #expect(try next("08:50:00") == date("08:55:00"))
        #expect(try claim("08:55:00") == ["a 08:55"])
        #expect(try next("08:55:00") == date("08:50:00", day: 3))
        #expect(try claim("09:30:00", day: 20) == ["a 08:55"])
    }

    @Test func anAlarmAtOrAfterTheEndComesOnlyOnTime() throws {
        try add(
            event("a", at: "0900", lasting: "PT0S", Self.alarm("PT0S")),
            event("b", at: "0900", lasting: "PT5M", Self.alarm("PT1H")),
            event("c", at: "0900", lasting: "PT5M", Self.alarm("PT2H")),
            event("d", at: "0900", lasting: "PT4M", Self.alarm("PT0S")))

        #expect(try claim("09:04:00") == ["a 09:00"])
        #expect(try claim("10:00:00") == ["b 10:00"])
        #expect(try claim("11:16:00") == [])
    }

    @Test(arguments: [
        "STATUS:CANCELLED\n" + alarm("-PT15M"),
        "ATTENDEE;PARTSTAT=DECLINED:mailto:me@example.org\n" + alarm("-PT15M"),
        "X-MOZ-LASTACK:20140902T084600Z\n" + alarm("-PT15M"),
        alarm("-PT15M", "ACKNOWLEDGED:20140902T084500Z"),
        alarm("-PT15M", "PROXIMITY:ARRIVE"),
    ])
    func someNeverFire(lines: String) throws {
        try add(event("a", at: "0900", lines), event("b", at: "0910", Self.alarm("-PT20M")))

        #expect(try next("08:00:00") == date("08:50:00"))
        #expect(try claim("08:50:00") == ["b 08:50"])
    }

    @Test(arguments: [
        "X-MOZ-LASTACK:20140902T084600Z\n" + alarm("-PT15M"), alarm("-PT15M", "ACKNOWLEDGED:20140902T084600Z"),
    ])
    func anAcknowledgementLeavesLaterOccurrences(lines: String) throws {
        try add(event("a", at: "0900", "RRULE:FREQ=DAILY", lines))

        #expect(try claim("08:50:00") == [])
        #expect(try claim("08:50:00", day: 3) == ["a 08:45"])
    }

    @Test func anAcknowledgementIsWrittenAndReadBack() throws {
        var alarm = Alarm(before: EventDuration(minutes: 5))
        alarm.acknowledged = date("08:46:00")
        alarm.proximity = "DEPART"
        var event = Event("a", start: EventTime(date("09:00:00"), in: .utc), uid: "a")
        event.alarms = [alarm]

        try test.store.add(event)

        #expect(try test.exportedLines().contains("ACKNOWLEDGED:20140902T084600Z"))
        #expect(try test.store.series(identifiedBy: "a").main?.alarms == [alarm])
    }

    @Test func aToDoRemindsWhileItIsOpenButOldOnesAreNotReplayed() throws {
        let alarm = Self.alarm("-PT1H")
        try addToDo("old", "DUE:20140701T090000Z\n\(alarm)")
        try addToDo("open", "DUE:20140903T090000Z\n\(alarm)")
        try addToDo("done", "DUE:20140903T090000Z\nSTATUS:COMPLETED\n\(alarm)")
        try addToDo("seen", "DUE:20140903T090000Z\nX-MOZ-LASTACK:20140903T080100Z\n\(alarm)")
        try addToDo("there", "DUE:20140903T090000Z\n" + Self.alarm("-PT1H", "PROXIMITY:ARRIVE"))

        #expect(try claim("08:00:00") == [])
        #expect(try next("08:00:00") == date("08:00:00", day: 3))
        #expect(try claim("12:00:00", day: 28) == ["open 08:00"])
        #expect(try claim("12:00:00", day: 29) == [])
    }

    @Test func aSnoozeRemindsOnceMoreAndIsNoStep() throws {
        try add(event("a", at: "0900", "RRULE:FREQ=DAILY", Self.alarm("-PT15M")))
        #expect(try claim("08:45:00") == ["a 08:45"])

        try snooze("a", minutes: 5, at: "08:46:00")
        let reminder = try snooze("a", minutes: 10, at: "08:47:00")

        #expect(reminder.occurrence?.start == date("09:00:00"))
        #expect(try next("08:47:00") == date("08:57:00"))
        #expect(try claim("08:56:00") == [])
        #expect(try claim("08:57:00") == ["a 08:57"])
        #expect(try claim("08:58:00") == [])
        #expect(try test.store.history().count == 1)
    }

    @Test func aSnoozeFollowsAMoveAndEndsWithItsSubject() throws {
        try add(event("a", at: "0900"), event("b", at: "0900"))
        try addToDo("open", "PRIORITY:1")
        try addToDo("done", "PRIORITY:1")
        for uid in ["a", "b", "open", "done"] {
            try snooze(uid, minutes: 10, at: "08:00:00")
        }

        try test.edit(EventChanges(start: EventTime(date("11:00:00"), in: .utc)))
        try test.delete("b")
        try test.store.completeToDo("done", in: .utc)

        #expect(try claim("08:10:00") == ["open 08:10", "a 08:10"])
        #expect(try claim("08:11:00") == [])
        #expect(throws: EventError.self) { try snooze("done", minutes: 10, at: "08:11:00") }
        #expect(throws: EventError.self) { try snooze("a", minutes: 0, at: "08:11:00") }
    }

    @Test func otherCalendarsAreLeftForOthers() throws {
        try add(event("a", at: "0900", Self.alarm("-PT15M")))

        #expect(try test.store.claimReminders(at: date("08:50:00"), in: .utc, calendars: ["Work"]) == [])
        #expect(try claim("08:50:00") == ["a 08:45"])
    }

    @Test func oldRowsAreRemovedAndAMissingStoreStaysMissing() throws {
        #expect(try claim("08:50:00") == [])
        #expect(!test.store.exists)

        try add(event("a", at: "0900", "RRULE:FREQ=DAILY", Self.alarm("-PT15M")))
        for day in stride(from: 2, to: 200, by: 10) {
            #expect(try claim("08:50:00", day: day) == ["a 08:45"])
        }
        #expect(try test.connect().integer("SELECT count(*) FROM reminder WHERE uid = 'a'") == 4)
    }

    @Test func aLeasedReminderComesAgainUnlessItsDeliveryIsConfirmed() throws {
        try add(event("a", at: "0900", Self.alarm("-PT15M")))
        func lease(_ time: String) throws -> [DueReminder] {
            try restarted.leaseReminders(at: date(time), in: .utc)
        }

        // A failed delivery, then a killed one, and then a slow one.
        try test.store.releaseReminders(lease("08:45:00"))
        #expect(try lease("08:45:10").count == 1)
        #expect(try lease("08:46:00").isEmpty)

        let slow = try lease("08:47:20")
        #expect(slow.count == 1)
        try test.store.renewLeases(of: slow, at: date("08:49:00"))
        #expect(try lease("08:50:00").isEmpty)

        try test.store.confirmDelivery(of: slow, at: date("08:50:30"))
        #expect(try lease("08:55:00").isEmpty)
    }

    @Test func aReminderThatThunderbirdSnoozedFiresThen() throws {
        let snooze = "X-MOZ-LASTACK:20140902T084600Z\nX-MOZ-SNOOZE-TIME:20140902T085500Z"
        try add(event("a", at: "0900", snooze, Self.alarm("-PT15M")))

        #expect(try claim("08:50:00") == [])
        #expect(try claim("08:55:00") == ["a 08:55"])
    }

    private static func alarm(_ trigger: String, _ more: String = "DESCRIPTION:Soon") -> String {
        "BEGIN:VALARM\nACTION:DISPLAY\nTRIGGER:\(trigger)\n\(more)\nEND:VALARM"
    }

    private func event(_ uid: String, at time: String, lasting length: String = "PT1H", _ more: String...) -> String {
        (["UID:\(uid)", "SUMMARY:\(uid)", "DTSTART:20140902T\(time)00Z", "DURATION:\(length)"] + more)
            .joined(separator: "\n")
    }

    private func add(_ events: String...) throws {
        for event in events {
            try test.importing(Fixtures.calendar(event))
        }
    }

    private func addToDo(_ uid: String, _ lines: String) throws {
        try test.importing(Fixtures.calendar(header: "BEGIN:VTODO\nUID:\(uid)\nSUMMARY:\(uid)\n\(lines)\nEND:VTODO"))
    }

    private func date(_ time: String, day: Int = 2) -> Date {
        let seconds = time.split(separator: ":").reduce(0) { $0 * 60 + (Int($1) ?? 0) }
        return Date(Zone.utc.start(of: Day(2014, 9, 1) + (day - 1)) + seconds)
    }

    private var restarted: EventStore {
        EventStore(at: test.url, zones: Fixtures.zones, ownAddresses: ["me@example.org"]) { TestStore.now }
    }

    private func claim(_ time: String, day: Int = 2, limit: Int? = nil) throws -> [String] {
        try restarted.claimReminders(at: date(time, day: day), in: .utc, limit: limit).map { reminder in
            "\(reminder.summary) \(Zone.utc.wallTime(at: reminder.date).hourAndMinute)"
        }
    }

    private func next(_ time: String) throws -> Date? {
        try restarted.nextReminderDate(after: date(time), in: .utc)
    }

    @discardableResult
    private func snooze(_ id: String, minutes: Int, at time: String) throws -> DueReminder {
        try test.store.snooze(id, for: EventDuration(minutes: minutes), at: date(time), in: .utc)
    }
}
