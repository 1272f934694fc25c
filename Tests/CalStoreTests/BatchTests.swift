import CalDates
import CalEvents
import CalICS
import CalStore
import Foundation
import TestSupport
import Testing

struct BatchTests {
    private struct Stop: Error {}

    let test: TestStore
    var store: EventStore { test.store }

    init() throws {
        test = try TestStore()
    }

    private func event(_ title: String, day: Int = 2) -> Event {
        Event(title, start: .utc(WallTime(Day(2014, 9, day), hour: 9)), uid: title)
    }

    private func counts(in source: some EventSource) throws -> [String] {
        try source.calendars().map { "\($0.name) \($0.eventCount)" }
    }

    @Test func eventsToDosAndCalendarsChangeAsOneStep() throws {
        let old = try store.add(event("Old"), to: "Home")
        let before = try test.exported()

        try store.batch("planning") { batch in
            try batch.createCalendar("Work")
            let new = try batch.add(event("New", day: 3), to: "Work")
            try batch.update(exactID: new.id) {
                try test.editor.edit($0, at: nil, scope: .all, EventChanges(summary: "Newer"))
            }
            try batch.delete(exactID: old.id)
            let toDo = try batch.add(ToDo("Pay"), to: "Home")
            try batch.updateToDo(exactID: toDo.id) { $0.priority = 1 }
            try batch.completeToDo(toDo.id, in: .utc)

            #expect(try batch.agenda(for: Month(2014, 9).days, in: .utc).occurrences.map(\.summary) == ["Newer"])
            #expect(try batch.toDos().map(\.isDone) == [true])
            #expect(try counts(in: batch) == ["Home 0", "Work 1"])
            #expect(try test.titles() == ["Old"])
        }
        let after = try test.exported()

        #expect(try counts(in: store) == ["Home 0", "Work 1"])
        #expect(try store.history().map(\.label) == ["planning", "adding \"Old\""])
        #expect(try store.undo() == "planning")
        #expect(try test.exported() == before)
        #expect(try counts(in: store) == ["Home 1"])
        #expect(try store.redo() == "planning")
        #expect(try test.exported() == after)
        #expect(try store.verify().faults == [])
    }

    @Test func aBatchThatThrowsOrDoesNothingIsNoStep() throws {
        try store.add(event("Old"))

        #expect(throws: Stop.self) {
            try store.batch("failing") { batch in
                try batch.add(event("New"), to: "Work")
                throw Stop()
            }
        }
        try store.batch("nothing") { _ in }

        #expect(try counts(in: store) == ["default 1"])
        #expect(try store.history().count == 1)
    }

    @Test func aPartThatFailsLeavesNothingBehind() throws {
        let zone =
            "BEGIN:VTIMEZONE\nTZID:Own\nBEGIN:STANDARD\nDTSTART:19700101T000000\nTZOFFSETFROM:+0123\n"
            + "TZOFFSETTO:+0123\nEND:STANDARD\nEND:VTIMEZONE\n"
        let text =
            "BEGIN:VCALENDAR\n\(zone)BEGIN:VEVENT\nUID:z\nSUMMARY:Zoned\nDTSTART;TZID=Own:20140904T090000\n"
            + "END:VEVENT\nEND:VCALENDAR\n"
        try Data(text.utf8).write(to: test.folder["own.ics"])
        let zoned = try ICSFile(contentsOf: test.folder["own.ics"]).series(identifiedBy: "z")

        try store.batch("") { batch in
            let first = try batch.add(event("First"))
            let second = try batch.add(event("Second", day: 3))
            #expect(throws: EventError.self) { try batch.update(exactID: first.id) { _ in [zoned, second] } }
            try batch.save(zoned)
        }

        #expect(try test.titles() == ["First", "Second", "Zoned"])
        #expect(try store.nextUndo()?.label == "adding \"First\"")
        #expect(try store.verify().faults == [])
    }

    @Test func undoGivesBackNamesThatABatchPassedOn() throws {
        for name in ["A", "B", "C"] {
            try store.add(event("In " + name), to: name)
        }
        func places() throws -> [String] {
            try store.series(touching: Day.supported).map { "\($0.summary): \($0.calendar)" }.sorted()
        }

        try store.batch("shuffling") { batch in
            try batch.renameCalendar("A", to: "Spare")
            try batch.renameCalendar("B", to: "A")
            try batch.renameCalendar("Spare", to: "B")
            try batch.removeCalendar("C")
            try batch.add(event("New"), to: "C")
        }

        try store.undo()
        #expect(try places() == ["In A: A", "In B: B", "In C: C"])
        try store.redo()
        #expect(try places() == ["In A: B", "In B: A", "New: C"])
        #expect(try store.verify().faults == [])
    }

    @Test func aWriteInsideAWriteIsRefused() throws {
        let series = try store.add(event("Old"))
        try FileManager.default.createSymbolicLink(at: test.folder["link.db"], withDestinationURL: test.url)
        let sameFile = EventStore(at: test.folder["link.db"])
        let otherFile = EventStore(at: test.folder["other.db"])
        func expectRefusal(_ write: () throws -> Void) {
            let error = #expect(throws: StoreError.self, performing: write)
            #expect(error?.message.hasPrefix("a change cannot start inside another") == true)
        }

        try store.update(series.id) { series in
            expectRefusal { try store.add(event("New")) }
            expectRefusal { try sameFile.undo() }
            try otherFile.add(event("Elsewhere"))
            return [series]
        }
        try store.batch("nesting") { batch in
            expectRefusal { try store.batch("inner") { _ in } }
            try batch.update(exactID: series.id) { series in
                expectRefusal { try batch.add(event("New")) }
                let seen = try counts(in: batch)
                #expect(seen == ["default 1"])
                return [series]
            }
        }

        try store.add(event("Later", day: 3))
        #expect(try test.titles() == ["Old", "Later"])
    }

    @Test func aTaskThatABatchStartsWaitsItsTurn() async throws {
        let task = try store.batch("first") { batch in
            try batch.add(event("Inside"))
            return Task {
                #expect(throws: StoreError.self) { try batch.add(event("Escaped")) }
                try store.add(event("Outside", day: 3))
            }
        }
        try await task.value

        #expect(try store.history().map(\.label) == ["adding \"Outside\"", "first"])
        #expect(try test.titles() == ["Inside", "Outside"])
    }

    @Test func aBatchIsOfNoUseAfterItsEnd() throws {
        let batch = try store.batch("escaping") { $0 }

        #expect(throws: StoreError.self) { try batch.add(event("Late")) }
        #expect(throws: StoreError.self) { try batch.calendars() }
    }
}
