import CalKit
import Foundation
import TestSupport
import Testing

struct CodingTests {
    private static let now: Date = Date(timeIntervalSince1970: 1_800_000_000)
    private let nine: WallTime = WallTime(Day(2014, 9, 2), hour: 9)

    private static func files() throws -> [String] {
        try ["Tests/CalKitTests/Cases", "samples"].flatMap { folder in
            let paths = try FileManager.default.subpathsOfDirectory(atPath: Fixtures.root.appending(path: folder).path)
            return paths.filter { $0.hasSuffix(".ics") }.sorted().map { folder + "/" + $0 }
        }
    }

    @Test(arguments: try files())
    func whatAFileHoldsComesBack(path: String) throws {
        let file = try ICSFile(CaseFileTests.inputs(at: Fixtures.root.appending(path: path)), zones: Fixtures.zones)
        let all = file.series(touching: Day.supported)
        let viewer = try Fixtures.zone("Pacific/Auckland")
        let occurrences = all.flatMap { $0.occurrences(in: viewer).prefix(3) }
        let lines = try savedLines(of: all)
        #expect(Set(occurrences.map(\.id)).count == occurrences.count)

        for coder in Coder.allCases {
            let copies = try coder.copy(all)
            #expect(copies == all, "\(coder)")
            #expect(try savedLines(of: copies) == lines, "\(coder)")
            #expect(try coder.copy(file.toDos()) == file.toDos(), "\(coder)")

            let shown = try coder.copy(occurrences)
            #expect(shown == occurrences, "\(coder)")
            #expect(shown.map(\.id) == occurrences.map(\.id))
            #expect(shown.map(\.days) == occurrences.map(\.days))
            #expect(shown.map(\.calendar) == occurrences.map(\.calendar))
            #expect(shown.map(\.isAllDay) == occurrences.map(\.isAllDay))
        }

        let events = all.flatMap(\.events)
        #expect(try storedLines(of: Coder.json.copy(events)) == storedLines(of: events))
    }

    @Test func linesWithoutAMemberAndAFilesOwnZoneReachAStore() throws {
        let alarm = component("VALARM", ["ACTION:DISPLAY", "TRIGGER:-PT5M", "X-SOUND:gong"])
        let text = vevent("UID:a", "DTSTART;TZID=Island:20240701T090000", "SUMMARY;LANGUAGE=en:Swim", alarm)
        let file = try ICSFile(text: vcalendar(islandZone, text))

        var event = try Coder.json.copy(try #require(file.series(touching: Day.supported).first?.main))
        event.summary = "Dive"
        let lines = try storedLines(of: [event])
        for line in ["X-SOUND:gong", "SUMMARY;LANGUAGE=en:Dive", "X-NOTE:kept", "DTSTART;TZID=Island:20240701T090000"] {
            #expect(lines.contains(line))
        }

        let zone = try Coder.xmlList.copy(try #require(event.start.zone))
        #expect(zone.secondsFromUTC(at: event.start.date(for: .utc)) == 16_200)
        #expect(try storedLines(of: [Event("New", start: .zoned(nine, zone))]).contains("X-NOTE:kept"))
    }

    @Test func theFormIsFixed() throws {
        let text = vevent(
            "UID:a", "DTSTAMP:20140901T080000Z", "DTSTART;TZID=Europe/Berlin:20140902T090000", "DURATION:PT15M",
            "RRULE:FREQ=WEEKLY", "SUMMARY:Stand-up", "X-TEAM:core",
            component("VALARM", ["ACTION:AUDIO", "TRIGGER:-P1D"]))
        let event = try #require(ICSFile(text: vcalendar(text)).series(touching: Day.supported).first?.main)
        let form = """
            {"alarms":[{"action":"AUDIO","afterStart":{"days":-1,"seconds":0}}],"end":{"seconds":900},\
            "otherProperties":[{"name":"X-TEAM","parameters":[],"value":"core"}],"rules":["FREQ=WEEKLY"],"sequence":0,\
            "source":{"check":"9xthwh1rfw","lines":["BEGIN:VEVENT","UID:a","DTSTAMP:20140901T080000Z",\
            "DTSTART;TZID=Europe/Berlin:20140902T090000","DURATION:PT15M","RRULE:FREQ=WEEKLY","SUMMARY:Stand-up",\
            "X-TEAM:core","BEGIN:VALARM","ACTION:AUDIO","TRIGGER:-P1D","END:VALARM","END:VEVENT"],\
            "namedZones":[{"name":"Europe/Berlin","zone":"Europe/Berlin"}]},"stamp":"2014-09-01T08:00:00Z",\
            "start":{"time":"2014-09-02T09:00:00","zone":"Europe/Berlin"},"summary":"Stand-up","uid":"a"}
            """
        #expect(try json(of: event) == form)
        #expect(try decoded(Event.self, from: form) == event)
    }

    @Test func theFormsAroundAnEventAreFixed() throws {
        var series = EventSeries(Event("Trip", start: .allDay(nine.day), uid: "a"), calendar: "Home")
        series.id = "abc"
        let event = #"{"sequence":0,"start":{"time":"2014-09-02"},"summary":"Trip","uid":"a"}"#
        #expect(try json(of: series) == #"{"calendar":"Home","id":"abc","main":\#(event)}"#)

        let occurrence = """
            {"calendar":"Home","end":"2014-09-03T00:00:00Z","event":\(event),"firstDay":"2014-09-02","isAllDay":true,\
            "lastDay":"2014-09-02","originalStart":{"time":"2014-09-02"},"seriesID":"abc",\
            "start":"2014-09-02T00:00:00Z"}
            """
        #expect(try json(of: series.nominalOccurrence(in: .utc)) == occurrence)

        let selection = DaySelection(.range, days: [nine.day, nine.day + 3], limits: SelectionLimits(maximumLength: 7))
        let days = #"{"days":["2014-09-02","2014-09-05"],"limits":{"maximumLength":7},"mode":"range"}"#
        #expect(try json(of: selection) == days)

        #expect(try json(of: Zone(secondsFromUTC: 19_800)) == #"{"identifier":"UTC+0530"}"#)
        let rules = """
            {"identifier":"AAA-1BBB","rules":{"initial":{"isDaylight":false,"name":"AAA","offset":3600},"yearly":[\
            {"earliestDay":-7,"month":3,"secondOfDay":7200,"to":{"isDaylight":true,"name":"BBB","offset":7200},\
            "weekday":1},{"earliestDay":1,"month":10,"secondOfDay":7200,\
            "to":{"isDaylight":false,"name":"AAA","offset":3600},"weekday":1}]}}
            """
        #expect(try json(of: Fixtures.zones.zone(forSetting: "AAA-1BBB,M3.5.0,M10.1.0")) == rules)
    }

    @Test(arguments: Coder.allCases)
    func whatOnlyCodeCanMakeComesBack(coder: Coder) throws {
        // Two zones with one identifier.
        let north = try Fixtures.zones.zone(forSetting: "AAA-1BBB,M3.5.0,M10.5.0")
        let south = try Fixtures.zones.zone(forSetting: "AAA-1BBB,M10.5.0,M3.5.0")
        var event = Event(" two\r\nlines <&> ", start: .zoned(nine, north), end: .time(.zoned(nine, south)))
        event.excludedDates = [
            .zoned(nine, .utc), .utc(nine), .floating(nine), .allDay(Day(-5, 2, 3)), .allDay(Day(number: .max)),
            .zoned(nine, Zone(secondsFromUTC: -2670)), .floating(WallTime(Day(number: .min))),
        ]
        event.extraDates = [Event.ExtraDate(.utc(nine), end: .duration(EventDuration(days: 1, hours: -2)))]
        event.recurrenceID = Event.RecurrenceID(.utc(nine), includesFuture: true)
        event.created = .distantPast
        event.location = ""

        var odd = RecurrenceRule(.daily, interval: 0, until: .zoned(nine, north))
        odd.hours = [99, 1, 1]
        odd.months = [RecurrenceRule.MonthNumber(5, isLeap: true)]
        odd.weekdays = [RecurrenceRule.NthWeekday(.friday, ordinal: 0)]
        event.exclusionRules = [odd]

        #expect(try coder.copy(event) == event)
        #expect(try coder.copy(event.start) == event.start)
    }

    @Test(arguments: Coder.allCases)
    func datesAreExact(coder: Coder) throws {
        var generator = SeededGenerator(seed: 16)
        let random = (0..<200).map { _ in Double.random(in: -3e9...3e9, using: &generator) }
        let alarms = (random + [0, -1e-20, 0.1, -0.1, 1e300, 0.999_999_999_999_999_9]).map { seconds in
            Alarm(.at(Date(timeIntervalSinceReferenceDate: seconds)))
        }
        #expect(try coder.copy(alarms) == alarms)
    }

    @Test func aFractionIsWrittenInDecimals() throws {
        let alarm = Alarm(.at(Date(timeIntervalSinceReferenceDate: 60.25)), message: nil)
        #expect(try json(of: alarm) == #"{"action":"DISPLAY","at":"2001-01-01T00:01:00.25Z"}"#)
        #expect(throws: EncodingError.self) { try json(of: Alarm(.at(Date(timeIntervalSince1970: .nan)))) }
    }

    @Test func aDeclinedEventStaysDeclinedAndNamesNoOtherAddress() throws {
        let folder = try ScratchFolder()
        let addresses = ["me@example.org", "secret@example.org"]
        let store = EventStore(at: folder["store.db"], ownAddresses: addresses, clock: { Self.now })
        var event = Event("Party", start: .utc(nine))
        event.attendees = [Participant(address: "me@example.org", answer: .declined)]

        let stored = try #require(store.add(event).main)
        #expect(try Coder.json.copy(stored).isDeclined)
        #expect(try !json(of: stored).contains("secret"))
    }

    @Test(arguments: Coder.allCases)
    func aToDoComesBack(coder: Coder) throws {
        let lines = """
            UID:t
            SUMMARY:Water
            DESCRIPTION:All
            LOCATION:Roof
            URL:https://example.org
            CATEGORIES:home
            PRIORITY:2
            PERCENT-COMPLETE:40
            STATUS:IN-PROCESS
            DTSTART;TZID=Europe/Berlin:20240101T090000
            DUE;TZID=Europe/Berlin:20240101T100000
            RRULE:FREQ=DAILY
            RDATE:20240301T070000Z
            EXDATE:20240103T080000Z
            X-MOZ-LASTACK:20231231T000000Z
            """
        let toDo = try #require(ICSFile(text: Fixtures.toDos(lines)).toDos().first)
        #expect(try coder.copy(toDo) == toDo)
    }

    @Test(arguments: DaySelection.Mode.allCases, Coder.allCases)
    func aSelectionComesBackAfterAnyTaps(mode: DaySelection.Mode, coder: Coder) throws {
        let first = nine.day
        let limits = SelectionLimits(
            minimum: first + 1, maximum: first + 18, disabledDays: [first + 9], maximumCount: 4, maximumLength: 5)
        var selection = DaySelection(mode, limits: limits)
        var generator = SeededGenerator(seed: 3)

        for _ in 0..<40 {
            selection.tap(first + Int.random(in: 0..<20, using: &generator))
            selection.drag(to: first + Int.random(in: 0..<20, using: &generator))

            let copy = try coder.copy(selection)
            #expect(copy.days == selection.days)
            #expect(copy.anchor == selection.anchor)
            #expect(try json(of: copy) == json(of: selection))
        }
    }

    private func savedLines(of all: [EventSeries]) throws -> [String] {
        var file = try ICSFile([], zones: Fixtures.zones, clock: { Self.now })
        for series in all {
            try file.save(series)
        }
        return try Export(of: file).lines
    }

    private func storedLines(of events: [Event]) throws -> [String] {
        let folder = try ScratchFolder()
        let store = EventStore(at: folder["store.db"], zones: Fixtures.zones, clock: { Self.now })
        for event in events {
            try store.add(event)
        }
        guard !events.isEmpty else { return [] }

        #expect(try store.verify().faults == [])
        return try Export(of: store).lines
    }
}
