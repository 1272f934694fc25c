import CalDates
import CalEvents
import TestSupport
import Testing

@testable import CalStore

struct AddingTests {
    private func event(_ title: String, hour: Int) -> Event {
        let start = WallTime(Day(2014, 9, 2), hour: hour)
        return Event(title, start: .utc(start), end: .time(.utc(start.adding(seconds: 7200))), uid: title)
    }

    @Test func itIsAPlainAddAndAPlainSearch() throws {
        let plain = try TestStore()
        let combined = try TestStore()

        for (title, hour, overlapCount) in [("First", 9, 0), ("Second", 10, 1), ("Third", 9, 2), ("Late", 20, 0)] {
            let event = event(title, hour: hour)
            let conflicts = try plain.store.conflicts(with: EventSeries(event, calendar: "Work"), in: .utc)
            let series = try plain.store.add(event, to: "Work")

            let added = try combined.store.add(event, to: "Work", findingConflictsIn: .utc)

            #expect(added.series == series)
            #expect(added.conflicts == conflicts && conflicts.count == overlapCount)
        }
        #expect(try combined.exported() == plain.exported())
        #expect(try combined.store.undo() == "adding \"Late\"")
    }

    @Test func aSearchThatFailsAddsNothing() throws {
        let test = try TestStore()
        try test.store.add(event("First", hour: 9))
        try test.connect().execute("DELETE FROM calendar")

        #expect(throws: StoreError.self) {
            try test.store.add(event("Second", hour: 9), to: "Work", findingConflictsIn: .utc)
        }
        #expect(try test.connect().integer("SELECT count(*) FROM revision") == 1)
    }

    @Test func anOldStoreIsUpgradedFirst() throws {
        let test = try TestStore(fixture: "format-1.db")
        _ = try test.store.add(event("New", hour: 9), to: "Work", findingConflictsIn: .utc)
        #expect(try test.store.verify() == StoreReport(eventCount: 18))
    }

    @Test func theMainFileAloneHasTheEvent() throws {
        let test = try TestStore()
        _ = try test.store.add(event("New", hour: 9), to: "Work", findingConflictsIn: .utc)

        let mainFile = try Connection(path: test.url.path, isImmutable: true, patience: .zero)
        #expect(try mainFile.integer("SELECT count(*) FROM revision") == 1)
    }
}
