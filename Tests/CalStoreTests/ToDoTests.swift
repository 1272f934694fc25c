import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

@testable import CalStore

struct ToDoTests {
    private let test: TestStore
    private let berlin: Zone

    private var store: EventStore { test.store }

    init() throws {
        test = try TestStore()
        berlin = try Fixtures.zone("Europe/Berlin")
    }

    // MARK: Reading

    @Test(arguments: [
        ("DUE;VALUE=DATE:20140903", "2014-09-03"),
        ("DUE:20140903T233000", "2014-09-03T23:30:00+02:00"),
        ("DUE:20140903T233000Z", "2014-09-04T01:30:00+02:00"),
        ("DUE;TZID=America/New_York:20140903T090000", "2014-09-03T15:00:00+02:00"),
        ("DTSTART;VALUE=DATE:20140903\nDURATION:P2D", "2014-09-05"),
        ("DTSTART;TZID=Europe/Berlin:20141025T090000\nDURATION:P1DT1H", "2014-10-26T10:00:00+01:00"),
        ("DTSTART:20140903T090000Z\nDURATION:P999999999W", "none"),
        ("DTSTART:20140903T090000Z", "none"),
        ("DUE:soon", "none"),
        ("DUE;VALUE=DATE:20140903\nRRULE:FREQ=WEEKLY\nEXDATE;VALUE=DATE:20140903", "2014-09-10"),
    ])
    func theDueDateIsRead(lines: String, expected: String) throws {
        let toDo = try importing(lines)

        #expect(due(of: toDo) == expected)
        #expect(try ICSFile(text: Fixtures.toDos("UID:a\n" + lines)).toDos() == [toDo])
    }

    @Test(arguments: [
        ("STATUS:NEEDS-ACTION", true, false), ("STATUS:in-process\nPERCENT-COMPLETE:40", true, false),
        ("STATUS:COMPLETED", false, true), ("COMPLETED:20140901T000000Z", false, true),
        ("PERCENT-COMPLETE:100", false, true), ("STATUS:CANCELLED", false, false),
        ("STATUS:NEEDS-ACTION\nCOMPLETED:20140901T000000Z", true, false), ("STATUS:WAITING", true, false),
    ])
    func theProgressIsRead(lines: String, isOpen: Bool, isDone: Bool) throws {
        let toDo = try importing(lines)

        #expect(toDo.isOpen == isOpen && toDo.isDone == isDone)
        #expect(try store.toDos(openUntil: nil).isEmpty != isOpen)
    }

    @Test func theListIsByDueDateAndThenByPriority() throws {
        try test.importing(
            Fixtures.toDos(
                "UID:zero\nSUMMARY:A\nPRIORITY:0", "UID:low\nSUMMARY:B\nPRIORITY:9", "UID:blank",
                "UID:day\nDUE;VALUE=DATE:20140903",
                "UID:urgent\nDUE;VALUE=DATE:20140903\nPRIORITY:1", "UID:time\nDUE:20140903T120000Z",
                "UID:done\nSTATUS:COMPLETED", "UID:late\nDUE;TZID=Pacific/Kiritimati:20140903T010000"))
        func due(on day: Int, today: Int) throws -> [String] {
            let day = Day(2014, 9, day)
            return try store.toDos(dueOn: day...day, today: Day(2014, 9, today), in: berlin).map(\.uid)
        }

        #expect(try store.openToDos(in: berlin).map(\.uid) == ["late", "time", "urgent", "day", "low", "zero"])
        #expect(try due(on: 2, today: 1) == ["late"])
        #expect(try due(on: 3, today: 1) == ["time", "urgent", "day"])
        #expect(try due(on: 5, today: 5) == ["late", "time", "urgent", "day"])
        #expect(try due(on: 6, today: 5) == [])
    }

    @Test(arguments: ["format-1.db", "format-2.db"]) func thoseOfAnOldStoreAppear(name: String) throws {
        let fixture = try TestStore(fixture: name)
        defer { withExtendedLifetime(fixture) {} }
        let old = fixture.store

        #expect(try old.openToDos(in: berlin).map { "\($0.summary) \(due(of: $0))" } == ["Buy tickets 2014-09-03"])
        #expect(try old.completeToDo("tickets@example.org", in: berlin).isDone)
        #expect(try old.verify() == StoreReport(eventCount: 17))
    }

    @Test func aKeptListOfOpenOnesFollowsEveryKindOfChange() throws {
        let list = OpenToDoList(store)
        let changes: [() throws -> Void] = [
            {},
            { try test.importing(Fixtures.toDos("UID:a\nSUMMARY:A", "UID:b\nSUMMARY:B", "UID:blank")) },
            { try store.add(ToDo("C"), to: "Home") },
            { try store.completeToDo("a", in: berlin) },
            { try store.add(Event("Lunch", start: .allDay(Day(2014, 9, 2))), to: "Home") },
            { try store.reopenToDo("a") },
            { try store.updateToDo("b") { $0.summary = "Another" } },
            { try store.renameCalendar("Home", to: "House") },
            { try store.deleteToDo("b") },
            { try store.undo() },
            { try store.removeCalendar("House") },
        ]

        for change in changes {
            try change()
            #expect(try list.current().sorted(in: berlin) == store.openToDos(in: berlin))
        }
        #expect(try list.current().map(\.summary).sorted() == ["A", "Another"])
    }

    // MARK: Writing

    @Test func anEditReplacesOnlyItsLinesAndOutranksTheOldExport() throws {
        let kept = [
            "X-APPLE-SORT-ORDER:7", "RELATED-TO;RELTYPE=PARENT:b", "CATEGORIES:home,garden", "PRIORITY:0",
            "DTSTART:20140901T090000Z", "DURATION:PT48H", "BEGIN:VALARM", "ACTION:DISPLAY", "TRIGGER:-PT5M",
            "X-WR-ALARMUID:1", "END:VALARM",
        ]
        let head = ["DTSTAMP:20300101T000000Z", "SUMMARY;LANGUAGE=en:Old"]
        try importing((head + kept).joined(separator: "\n"))
        let before = try test.exported()

        try store.updateToDo("a") { $0.summary = "New; one,\nEND:VTODO" }

        let changes = try test.exportedLines().difference(from: before.components(separatedBy: "\r\n"))
        #expect(changes.removals.count == head.count)
        #expect(
            try test.exportedLines().filter { !before.contains($0) && !$0.isEmpty } == [
                "DTSTAMP:20300101T000001Z", #"SUMMARY;LANGUAGE=en:New\; one\,\nEND:VTODO"#,
                "LAST-MODIFIED:20300101T000001Z", "SEQUENCE:1",
            ])
        try test.importing(before)
        #expect(try store.toDo(identifiedBy: "a").summary.hasPrefix("New"))
    }

    @Test func finishingIsUndoneToTheByte() throws {
        try importing("SUMMARY:Bins\nDUE;VALUE=DATE:20140903\nRRULE:FREQ=WEEKLY;COUNT=3")
        let before = try test.exported()

        try store.completeToDo("a", in: berlin)

        #expect(try store.undo() == "finishing \"Bins\"" && test.exported() == before)
    }

    @Test func anEditThatChangesNothingIsNoStep() throws {
        try importing("SUMMARY:Same")

        try store.updateToDo("a") { $0.summary = "Same" }
        try store.reopenToDo("a")

        #expect(try store.history().count == 1)
    }

    @Test(arguments: [
        ("DTSTART:20140901T090000Z\nDUE:20140903T090000Z", ["DTSTART;VALUE=DATE:20140901"]),
        ("DTSTART;VALUE=DATE:20140901\nDURATION:P2D", ["DTSTART;VALUE=DATE:20140901"]),
        ("DTSTART;VALUE=DATE:20140920\nDUE;VALUE=DATE:20140921", ["DTSTART;VALUE=DATE:20140910"]),
        (
            "DTSTART;VALUE=DATE:20140901\nDUE;VALUE=DATE:20140903\nRRULE:FREQ=WEEKLY",
            ["DTSTART;VALUE=DATE:20140908", "RRULE:FREQ=WEEKLY"]
        ),
        (
            "DUE:20140903T090000Z\nRRULE:FREQ=WEEKLY;UNTIL=20141001T090000Z",
            ["DTSTART;VALUE=DATE:20140910", "RRULE:FREQ=WEEKLY;UNTIL=20141001"]
        ),
    ])
    func theStartAgreesWithANewDueDate(lines: String, expected: [String]) throws {
        try importing(lines)

        try store.updateToDo("a") { $0.due = .allDay(Day(2014, 9, 10)) }

        #expect(
            try exported("DTSTART", "DUE", "DURATION", "RRULE") == (expected + ["DUE;VALUE=DATE:20140910"]).sorted())
    }

    @Test func aNewOneHasWhatTheStandardAsksFor() throws {
        var toDo = ToDo("Rent", due: .zoned(WallTime(Day(2014, 10, 1), hour: 9), berlin), uid: "a")
        toDo.rules = [RecurrenceRule(.monthly, until: .allDay(Day(2015, 1, 1)))]
        toDo.alarms = [Alarm(.afterEnd(EventDuration(days: -1)))]

        try store.add(toDo)

        #expect(
            try exported("UID", "DTSTAMP", "DTSTART", "DUE", "RRULE", "STATUS", "TRIGGER") == [
                "DTSTAMP:20140906T104000Z", "DTSTART;TZID=Europe/Berlin:20141001T090000",
                "DUE;TZID=Europe/Berlin:20141001T090000", "RRULE:FREQ=MONTHLY;UNTIL=20150101T225959Z",
                "STATUS:NEEDS-ACTION", "TRIGGER;RELATED=END:-P1D", "UID:a",
            ])
        #expect(try test.exportedLines().contains("TZID:Europe/Berlin"))
        #expect(throws: EventError.self) { try store.add(toDo) }
    }

    @Test func whatIsNotValidIsRefused() throws {
        let stored = try importing("SUMMARY:Plain")
        let edits: [(inout ToDo) -> Void] = [
            { $0.priority = 10 }, { $0.percentComplete = -1 }, { $0.rules = [RecurrenceRule(.daily)] },
            { $0.alarms = [Alarm(before: EventDuration(minutes: 5))] }, { $0.due = .allDay(Day(number: 9_000_000)) },
            {
                $0.start = .allDay(Day(2014, 9, 3))
                $0.due = .allDay(Day(2014, 9, 2))
            },
        ]

        for edit in edits {
            #expect(throws: EventError.self) { try store.updateToDo("a", transform: edit) }
        }
        #expect(try store.toDos() == [stored])
    }

    @Test func deletingLeavesAnEventOfTheSameUID() throws {
        try test.importing(Fixtures.calendar(TestStore.event("a", "Event")))
        try importing("SUMMARY:Task")

        try store.deleteToDo("a")

        #expect(try store.toDos().isEmpty && test.titles() == ["Event"])
    }

    // MARK: Finishing

    @Test(arguments: [
        ("DUE;VALUE=DATE:20140131\nRRULE:FREQ=MONTHLY;COUNT=3", ["2014-01-31", "2014-03-31", "2014-05-31"]),
        (
            "DUE;VALUE=DATE:20140131\nRRULE:FREQ=MONTHLY;BYMONTHDAY=-1;UNTIL=20140401",
            ["2014-01-31", "2014-02-28", "2014-03-31"]
        ),
        (
            "DUE;VALUE=DATE:20140131\nRRULE:RSCALE=GREGORIAN;FREQ=MONTHLY;SKIP=BACKWARD;COUNT=3",
            ["2014-01-31", "2014-02-28", "2014-03-31"]
        ),
        (
            "DUE;VALUE=DATE:20140901\nRRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,FR;COUNT=4\nEXDATE;VALUE=DATE:20140915",
            ["2014-09-01", "2014-09-05", "2014-09-19"]
        ),
        (
            "DUE;VALUE=DATE:20140901\nRRULE:FREQ=WEEKLY;COUNT=2\nRDATE;VALUE=DATE:20140903",
            ["2014-09-01", "2014-09-03", "2014-09-08"]
        ),
        (
            "DUE;TZID=Europe/Berlin:20140329T023000\nRRULE:FREQ=DAILY;COUNT=3",
            ["2014-03-29T02:30:00+01:00", "2014-03-30T03:30:00+02:00", "2014-03-31T02:30:00+02:00"]
        ),
        (
            "DTSTART;TZID=Europe/Berlin:20141024T090000\nDUE:20141027T160000Z\nRRULE:FREQ=WEEKLY;COUNT=2",
            ["2014-10-27T17:00:00+01:00", "2014-11-03T17:00:00+01:00"]
        ),
        (
            "DUE:20140227T230000Z\nRRULE:FREQ=MONTHLY;BYMONTHDAY=-1;COUNT=2",
            ["2014-02-28T00:00:00+01:00", "2014-03-31T00:00:00+02:00"]
        ),
        (
            "DTSTART:20140325T080000Z\nDUE:20140325T090000Z\nRRULE:FREQ=WEEKLY;COUNT=2",
            ["2014-03-25T10:00:00+01:00", "2014-04-01T11:00:00+02:00"]
        ),
        ("DTSTART;VALUE=DATE:20140901\nDURATION:P2D\nRRULE:FREQ=WEEKLY;COUNT=2", ["2014-09-03", "2014-09-10"]),
        ("DUE;VALUE=DATE:99991230\nRRULE:FREQ=DAILY", ["9999-12-30", "9999-12-31"]),
        ("DUE;VALUE=DATE:20140901", ["2014-09-01"]),
    ])
    func finishingGoesThroughEachDueDate(lines: String, expected: [String]) throws {
        var toDo = try importing(lines)

        for date in expected {
            #expect(toDo.isOpen && due(of: toDo) == date)
            toDo = try store.completeToDo("a", in: berlin)
        }

        #expect(toDo.isDone && toDo.completed == TestStore.now && due(of: toDo) == expected.last)
        #expect(try store.reopenToDo("a").isOpen && store.completeToDo("a", in: berlin).isDone)
    }

    @Test func theCountTheStartAndFixedAlarmsMoveOn() throws {
        try importing(
            """
            DTSTART;VALUE=DATE:20141020\nDUE;VALUE=DATE:20141022\nRRULE:FREQ=WEEKLY;COUNT=5\nSTATUS:IN-PROCESS
            PERCENT-COMPLETE:50\nBEGIN:VALARM\nACTION:AUDIO\nTRIGGER;VALUE=DATE-TIME:20141022T070000Z\nEND:VALARM
            """)

        try store.completeToDo("a", in: berlin)

        #expect(
            try exported("DTSTART", "DUE", "RRULE", "STATUS", "PERCENT", "TRIGGER") == [
                "DTSTART;VALUE=DATE:20141027", "DUE;VALUE=DATE:20141029", "RRULE:FREQ=WEEKLY;COUNT=4",
                "STATUS:NEEDS-ACTION", "TRIGGER;VALUE=DATE-TIME:20141029T080000Z",
            ])
    }

    @Test func overridesFinishAndMoveSingleInstances() throws {
        try test.importing(
            Fixtures.toDos(
                "UID:a\nSUMMARY:Bins\nDTSTART:20140901T060000Z\nDUE:20140901T070000Z\nRRULE:FREQ=WEEKLY;COUNT=4",
                "UID:a\nRECURRENCE-ID:20140901T060000Z\nSTATUS:COMPLETED",
                "UID:a\nSUMMARY:Glass\nRECURRENCE-ID:20140908T060000Z\nDUE:20140909T070000Z",
                "UID:a\nRECURRENCE-ID:20140915T060000Z\nSTATUS:CANCELLED"))
        func text(_ toDo: ToDo) -> String { "\(toDo.summary) \(due(of: toDo).prefix(10)) \(toDo.priority ?? 0)" }

        #expect(try store.toDos().map(text) == ["Glass 2014-09-09 0"])
        #expect(try text(store.updateToDo("a") { $0.priority = 1 }) == "Glass 2014-09-09 1")
        #expect(try text(store.updateToDo("a") { $0.due = .allDay(Day(2014, 9, 10)) }) == "Glass 2014-09-10 1")
        #expect(try text(store.completeToDo("a", in: berlin)) == "Bins 2014-09-22 1")
        #expect(try store.completeToDo("a", in: berlin).isDone)
        #expect(try exported("RECURRENCE-ID").count == 3)
    }

    // MARK: Moving

    @Test func aMoveKeepsTheIDAndTheTextAndIsOneStep() throws {
        try test.importing(Fixtures.calendar(TestStore.event("a", "Event")))
        let id = try importing("SUMMARY:Task").id
        try store.updateToDo(id) { $0.priority = 1 }
        func held(in calendar: String) throws -> HeldItem? {
            try store.dryRun(.edit) { try $0.item(uid: "a", in: calendar) } ?? nil
        }
        let before = try #require(try held(in: "default")).item

        try store.move(id, to: "Work")

        let moved = try #require(try held(in: "Work"))
        #expect(try moved.id == id && held(in: "default") == nil)
        #expect(moved.item.sources.map(\.bytes) == before.sources.map(\.bytes) && moved.item.received?.count == 2)
        #expect(try store.undo() == "moving \"Event\" to \"Work\"")
        #expect(try held(in: "default")?.id == id && store.calendars().map(\.name) == ["default"])
        #expect(try store.verify() == StoreReport(eventCount: 1))
    }

    @Test func aMoveTakesThePlaceOfNothing() throws {
        let id = try importing("SUMMARY:Task").id
        try test.importing(Fixtures.calendar(TestStore.event("a", "Event")), ImportOptions(calendar: "Work"))

        #expect(throws: EventError.self) { try store.move(id, to: "Work") }
        #expect(throws: EventError.self) { try store.move("a", to: "Home") }
        #expect(try store.toDos().map(\.calendar) == ["default"])
    }

    @discardableResult
    private func importing(_ lines: String) throws -> ToDo {
        try test.importing(Fixtures.toDos("UID:a\n" + lines))
        return try store.toDo(identifiedBy: "a")
    }

    private func due(of toDo: ToDo) -> String {
        guard let due = toDo.due else { return "none" }
        guard due.isAllDay else { return berlin.timestamp(for: due.date(for: berlin)) }
        return due.wallTime.day.description
    }

    /// The to-dos' lines that start so, sorted.
    private func exported(_ names: String...) throws -> [String] {
        let lines = try test.exportedLines().drop { $0 != "BEGIN:VTODO" }
        return lines.filter { names.contains(where: $0.hasPrefix) }.sorted()
    }
}
