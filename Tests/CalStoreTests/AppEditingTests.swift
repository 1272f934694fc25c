import CalDates
import CalEvents
import CalStore
import Foundation
import TestSupport
import Testing

/// What an app's editor does, through the public API.
struct AppEditingTests {
    let test: TestStore
    let berlin: Zone
    let newYork: Zone
    /// Three Mondays at 15:00 in Berlin. Only Berlin's clocks go back before the last.
    let weekly: EventSeries
    var store: EventStore { test.store }

    init() throws {
        test = try TestStore()
        berlin = try Fixtures.zones.zone(named: "Europe/Berlin")
        newYork = try Fixtures.zones.zone(named: "America/New_York")

        var event = Event("Weekly", start: .zoned(WallTime(Day(2014, 10, 13), hour: 15), berlin), uid: "a")
        event.rules = [RecurrenceRule(.weekly, count: 3)]
        event.alarms = [Alarm(before: EventDuration(minutes: 10))]
        weekly = try test.store.add(event, to: "Home")
    }

    private func shown() throws -> [Occurrence] {
        try test.occurrences(in: Month(2014, 10))
    }

    private func editSecond(_ scope: EditScope, _ change: (inout EventChanges) -> Void) throws {
        var changes = EventChanges()
        change(&changes)

        let occurrence = try shown()[1]
        try store.update(exactID: occurrence.seriesID) {
            try test.editor.edit($0, at: occurrence, scope: scope, changes)
        }
    }

    private func expected<Value>(_ scope: EditScope, _ new: Value, else old: Value) -> [Value] {
        switch scope {
        case .this: [old, new, old]
        case .following: [old, new, new]
        case .all: [new, new, new]
        }
    }

    @Test(arguments: [EditScope.this, .following, .all])
    func detailsAreSetAndCleared(scope: EditScope) throws {
        let guest = Participant(address: "guest@example.org", name: "Guest", answer: .accepted, role: .optional)
        let host = Participant(address: "host@example.org", name: "Host")

        try editSecond(scope) { changes in
            changes.status = .tentative
            changes.transparency = .transparent
            changes.attendees = [guest]
            changes.organizer = host
            changes.categories = ["a, b", "c"]
        }
        let events = try shown().map(\.event)
        #expect(events.map(\.status) == expected(scope, .tentative, else: nil))
        #expect(events.map(\.transparency) == expected(scope, .transparent, else: nil))
        #expect(events.map(\.attendees) == expected(scope, [guest], else: []))
        #expect(events.map(\.organizer?.email) == expected(scope, host.email, else: nil))
        #expect(events.map(\.categories) == expected(scope, ["a, b", "c"], else: []))

        try editSecond(scope) { changes in
            changes.attendees = []
            changes.categories = []
            changes.removals = [.status, .transparency, .organizer]
        }
        #expect(try shown().count == 3)
        let names = ["STATUS", "TRANSP", "ATTENDEE", "ORGANIZER", "CATEGORIES"]
        #expect(try test.exportedLines().filter { names.contains(where: $0.hasPrefix) } == [])
    }

    @Test(arguments: [EditScope.this, .following, .all])
    func theZoneIsSetAndCleared(scope: EditScope) throws {
        try editSecond(scope) { $0.zone = newYork }

        #expect(try shown().map(\.event.start.zone) == expected(scope, newYork, else: berlin))
        var hours = [13, 13, 13]
        if scope == .this {
            hours[2] = 14
        }
        #expect(try shown().map { Zone.utc.wallTime(at: $0.start).hour } == hours)

        try editSecond(scope) { $0.removals = .zone }

        #expect(try shown().map(\.event.start.zone) == expected(scope, nil, else: berlin))
        #expect(try shown().map { Zone.utc.wallTime(at: $0.start).hour } == hours)
    }

    @Test func aNewEventTakesTheZoneUnlessItIsAllDay() throws {
        var details = EventChanges()
        details.zone = newYork
        let day = Day(2014, 10, 13)

        let timed = try test.editor.makeEvent("Call", start: .utc(WallTime(day, hour: 13)), details)

        #expect(timed.start == .zoned(WallTime(day, hour: 9), newYork))
        #expect(try test.editor.makeEvent("Trip", start: .allDay(day), details).start == .allDay(day))
    }

    @Test func theSameZoneAndCalendarAreNoChange() throws {
        try editSecond(.this) { changes in
            changes.zone = berlin
            changes.calendar = "Home"
        }
        #expect(try store.history().count == 1)
    }

    @Test func aSeriesKeepsItsIDInAnotherCalendar() throws {
        try editSecond(.all) { changes in
            changes.calendar = " Work "
            changes.location = "Office"
        }
        #expect(try Set(shown().map { [$0.seriesID, $0.calendar, $0.location] }) == [[weekly.id, "Work", "Office"]])

        try store.undo()
        #expect(try store.series(touching: Day.supported) == [weekly])
    }

    @Test func followingOccurrencesCanChangeCalendarButOneCannot() throws {
        #expect(throws: EventError.self) { try editSecond(.this) { $0.calendar = "Work" } }
        try editSecond(.following) { $0.calendar = "Work" }

        #expect(try shown().map(\.calendar) == ["Home", "Work", "Work"])
        #expect(try shown()[0].seriesID == weekly.id)
    }

    @Test func aSeriesIsSavedMovedAndDeleted() throws {
        var series = try test.editor.edit(weekly, at: shown()[1], scope: .this, EventChanges(summary: "Once"))[0]
        series.calendar = "Work"

        #expect(try store.save(series).id == weekly.id)
        #expect(try shown().map { $0.calendar + " " + $0.summary } == ["Work Weekly", "Work Once", "Work Weekly"])

        let deleted = try store.delete(exactID: weekly.id)
        #expect(try shown() == [])

        try store.save(deleted)
        #expect(try shown().map(\.summary) == ["Weekly", "Once", "Weekly"])
        #expect(throws: EventError.self) { try store.save(EventSeries(nil)) }
    }

    @Test func anExactIDIsNeitherAStartNorAUID() throws {
        let toDo = try store.add(ToDo("Pay", uid: "pay"))

        for name in [String(weekly.id.prefix(5)), weekly.uid, toDo.id, ""] {
            #expect(
                #expect(throws: EventError.self) { try store.update(exactID: name) { _ in [] } }?.kind == .noSuchEvent)
            #expect(throws: EventError.self) { try store.delete(exactID: name) }
        }
        for name in [String(toDo.id.prefix(5)), toDo.uid, weekly.id] {
            #expect(throws: EventError.self) { try store.updateToDo(exactID: name) { $0.priority = 1 } }
        }
        #expect(try store.history().count == 2)
    }

    @Test func aMenuKnowsWhatUndoAndRedoWouldDo() throws {
        func menu() throws -> [String?] { [try store.nextUndo()?.label, try store.nextRedo()?.label] }
        let adding = "adding \"Weekly\""
        let deleting = "deleting \"Weekly\""

        try store.delete(exactID: weekly.id)
        #expect(try menu() == [deleting, nil])
        try store.undo()
        #expect(try menu() == [adding, deleting])
        try store.undo()
        #expect(try menu() == [nil, adding])
        try store.redo()
        #expect(try menu() == [adding, deleting])
        try store.createCalendar("Work")
        #expect(try store.nextRedo() == nil)
    }

    @Test func remindersToScheduleIncludeToDosAndSnoozes() throws {
        var toDo = ToDo("Pay", due: .utc(WallTime(Day(2014, 10, 14), hour: 12)))
        toDo.alarms = [Alarm(before: EventDuration(hours: 1))]
        try store.add(toDo, to: "Bills")
        let now = Zone.utc.date(at: WallTime(Day(2014, 10, 13), hour: 12, minute: 50))
        try store.snooze(weekly.id, for: EventDuration(minutes: 5), at: now, in: .utc)

        let reminders = try store.remindersToSchedule(3, after: now, in: .utc)

        #expect(reminders.map(\.summary) == ["Weekly", "Pay", "Weekly"])
        #expect(reminders.map { $0.date.timeIntervalSince(now) / 60 } == [5, 1330, 10_080])
        #expect(try store.remindersToSchedule(9, after: now, in: .utc, calendars: ["Bills"]).map(\.summary) == ["Pay"])
    }

    @Test func sourcesCombineWithDistinctIDs() throws {
        let other = try TestStore().store
        let copy = try store.series(identifiedBy: weekly.id)
        let list = EventList(series: [copy], colors: ["Home": try #require(CalendarColor("#102030"))])
        let toDo = try store.add(ToDo("Pay"), to: "Bills")

        let all = CombinedSource(
            [CombinedSource([store, other]), list], toDoSources: [store.restrictingToDos(toCalendars: ["Bills"])])

        let ids = [weekly.id, weekly.id + "-3"]
        #expect(try all.occurrences(on: Day(2014, 10, 13), in: .utc).map(\.seriesID).sorted() == ids)
        #expect(try all.search(SearchQuery("week"), at: TestStore.now, in: .utc).count == 2)
        #expect(try all.nextReminders(9, after: TestStore.now, in: .utc).count == 3)
        #expect(
            try all.calendars() == [
                CalendarInfo(name: "Bills"), CalendarInfo(name: "Home", color: list.colors["Home"], eventCount: 2),
            ])
        #expect(try all.openToDos(in: .utc).map(\.id) == [toDo.id, toDo.id + "-4"])
        #expect(try all.toDo(identifiedBy: toDo.id + "-4").summary == "Pay")

        let storeLast = CombinedSource([list, store])
        for id in [weekly.id, weekly.id + "-2"] {
            #expect(try storeLast.series(identifiedBy: id).id == id)
        }
    }
}
