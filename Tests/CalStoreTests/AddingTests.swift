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

    @Test func anOldStoreIsUpgradedFirst() throws {
        let test = try TestStore(fixture: "format-1.db")
        try test.store.add(event("New", hour: 9), to: "Work")
        #expect(try test.store.verify() == StoreReport(eventCount: 18))
    }

    @Test func theMainFileAloneHasTheEvent() throws {
        let test = try TestStore()
        try test.store.add(event("New", hour: 9), to: "Work")

        let mainFile = try Connection(path: test.url.path, isImmutable: true, patience: .zero)
        #expect(try mainFile.integer("SELECT count(*) FROM revision") == 1)
    }
}
