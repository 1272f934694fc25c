import CalDates
import CalEvents
import CalICS
import CalStore
import Foundation
import TestSupport
import Testing

struct ImportTests {
    let test: TestStore
    let one: String = TestStore.event("a", "One")
    let two: String = TestStore.event("b", "Two", day: 3)

    init() throws {
        test = try TestStore()
    }

    @Test func storeGivesTheSameEventsAndExportAsTheFiles() throws {
        let samples = Fixtures.root.appendingPathComponent("samples")
        let file = try ICSFile(contentsOf: samples)
        try test.store.importEvents(from: ICSInput.load(contentsOf: samples))

        #expect(
            try test.store.series(touching: Day.supported).sorted { $0.id < $1.id }
                == file.series(touching: Day.supported))
        #expect(try test.store.calendars() == file.calendars())
        #expect(try test.store.icsData() == file.icsData())
        #expect(file.calendars().map(\.name) == ["Family", "Home", "Work"])
    }

    @Test func importingTwiceChangesNothing() throws {
        let text = Fixtures.calendar(one, two, "SUMMARY:No UID\nDTSTART:20140904")

        #expect(try test.importing(text).counts == [3, 0, 0, 0, 0, 0])

        let stored = try Data(contentsOf: test.url)

        #expect(try test.importing(text).counts == [0, 0, 3, 0, 0, 0])
        #expect(try Data(contentsOf: test.url) == stored)
        #expect(try test.importing(String(decoding: test.store.icsData(), as: UTF8.self)).counts == [0, 0, 3, 0, 0, 0])
    }

    @Test func olderVersionNeverReplacesANewerOne() throws {
        try test.importing(Fixtures.calendar(one))
        let id = try test.store.series(identifiedBy: "a").id

        #expect(try test.importing(Fixtures.calendar(TestStore.event("a", "New", more: "SEQUENCE:2"))).updated == 1)
        #expect(try test.importing(Fixtures.calendar(one)).stale == 1)
        #expect(try test.titles() == ["New"])
        #expect(try test.store.series(identifiedBy: id).summary == "New")
    }

    @Test func updateOfOneOccurrenceLeavesItsSeriesWhole() throws {
        try test.importing(
            Fixtures.calendar(
                TestStore.event("a", "Daily", more: "RRULE:FREQ=DAILY;COUNT=3"), header: "X-WR-CALNAME:Work"))
        try test.importing(
            Fixtures.calendar(TestStore.event("a", "Moved", day: 20, more: "RECURRENCE-ID:20140903T090000Z"), two))

        #expect(try test.titles() == ["Daily", "Two", "Daily", "Moved"])
        #expect(try test.store.calendars().map { "\($0.name) \($0.eventCount)" } == ["Work 2", "default 1"])
    }

    @Test func faultyRecurrenceIDCostsNeitherTheEventNorItsSeries() throws {
        let series = TestStore.event("a", "Daily", more: "RRULE:FREQ=DAILY;COUNT=2\nRECURRENCE-ID:")
        let report = try test.importing(
            Fixtures.calendar(series, TestStore.event("a", "Odd", day: 9, more: "RECURRENCE-ID:soon")))

        #expect(try test.titles() == ["Daily", "Daily", "Odd"])
        #expect(report.warnings.map(\.kind) == [.unreadableValue])
    }

    @Test func cancellationThatComesFirstIsRemembered() throws {
        try test.importing(Fixtures.calendar("UID:a\nSEQUENCE:1", header: "METHOD:CANCEL"))
        try test.importing(Fixtures.calendar(one, two))

        #expect(try test.titles() == ["Two"])
        #expect(try test.store.series(identifiedBy: "a").summary == "One")
    }

    @Test func replacingManyCalendarsRemovesFromEachWhatItsOwnFileLacks() throws {
        func file(_ name: String, _ uids: String...) -> ICSInput {
            let events = uids.map { "BEGIN:VEVENT\n\(TestStore.event($0, name + " " + $0))\nEND:VEVENT\n" }
            return ICSInput("BEGIN:VCALENDAR\nX-WR-CALNAME:\(name)\n\(events.joined())END:VCALENDAR\n".utf8)
        }
        try test.store.importEvents(from: [file("A", "x", "y"), file("B", "x", "y"), file("C", "z")])

        let report = try test.store.importEvents(
            from: [file("A", "x"), file("B", "y", "z")], options: ImportOptions(replaces: true))
        #expect(report.counts == [1, 0, 2, 0, 0, 2])
        #expect(try test.titles().sorted() == ["A x", "B y", "B z", "C z"])
    }

    @Test func replaceMirrorsTheFileButRefusesACutOffOne() throws {
        let options = ImportOptions(calendar: "Feed", replaces: true)
        try test.importing(Fixtures.calendar(one, two), options)

        for broken in [String(Fixtures.calendar(one).dropLast(14)), "<html>Sign in</html>", ""] {
            #expect(throws: ICSError.self) { try test.importing(broken, options) }
        }

        #expect(try test.titles() == ["One", "Two"])
        #expect(try test.importing(Fixtures.calendar(two), options).counts == [0, 0, 1, 0, 0, 1])
        #expect(try test.titles() == ["Two"])
    }

    @Test func dryRunReportsWithoutChanging() throws {
        #expect(try test.importing(Fixtures.calendar(one), ImportOptions(isDryRun: true)).added == 1)
        #expect(!test.store.exists)

        try test.importing(Fixtures.calendar(one))

        #expect(
            try test.importing(Fixtures.calendar(one, two), ImportOptions(isDryRun: true)).counts == [1, 0, 1, 0, 0, 0])
        #expect(try test.titles() == ["One"])
    }

    @Test func calendarsAreRenamedColouredAndRemoved() throws {
        let name = "x'); DROP TABLE item; --"
        try test.importing(Fixtures.calendar(one, header: "COLOR:red"), ImportOptions(calendar: "Work"))
        try test.importing(Fixtures.calendar(one, two), ImportOptions(calendar: "Home"))
        try test.store.renameCalendar("Work", to: name)
        try test.store.setColor(CalendarColor(hex: 0x123456), ofCalendar: name)

        #expect(throws: StoreError.self) { try test.store.renameCalendar("Home", to: name) }
        #expect(try test.store.removeCalendar("Home") == 2)

        let expected = [CalendarInfo(name: name, color: CalendarColor(hex: 0x123456), eventCount: 1)]

        #expect(try test.store.calendars() == expected)
        #expect(try ICSFile([ICSInput(test.store.icsData())]).calendars() == expected)
    }

    @Test func aFileReachesItsCalendarAfterARename() throws {
        try test.importing(Fixtures.calendar(one, header: "NAME:Work"))
        try test.store.renameCalendar("Work", to: "Job")
        try test.store.renameCalendar("Job", to: "Office")

        #expect(try test.importing(Fixtures.calendar(one, two, header: "NAME:Work")).calendars == ["Office"])
        #expect(try test.store.calendars() == [CalendarInfo(name: "Office", eventCount: 2)])
        #expect(try test.importing(Fixtures.calendar(one), ImportOptions(calendar: "Work")).calendars == ["Work"])
    }

    @Test func anEventWithNoStampGetsTheClocksButIsNotNewerForIt() throws {
        let undated = Fixtures.calendar(one, header: "BEGIN:VTODO\nSUMMARY:Task\nEND:VTODO")
        try test.importing(undated)

        #expect(try test.exportedLines().count { $0 == "DTSTAMP:20140906T104000Z" } == 2)
        #expect(try test.exportedLines().count { $0.hasPrefix("UID:") } == 2)

        let nextYear = EventStore(at: test.url) { TestStore.now + 3e7 }

        #expect(try nextYear.importEvents(from: [ICSInput(undated.replacing("\n", with: "\r\n").utf8)]).unchanged == 2)

        try test.importing(Fixtures.calendar(TestStore.event("a", "Dated", more: "DTSTAMP:20100101T000000Z")))

        #expect(try test.titles() == ["Dated"])
    }

    @Test(arguments: [
        (TestStore.event("a", "Dentist", day: 9), "looks like another event", ICSWarning.Kind.unreadableValue),
        (TestStore.event("copy", "One"), "under another UID", .possibleDuplicate),
    ])
    func aReusedUIDOrADuplicateGetsAWarning(event: String, words: String, kind: ICSWarning.Kind) throws {
        try test.importing(Fixtures.calendar(one))

        let warnings = try test.importing(Fixtures.calendar(event)).warnings

        #expect(warnings.map(\.line) == [3])
        #expect(warnings.allSatisfy { $0.message.contains(words) && $0.kind == kind })
    }

    @Test(arguments: [
        TestStore.event("a", "One", day: 9), TestStore.event("a", "Dentist"), TestStore.event("other", "One", day: 9),
        TestStore.event("a", "Dentist", day: 9, more: "SEQUENCE:1"),
    ])
    func anOrdinaryUpdateGetsNone(event: String) throws {
        try test.importing(Fixtures.calendar(one))

        #expect(try test.importing(Fixtures.calendar(event)).warnings == [])
    }

    @Test func indexFindsEverySeriesThatTouchesAWindow() throws {
        var random = SeededGenerator(seed: 1)
        let events = (0..<200).map { index in
            let start = (Day(2000, 1, 1) + random.int(0...7000)).description.filter { $0 != "-" }
            let rule = random.pick(["", "", "FREQ=WEEKLY;COUNT=30", "FREQ=YEARLY", "FREQ=DAILY;UNTIL=20150101"])
            let zone = random.pick(["Pacific/Kiritimati", "Pacific/Pago_Pago"])
            return
                "UID:\(index)\nDTSTART;TZID=\(zone):\(start)T233000\nDURATION:P\(random.pick([0, 1, 40, 900]))D\nRRULE:\(rule)"
        }
        let text = Fixtures.calendar(events.joined(separator: "\nEND:VEVENT\nBEGIN:VEVENT\n"))
        try test.importing(text)
        let all = EventList(series: try ICSFile(text: text).series(touching: Day.supported))

        for _ in 0..<12 {
            let day = Day(2000, 1, 1) + random.int(0...7500)
            let zone = try Fixtures.zone(random.pick(["Pacific/Kiritimati", "Etc/GMT+12"]))
            #expect(try test.store.occurrences(on: day, in: zone) == all.occurrences(on: day, in: zone))
        }
    }

    @Test func storedEventsFollowAChangedZoneDatabase() throws {
        try test.importing(Fixtures.calendar("UID:a\nDTSTART;TZID=Europe/Berlin:20140902T090000"))
        try FileManager.default.createDirectory(at: test.folder["tz/Europe"], withIntermediateDirectories: true)
        try Data(contentsOf: URL(fileURLWithPath: "/usr/share/zoneinfo/Asia/Tokyo")).write(
            to: test.folder["tz/Europe/Berlin"])
        let later = EventStore(at: test.url, zones: ZoneDatabase(environment: ["TZDIR": test.folder["tz"].path]))
        let starts = try later.occurrences(on: Day(2014, 9, 2), in: .utc).map { Zone.utc.timestamp(for: $0.start) }

        #expect(starts == ["2014-09-02T00:00:00+00:00"])
    }
}
