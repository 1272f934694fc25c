import CalDates
import CalEvents
import CalICS
import Foundation
import Synchronization
import TestSupport
import Testing

@testable import CalStore

struct LiveQueryTests {
    let test: TestStore
    let september: ClosedRange<Day> = Month(2014, 9).days
    let inDecember: Event = Event("Party", start: .allDay(Day(2014, 12, 31)))

    init() throws {
        test = try TestStore()
        try test.importing(Fixtures.calendar(TestStore.event("a", "One", day: 10)))
    }

    @Test func anAgendaComesAtOnceAndAfterEachChange() async throws {
        var agendas = test.store.liveAgenda(for: september, in: .utc).makeAsyncIterator()
        #expect(try await agendas.next()?.occurrences.map(\.summary) == ["One"])

        try test.edit(EventChanges(summary: "Edited"))
        #expect(try await agendas.next()?.occurrences.map(\.summary) == ["Edited"])

        try test.store.renameCalendar("default", to: "Home")
        #expect(try await agendas.next()?.occurrences.map(\.calendar) == ["Home"])

        try test.delete()
        #expect(try await agendas.next()?.occurrences == [])
    }

    @Test func marksFollowAColour() async throws {
        var marks = test.store.liveMarks(for: september, in: .utc).makeAsyncIterator()
        #expect(try await marks.next()?[Day(2014, 9, 10)].count == 1)

        try test.store.setColor(CalendarColor(hex: 0x123456), ofCalendar: "default")
        #expect(try await marks.next()?[Day(2014, 9, 10)].colors == [CalendarColor(hex: 0x123456)])
    }

    @Test func toDosAreFollowedUntilTheyAreDeleted() async throws {
        var toDos = test.store.liveToDos().makeAsyncIterator()
        #expect(try await toDos.next() == [])

        let added = try test.store.add(ToDo("Taxes"))
        #expect(try await toDos.next()?.map(\.summary) == ["Taxes"])

        try test.store.deleteToDo(added.id)
        #expect(try await toDos.next() == [])
    }

    @Test func aChangeOnOtherDaysDoesNotRunTheQuery() async throws {
        let isAffected = try #require(test.store.liveAgenda(for: september, in: .utc).isAffected)
        let (verdicts, sink) = AsyncStream.makeStream(of: Bool.self)
        let runCount = Mutex(0)
        let query = test.store.observe { change in
            sink.yield(isAffected(change))
            return isAffected(change)
        } _: { _ in
            runCount.withLock { count in
                count += 1
                return count
            }
        }
        var counts = query.makeAsyncIterator()
        #expect(try await counts.next() == 1)

        let waiting = Task { [counts] in
            var counts = counts
            return try await counts.next()
        }
        try test.store.add(inDecember)
        #expect(await verdicts.first { _ in true } == false)

        try test.edit(EventChanges(summary: "Edited"))
        #expect(try await waiting.value == 2)
        #expect(await verdicts.first { _ in true } == true)
    }

    @Test func anEqualAnswerIsNotGivenAgainEvenIfItIsNil() async throws {
        let (eventCounts, sink) = AsyncStream.makeStream(of: Int.self)
        let query = test.store.observe { store -> String? in
            let calendars = try store.calendars()
            sink.yield(calendars[0].eventCount)
            return calendars.dropFirst().first?.name
        }
        var names = query.makeAsyncIterator()
        #expect(try await names.next() == .some(nil))

        let waiting = Task { [names] in
            var names = names
            return try await names.next()
        }
        try test.store.add(inDecember)
        _ = await eventCounts.contains(2)

        try test.store.createCalendar("work")
        #expect(try await waiting.value == "work")
    }

    @Test func damageThatPassesDoesNotEndAQuery() async throws {
        let isBeingCopied = Atomic(true)
        let query = test.store.observe { store in
            guard !isBeingCopied.exchange(false, ordering: .relaxed) else { throw StoreError.damaged("", "cut off") }
            return try store.calendars().map(\.name)
        }
        #expect(try await query.first { _ in true } == ["default"])
    }

    @Test func aGeneralQuerySeesWhatIsNoChange() async throws {
        let other = EventStore(at: test.url)
        let query = test.store.observe { try $0.file.read { try $0.integer("SELECT count(*) FROM remote") } }
        var counts = query.makeAsyncIterator()
        #expect(try await counts.next() == 0)

        try other.change(.remote) {
            try $0.connection.run("INSERT INTO remote (name, kind, url, settings) VALUES ('a', 'feed', '', '')")
        }
        #expect(try await counts.next() == 1)
    }
}
