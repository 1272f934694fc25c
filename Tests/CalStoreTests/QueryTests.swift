import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

@testable import CalStore

/// What the derived tables find must be what looking at every series finds.
struct QueryTests {
    let test: TestStore

    init() throws {
        test = try TestStore()
    }

    @Test func agendasAndRemindersAreThoseOfAllSeries() throws {
        var random = SeededGenerator(seed: 1)
        let zones = try ["America/New_York", "Pacific/Apia", "Asia/Kolkata"].map(Fixtures.zone)
        var file = ICSFile(zones: Fixtures.zones)
        for var event in (0..<80).flatMap({ random.series(uid: "\($0)", in: zones) }) {
            event.alarms = [Alarm(before: EventDuration(days: random.pick([-20, -7, 0, 0, 6, 7, 8, 30])))]
            // Some of them are not valid iCalendar.
            _ = try? file.add(event)
        }
        try test.store.importEvents(from: [ICSInput(file.icsData())])
        let all = EventList(series: try test.store.series(touching: Day.supported))
        #expect(all.series.count > 40)

        for offset in stride(from: -30, to: 130, by: 4) {
            let first = Day(2011, 10, 1) + offset
            let days = first...(first + random.pick([0, 0, 6]))
            let viewer = random.pick(zones)

            #expect(try test.store.agenda(for: days, in: viewer) == all.agenda(for: days, in: viewer))
            #expect(try test.store.reminders(on: days, in: viewer) == all.reminders(on: days, in: viewer))
        }
    }

    @Test func manySeriesAreReadFromOneStateOfTheStore() throws {
        func calendar(titled title: String, sequence: Int) -> String {
            let events = (0..<300).map { TestStore.event("\($0)", title, more: "SEQUENCE:\(sequence)") }
            return Fixtures.calendar(events.joined(separator: "\nEND:VEVENT\nBEGIN:VEVENT\n"))
        }
        try test.importing(calendar(titled: "Old", sequence: 0))

        let found = try test.store.read { snapshot in
            let revisions = try snapshot.connection.integers("SELECT revision FROM item")
            try test.store.renameCalendar(CalendarInfo.defaultName, to: "Other")
            try test.importing(calendar(titled: "New", sequence: 1))
            return try revisions.compactMap(snapshot.series(inRevision:))
        }

        #expect(found?.map { "\($0.summary) \($0.calendar)" } == Array(repeating: "Old default", count: 300))
        #expect(try test.titles() == Array(repeating: "New", count: 300))
    }

    @Test func aSeriesThatCannotOccurIsNotRead() throws {
        try test.importing(Fixtures.calendar(TestStore.event("a", "Tuesdays", more: "RRULE:FREQ=WEEKLY")))
        try test.connect().execute("DELETE FROM record")

        #expect(try test.store.occurrences(on: Day(2014, 9, 10), in: .utc) == [])
        #expect(throws: StoreError.self) { try test.store.occurrences(on: Day(2014, 9, 9), in: .utc) }
    }

    @Test(arguments: [
        "FREQ=YEARLY;INTERVAL=2;COUNT=9;BYWEEKNO=1,-1;BYDAY=MO,SU;WKST=SU;BYSETPOS=-1",
        "FREQ=YEARLY;UNTIL=20200101T000000Z;BYYEARDAY=-366,5;BYHOUR=0,23;BYMINUTE=59;BYSECOND=1,2",
        "RSCALE=HEBREW;FREQ=YEARLY;BYMONTH=5L,7;BYMONTHDAY=30;SKIP=FORWARD",
        "RSCALE=GREGORIAN;FREQ=MONTHLY;BYDAY=-2FR;SKIP=BACKWARD", "FREQ=SECONDLY;UNTIL=20140903",
    ])
    func aRecordKeepsEveryPartOfARule(rule: String) throws {
        let text = Fixtures.calendar(TestStore.event("a", "One", more: "RRULE:\(rule)\nDTSTAMP:20140101T000000Z"))
        try test.importing(text)

        let stored = try test.store.series(identifiedBy: "a").events

        #expect(try stored == ICSFile(text: text).series(identifiedBy: "a").events)
        #expect(stored.first?.rules.count == 1)
    }

    @Test func searchFollowsAdditionsAndRemovalsAcrossBlocks() throws {
        var random = SeededGenerator(seed: 2)
        let words = ["apple", "pear", "plum", "fig"]

        for round in 0..<6 {
            var events: [String] = []
            for number in 0..<60 where !random.oneIn(4) {
                let filler = String(repeating: "x", count: random.pick([0, 0, 300, 300, 9000]))
                let title = "\(random.pick(words)) \(random.pick(words))"
                let notes = "SEQUENCE:\(round)\nDESCRIPTION:\(filler) \(random.pick(words))"
                events.append(TestStore.event("\(number)", title, more: notes))
            }
            let text = Fixtures.calendar(events.joined(separator: "\nEND:VEVENT\nBEGIN:VEVENT\n"))
            try test.importing(text, ImportOptions(calendar: "Fruit", replaces: round % 2 == 1))

            let all = try test.store.series(touching: Day.supported)
            for query in [SearchQuery("plum fig"), SearchQuery(allOf: ["apple", "pear"]), SearchQuery("x fig")] {
                let expected = all.filter { $0.events.contains(where: query.matches) }
                #expect(try test.store.series(matching: query).map(\.uid) == expected.map(\.uid))
            }
            #expect(try test.store.verify().faults == [])
        }
        #expect(try test.connect().integer("SELECT count(*) FROM search") > 5)
    }

    @Test func aPartThatFailsLeavesNoSearchableText() throws {
        try test.importing(Fixtures.calendar(TestStore.event("a", "Kept")))

        try test.store.change(.edit) { change in
            try OpenBatch.run(in: &change) { batch in
                _ = try? batch.add(label: "") { part in
                    let item = try #require(try part.item(uid: "a", in: CalendarInfo.defaultName)).item
                    _ = try part.put(PreparedItem(item), in: "Other", fingerprint: nil, isNew: true)
                    try part.remove(uid: "a", from: CalendarInfo.defaultName)
                    throw CancellationError()
                }
                try batch.add(label: "") { _ in }
            }
        }

        #expect(try test.store.series(matching: SearchQuery("kept")).map(\.calendar) == [CalendarInfo.defaultName])
        #expect(try test.store.verify().faults == [])
    }

    @Test(arguments: [(10, false), (400, true)])
    func ofVeryManyResultsThoseNearTodayAreEnough(enough: Int, isAll: Bool) throws {
        let today = Day(2014, 9, 2)
        try test.store.batch("") { batch in
            for offset in -200..<200 {
                try batch.add(Event("Run \(offset)", start: .allDay(today + offset)), to: "Home")
            }
        }

        let now = Zone.utc.date(at: WallTime(today))
        let found = try test.store.search(SearchQuery("run"), near: now, enough: enough, in: .utc)
        let titles = found.occurrences.map(\.summary)

        #expect(found.isAll == isAll && (titles.count == 400) == isAll)
        #expect(titles.contains((isAll ? -200...199 : -3...3).map { "Run \($0)" }))
    }

    @Test func aStoreThatStaysOpenSeesEachChangeToTheCalendars() throws {
        let other = EventStore(at: test.url, zones: Fixtures.zones)
        let day = Day(2014, 9, 2)
        func add(to calendar: String) throws { try other.add(Event("Run", start: .allDay(day)), to: calendar) }
        func shown() throws -> [String] { try test.store.occurrences(on: day, in: .utc).map(\.calendar).sorted() }

        try add(to: "A")
        try add(to: "B")
        #expect(try shown() == ["A", "B"])

        try other.renameCalendar("A", to: "C")
        #expect(try shown() == ["B", "C"])

        try other.undo()
        #expect(try shown() == ["A", "B"])

        // The new revision gets the number of the one that is erased.
        try other.removeCalendar("A")
        _ = try other.emptyTrash(isDryRun: false)
        try add(to: "D")
        #expect(try shown() == ["B", "D"])
    }
}
