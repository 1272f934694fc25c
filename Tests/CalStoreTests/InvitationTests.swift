import CalDates
import CalEvents
import CalICS
import CalStore
import Foundation
import TestSupport
import Testing

/// A guest's store, between the organizer's messages and the guest's own edits.
struct InvitationTests {
    let test: TestStore
    let alarm: Alarm = Alarm(before: EventDuration(minutes: 10))

    init() throws {
        test = try TestStore()
    }

    @Test func editsDoNotOutrankTheOrganizer() throws {
        var sam = Organizer()
        try test.importing(sam.request())
        try test.edit(EventChanges(alarms: [Alarm(before: EventDuration(minutes: 5))]))
        try test.edit(EventChanges(notes: "Bring the figures", alarms: [alarm]))
        #expect(try main().sequence == 0)

        sam.sequence = 1
        sam.hour = 11
        #expect(try test.importing(sam.request()).counts == [0, 1, 0, 0, 0, 0])
        #expect(try test.times() == ["01T11", "02T11", "03T11", "04T11", "05T11"])
        #expect(try main().alarms == [alarm] && main().notes == "Bring the figures" && main().sequence == 1)

        try test.importing(sam.cancel())
        #expect(try test.times() == [])
    }

    @Test func whereBothChangedAPropertyTheOrganizersValueCountsButAlarmsStay() throws {
        var sam = Organizer()
        try test.importing(sam.request())
        try test.edit(EventChanges(summary: "Mine", location: "My desk", alarms: [alarm]))

        sam.title = "Theirs"
        sam.more = "BEGIN:VALARM\nACTION:DISPLAY\nTRIGGER:-PT1H\nEND:VALARM"
        try test.importing(sam.request())

        #expect(try main().summary == "Theirs" && main().location == "My desk" && main().alarms == [alarm])
    }

    @Test func onlyAHigherSequenceAsksForANewAnswer() throws {
        var sam = Organizer()
        try test.importing(sam.request())
        try test.answer(.accepted)

        sam.title = "Renamed"
        try test.importing(sam.request())
        #expect(try main().attendees.map(\.answer) == [.accepted])

        sam.sequence = 1
        try test.importing(sam.request())
        #expect(try main().attendees.map(\.answer) == [.needsAction])
    }

    @Test func anAlarmOnOneOccurrenceFollowsTheSeriesAndEndsWithIt() throws {
        var sam = Organizer()
        try test.importing(sam.request())
        try test.edit(on: Day(2014, 9, 3), .this, EventChanges(alarms: [alarm]))

        sam.sequence = 1
        sam.hour = 11
        sam.title = "Later"
        try test.importing(sam.request())
        #expect(try test.times() == ["01T11", "02T11", "03T11", "04T11", "05T11"])
        #expect(try test.occurrences().map(\.event.alarms.count) == [0, 0, 1, 0, 0])
        #expect(try Set(test.titles()) == ["Later"])

        sam.more = "EXDATE:20140903T110000Z"
        try test.importing(sam.request())
        #expect(try test.times() == ["01T11", "02T11", "04T11", "05T11"])
    }

    @Test func aCancellationOfTheRestReachesAnOccurrenceThatTheGuestEdited() throws {
        var sam = Organizer()
        try test.importing(sam.request())
        try test.edit(on: Day(2014, 9, 4), .this, EventChanges(alarms: [alarm]))

        try test.importing(sam.cancel(day: 3).replacing("RECURRENCE-ID", with: "RECURRENCE-ID;RANGE=THISANDFUTURE"))

        #expect(try test.times() == ["01T09", "02T09"])
    }

    @Test func theOrganizerStillReachesTheFollowingOccurrencesThatTheGuestChanged() throws {
        var sam = Organizer()
        try test.importing(sam.request())
        try test.edit(on: Day(2014, 9, 3), .following, EventChanges(alarms: [alarm]))

        sam.sequence = 1
        sam.hour = 11
        try test.importing(sam.request())
        #expect(try test.times() == ["01T11", "02T11", "03T11", "04T11", "05T11"])
        #expect(try test.occurrences().map(\.event.alarms.count) == [0, 0, 1, 1, 1])

        try test.importing(sam.cancel())
        #expect(try test.times() == [])
    }

    @Test func theGuestsOwnOldExportUndoesNothing() throws {
        var sam = Organizer()
        try test.importing(sam.request())
        try test.edit(EventChanges(location: "First", alarms: [alarm]))
        let oldExport = try test.exported()
        try test.edit(EventChanges(location: "Second"))

        #expect(try test.importing(oldExport).counts == [0, 0, 0, 1, 0, 0])
        #expect(try test.importing(test.exported()).counts == [0, 0, 1, 0, 0, 0])

        sam.title = "Renamed"
        try test.importing(sam.request())
        #expect(try main().summary == "Renamed" && main().location == "Second" && main().alarms == [alarm])
    }

    @Test func theOrganizerRaisesTheSequenceOfTheirOwnEvent() throws {
        var sam = Organizer()
        let store = EventStore(at: test.url, ownAddresses: ["SAM@example.org"]) { TestStore.now }
        try test.importing(sam.request())

        try store.update("a") { try test.editor.edit($0, at: nil, scope: .all, EventChanges(summary: "New")) }

        #expect(try main().sequence == 1)
    }

    @Test func aDeclinedOccurrenceIsMarkedFreeAndSilent() throws {
        var sam = Organizer()
        try test.importing(sam.request())
        try test.edit(EventChanges(alarms: [alarm]))

        try test.answer(.declined, on: Day(2014, 9, 2))

        #expect(try test.occurrences().map(\.event.isDeclined) == [false, true, false, false, false])
        #expect(try test.occurrences().map(\.isBusy) == [true, false, true, true, true])
        #expect(try test.store.reminders(on: Month(2014, 9).days, in: .utc).count == 4)
    }

    @Test func anotherAttendeesRefusalIsNotTheOwners() throws {
        var sam = Organizer()
        sam.more = "ATTENDEE;PARTSTAT=DECLINED:mailto:kim@example.org"
        let inputs = [ICSInput(sam.request().utf8)]

        for (owner, isBusy) in [(Organizer.guest, true), ("kim@example.org", false)] {
            let file = try ICSFile(inputs, ownAddresses: [owner]) { TestStore.now }
            #expect(try file.occurrences(on: Day(2014, 9, 1), in: .utc).map(\.isBusy) == [isBusy])
        }
    }

    @Test func anInvitationThatIsSentAgainIsNoStep() throws {
        var sam = Organizer()
        try test.importing(sam.request())

        #expect(try test.importing(sam.request()).counts == [0, 0, 1, 0, 0, 0])

        try test.store.undo()
        #expect(try test.times() == [])
    }

    @Test func anImportSaysWhatItsMessagesDid() throws {
        var sam = Organizer()
        func news(_ message: String) throws -> [String] {
            try test.importing(message).news.map { "\($0.kind) \($0.summary)" }
        }
        let reply = Fixtures.calendar(
            "UID:a\nDTSTAMP:20140802T000000Z\nATTENDEE;PARTSTAT=ACCEPTED:mailto:\(Organizer.guest)",
            header: "METHOD:REPLY")

        #expect(try news(sam.request()) == ["arrived Review"])
        #expect(try news(sam.request()) == [])
        sam.title = "Audit"
        #expect(try news(sam.request()) == ["changed Audit"])
        #expect(try news(reply) == ["answered Audit"])
        #expect(try news(sam.move(day: 2, toHour: 14)) == ["moved Audit"])
        #expect(try news(sam.add(day: 9)) == ["arrived Audit"])
        #expect(try news(sam.cancel(day: 3)) == ["cancelled Audit"])
        #expect(try news(Fixtures.calendar(TestStore.event("b", "Exported"))) == [])
    }

    @Test(arguments: [true, false]) func whatComesFirstAndNamesNoCalendarReachesItsSeries(isWhole: Bool) throws {
        var sam = Organizer()
        let series = sam.request().replacing("METHOD:REQUEST", with: "X-WR-CALNAME:Work")
        try test.importing(sam.move(day: 2, toHour: 14))
        try test.importing(isWhole ? sam.cancel() : sam.cancel(day: 3))

        try test.importing(series)

        #expect(try test.times() == (isWhole ? [] : ["01T09", "02T14", "04T09", "05T09"]))
        #expect(try test.store.calendars().map(\.name) == ["Work"])

        try test.store.undo()
        #expect(try test.store.calendars().map(\.name) == ["default"])
    }

    @Test func aWholeSeriesInTheDefaultCalendarStaysThere() throws {
        var sam = Organizer()
        try test.importing(sam.request())

        try test.importing(sam.request(), ImportOptions(calendar: "Work"))

        #expect(try test.store.calendars().map(\.name) == ["default"])
    }

    /// All 120 orders of five messages, each with the guest's edits and answers at places that a seed chooses.
    @Test(arguments: 0..<5) func theGuestEndsWithTheOrganizersLastWordInEveryOrder(first: Int) throws {
        var sam = Organizer()
        var messages = [sam.request()]
        sam.sequence = 1
        sam.hour = 11
        sam.title = "Audit"
        messages += [sam.request(), sam.move(day: 2, toHour: 14), sam.cancel(day: 3), sam.add(day: 9)]

        var random = SeededGenerator(seed: first)
        for order in Self.orders(of: Array(messages.indices)) where order.first == first {
            let guest = try TestStore()
            var alarms: [Alarm] = []
            for (position, index) in order.enumerated() {
                try guest.importing(messages[index])

                // An alarm is the series' only once the series is known.
                guard order[...position].contains(where: { $0 <= 1 }) else { continue }
                if random.oneIn(2) {
                    alarms = [Alarm(before: EventDuration(minutes: random.int(1...60)))]
                    try guest.edit(EventChanges(alarms: alarms))
                }
                if random.oneIn(3) {
                    try guest.answer(random.pick([.accepted, .tentative]))
                }
                if random.oneIn(3) {
                    try guest.edit(on: Day(2014, 9, random.pick([4, 5])), .this, EventChanges(notes: "Mine"))
                }
            }

            #expect(try guest.times() == ["01T11", "02T14", "04T11", "05T11", "09T11"], "\(order)")
            #expect(try Set(guest.titles()) == ["Audit"], "\(order)")
            #expect(try guest.occurrences().allSatisfy { $0.event.alarms == alarms }, "\(order)")
        }
    }

    private static func orders(of items: [Int]) -> [[Int]] {
        guard items.count > 1 else { return [items] }
        return items.flatMap { first in
            orders(of: items.filter { $0 != first }).map { [first] + $0 }
        }
    }

    private func main() throws -> Event {
        try #require(test.store.series(identifiedBy: "a").main)
    }
}

extension TestStore {
    fileprivate func answer(_ answer: Participant.Answer, on day: Day? = nil) throws {
        try store.perform(.answer(Change.Target("a", on: day), answer, address: Organizer.guest), options)
    }

    /// The day and hour of each occurrence.
    fileprivate func times() throws -> [String] {
        try occurrences().map { String(Zone.utc.timestamp(for: $0.start).dropFirst(8).prefix(5)) }
    }
}
