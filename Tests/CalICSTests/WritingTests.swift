import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

struct WritingTests {
    private static let pieces: [String] = [
        "a", "Zoë", " ", "\n", ";", ",", ":", "\\", "\\n", "\"", "^n", "\t", "🎉", "日本語", "\nEND:VEVENT\n",
    ]

    @Test(arguments: 0..<100)
    func whatIsWrittenReadsBack(seed: Int) throws {
        let event = try randomEvent(seed: seed)
        var file = ICSFile(zones: Fixtures.zones)
        try file.add(event)
        let copy = try file.readAgain()
        #expect(copy.events == [event])
        #expect(copy.faults == [])
    }

    @Test func anEditRewritesOnlyItsLines() throws {
        let lines = #"""
            summary;LANGUAGE=en:Old
            LOCATION:Odd \: escape
            RRULE:count=3;freq=daily
            ATTENDEE;X-SEAT=1;PARTSTAT=NEEDS-ACTION:mailto:ann@example.org
            ATTENDEE;RSVP=TRUE:mailto:bob@example.org
            BEGIN:VALARM
            TRIGGER:-PT300S
            X-OWN:1
            END:VALARM
            """#
        var file = try read(Fixtures.calendar("\(basics)\n\(lines)"))
        let before = try file.lines()

        var series = try #require(file.allSeries.first)
        series.main?.summary = "New"
        series.main?.attendees[0].answer = .accepted
        try file.save(series)

        let after = try file.lines()
        #expect(after.count == before.count)
        #expect(
            zip(before, after).filter { $0 != $1 }.map(\.1) == [
                "SUMMARY;LANGUAGE=en:New", "ATTENDEE;X-SEAT=1;PARTSTAT=ACCEPTED:mailto:ann@example.org",
            ])
    }

    @Test(arguments: ["\n", "\r", "\r\n"])
    func textCannotBecomeStructure(end: String) throws {
        let parts = ["a;b:c", "END:VEVENT", "BEGIN:VEVENT", "UID:b"]
        let text = parts.joined(separator: end)
        var event = Event(text, start: .allDay(Day(2024, 3, 4)), uid: "a")
        event.url = text
        event.attendees = [Participant(address: text, name: text)]
        event.alarms = [Alarm(.afterStart(EventDuration()), message: text)]
        event.otherProperties = [
            EventProperty(name: text, parameters: [.init(name: text, value: text)], value: text),
            EventProperty(name: "END", value: "VEVENT"),
        ]

        var file = ICSFile()
        try file.add(event)
        let copy = try file.readAgain()
        #expect(copy.faults == [])
        #expect(copy.events.map(\.summary) == [parts.joined(separator: "\n")])
        #expect(copy.events.first?.attendees.first?.name == parts.joined(separator: "\n"))
        #expect(try file.lines().count { $0 == "END:VEVENT" } == 1)
    }

    @Test func aNewEventHasItsLinesInAFixedOrder() throws {
        let tokyo = try Fixtures.zone("Asia/Tokyo")
        func time(day: Int, hour: Int = 9) -> EventTime { .zoned(WallTime(Day(2024, 3, day), hour: hour), tokyo) }

        var event = Event(
            "Tea; or not", start: time(day: 4), end: .duration(EventDuration(days: 1, hours: -1)), uid: "a")
        event.stamp = Date(timeIntervalSince1970: 60)
        event.rules = [try RecurrenceRule(parsing: "FREQ=MONTHLY;BYDAY=MO,-1TU;INTERVAL=2;COUNT=3;WKST=SU")]
        event.extraDates = [
            Event.ExtraDate(time(day: 5), end: .time(time(day: 5, hour: 11))),
            Event.ExtraDate(time(day: 6), end: .time(.utc(WallTime(Day(2024, 3, 6), hour: 1)))),
        ]
        event.status = .confirmed
        event.attendees = [Participant(address: "jo@example.org", name: "Miller, Jo", role: .chair)]
        event.alarms = [Alarm(.at(Date(timeIntervalSince1970: 0)), message: nil)]
        event.alarms[0].repeatCount = 2
        event.alarms[0].repeatInterval = EventDuration(minutes: 5)

        var file = ICSFile(zones: Fixtures.zones)
        try file.add(event)
        let expected = #"""
            BEGIN:VEVENT
            UID:a
            DTSTAMP:19700101T000100Z
            DTSTART;TZID=Asia/Tokyo:20240304T090000
            DURATION:PT23H
            RRULE:FREQ=MONTHLY;INTERVAL=2;COUNT=3;BYDAY=MO,-1TU;WKST=SU
            RDATE;VALUE=PERIOD;TZID=Asia/Tokyo:20240305T090000/20240305T110000
            RDATE;VALUE=PERIOD;TZID=Asia/Tokyo:20240306T090000/PT1H
            SUMMARY:Tea\; or not
            STATUS:CONFIRMED
            ATTENDEE;CN="Miller, Jo";ROLE=CHAIR;PARTSTAT=NEEDS-ACTION:mailto:jo@example.org
            SEQUENCE:0
            BEGIN:VALARM
            ACTION:DISPLAY
            TRIGGER;VALUE=DATE-TIME:19700101T000000Z
            REPEAT:2
            DURATION:PT5M
            END:VALARM
            END:VEVENT
            END:VCALENDAR
            """#
        #expect(try file.lines().drop { $0 != "BEGIN:VEVENT" }.joined(separator: "\n") == expected)
    }

    @Test(arguments: [
        "RSCALE=HEBREW;FREQ=YEARLY;BYMONTH=5L,6;BYMONTHDAY=-1;SKIP=FORWARD",
        "RSCALE=GREGORIAN;FREQ=MONTHLY;SKIP=BACKWARD",
        "FREQ=YEARLY;UNTIL=99991231T235959Z;BYWEEKNO=-53,53;BYYEARDAY=366;BYHOUR=0;BYMINUTE=1,2;BYSECOND=0,60;"
            + "BYSETPOS=-2",
        "FREQ=MONTHLY;BYMONTHDAY=" + (1...31).map { "\($0),-\($0)" }.joined(separator: ","),
    ])
    func anyRuleIsWrittenAsItWasRead(text: String) throws {
        var event = Event("", start: .utc(WallTime(Day(2024, 3, 4))), uid: "a")
        event.rules = [try RecurrenceRule(parsing: text)]
        var file = ICSFile()
        try file.add(event)
        #expect(try file.lines().contains("RRULE:\(text)"))
    }

    @Test func whatIsLeftOfAListKeepsItsParameters() throws {
        var file = try read(Fixtures.calendar("\(basics)\nEXDATE;X-A=1:20240305T090000Z,20240306T090000Z\nX-LAST:1"))
        var series = try #require(file.allSeries.first)
        series.main?.excludedDates[0] = .allDay(Day(2024, 3, 7))
        try file.save(series)

        let expected = ["EXDATE;X-A=1:20240306T090000Z", "EXDATE:20240307T090000Z", "X-LAST:1"]
        #expect(try file.lines().filter { $0.hasPrefix("EXDATE") || $0.hasPrefix("X-") } == expected)
    }

    @Test func floatingTimesAreSpelledOutWhenTheStartChangesZone() throws {
        var file = try read(Fixtures.calendar("UID:a\nDTSTART;TZID=Asia/Tokyo:20240304T090000\nDTEND:20240304T100000"))
        var series = try #require(file.allSeries.first)
        series.main?.start = .utc(WallTime(Day(2024, 3, 4)))
        try file.save(series)

        #expect(try file.lines().contains("DTSTART:20240304T000000Z"))
        #expect(try file.lines().contains("DTEND;TZID=Asia/Tokyo:20240304T100000"))
    }

    @Test func anAlarmThatStaysKeepsItsText() throws {
        let alarms = "BEGIN:VALARM\nTRIGGER:-PT300S\nEND:VALARM\nBEGIN:VALARM\nTRIGGER:-PT600S\nEND:VALARM"
        var file = try read(Fixtures.calendar("\(basics)\n\(alarms)"))
        var series = try #require(file.allSeries.first)
        series.main?.alarms[0] = Alarm(before: EventDuration(hours: 1))
        try file.save(series)

        #expect(try file.lines().filter { $0.hasPrefix("TRIGGER") } == ["TRIGGER:-PT600S", "TRIGGER:-PT1H"])
    }

    @Test func aReplyNamesOneAttendeeAndHasNoAlarms() throws {
        let lines = """
            DTSTAMP:20240101T000000Z
            ORGANIZER:mailto:jo@example.org
            ATTENDEE;PARTSTAT=ACCEPTED:mailto:ann@example.org
            ATTENDEE:mailto:bob@example.org
            BEGIN:VALARM
            TRIGGER:-PT5M
            END:VALARM
            """
        let events = try read(Fixtures.calendar("\(basics)\n\(lines)", "UID:b\nDTSTART:20240305")).events
        let reply = try InvitationReply(for: events, from: "ANN@example.org", now: Date(timeIntervalSince1970: 0))

        let answered = try read(reply.text).events
        #expect(reply.text.contains("METHOD:REPLY\r\n"))
        #expect(answered.map(\.attendees) == [[Participant(address: "ann@example.org", answer: .accepted)]])
        #expect(answered.map(\.alarms) == [[]])
        #expect(answered.first?.stamp == events.first?.stamp)
        #expect(try ICSFile.checkStrictly([ICSInput(reply.text.utf8)]).warnings == [])
    }

    @Test func anEventNeedsAUID() throws {
        var file = ICSFile()
        let event = Event("", start: .allDay(Day(2024, 3, 4)), uid: " ")
        #expect(try failure { try file.add(event) }.kind == .unwritableEvent)
    }

    private func randomEvent(seed: Int) throws -> Event {
        var random = SeededGenerator(seed: seed)
        func text() -> String { (0..<random.int(0...20)).map { _ in random.pick(Self.pieces) }.joined() }
        let zone = try Fixtures.zone(random.pick(["Europe/Berlin", "Asia/Kolkata", "America/Santiago"]))
        let form = random.int(0...3)
        func time(_ day: Day) -> EventTime {
            let wall = WallTime(day, hour: random.int(0...23), minute: random.int(0...59), second: random.int(0...59))
            return [.allDay(day), .floating(wall), .utc(wall), .zoned(wall, zone)][form]
        }

        let day = Day(1990, 1, 1) + random.int(0...20_000)
        var event = Event(text(), start: time(day), uid: "u" + text())
        event.end = random.pick([nil, .time(time(day + 2)), .duration(EventDuration(days: 7, hours: form * 13))])
        event.location = random.pick([nil, text()])
        event.notes = text()
        event.categories = (0..<random.int(0...2)).map { _ in "c" + text() }
        event.status = random.pick([nil, .tentative, .confirmed])
        event.transparency = random.pick([nil, .opaque, .transparent])
        event.sequence = random.int(0...9)
        event.stamp = Date(timeIntervalSince1970: Double(random.int(0...2_000_000_000)))

        event.attendees = (0..<random.int(0...2)).map {
            Participant(
                address: "mailto:\($0)@example.org", name: text(), answer: random.pick(Participant.Answer.allCases),
                role: random.pick(Participant.Role.allCases))
        }
        event.alarms = [Alarm(.afterEnd(EventDuration(minutes: random.int(-3000...3000))), message: text())]

        if random.oneIn(2) {
            event.rules = [RecurrenceRule(random.pick([.daily, .weekly, .yearly]), count: random.int(1...9))]
            event.excludedDates = [time(day + 7)]
            event.extraDates = [Event.ExtraDate(time(day + 3))]
        }
        return event
    }
}
