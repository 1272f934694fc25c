import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

/// Each member of an event, from the lines that give it.
struct ModelReadingTests {
    private let day: Day = Day(2024, 3, 5)

    private func event(_ lines: String, header: String = "") throws -> Event {
        let file = try read(Fixtures.calendar("\(basics)\n\(lines)", header: header))
        #expect(file.faults == [])
        return try #require(file.events.first)
    }

    @Test func participants() throws {
        let event = try event(
            """
            ORGANIZER;CN="Miller, Jo":mailto:jo@example.org
            ATTENDEE;ROLE=chair;PARTSTAT=TENTATIVE;CN=Ann ^'A^' Lee:MAILTO:ann@example.org
            ATTENDEE;PARTSTAT=X-PONDERING;ROLE=X-COOK:urn:uuid:1
            """)

        #expect(event.organizer == Participant(address: "jo@example.org", name: "Miller, Jo"))
        #expect(
            event.attendees == [
                Participant(address: "MAILTO:ann@example.org", name: "Ann \"A\" Lee", answer: .tentative, role: .chair),
                Participant(address: "urn:uuid:1"),
            ])
    }

    @Test func periodsHaveTheirOwnEnds() throws {
        let event = try event("RDATE;VALUE=PERIOD;TZID=Asia/Tokyo:20240305T090000/PT2H,20240305T120000/20240305T130000")
        let tokyo = try Fixtures.zone("Asia/Tokyo")
        func time(_ hour: Int) -> EventTime { .zoned(WallTime(day, hour: hour), tokyo) }

        #expect(
            event.extraDates == [
                Event.ExtraDate(time(9), end: .duration(EventDuration(hours: 2))),
                Event.ExtraDate(time(12), end: .time(time(13))),
            ])
    }

    @Test func alarms() throws {
        let event = try event(
            """
            BEGIN:VALARM
            ACTION:audio
            TRIGGER;RELATED=end:-p1w
            REPEAT:2
            DURATION:PT5M
            END:VALARM
            BEGIN:VALARM
            DESCRIPTION:Go
            TRIGGER;VALUE=DATE-TIME:19700101T000100Z
            END:VALARM
            """)

        var repeating = Alarm(.afterEnd(EventDuration(days: -7)), message: nil)
        repeating.action = "AUDIO"
        repeating.repeatCount = 2
        repeating.repeatInterval = EventDuration(minutes: 5)
        #expect(event.alarms == [repeating, Alarm(.at(Date(timeIntervalSince1970: 60)), message: "Go")])
    }

    @Test func rulesAndExclusionRules() throws {
        let event = try event("RRULE:FREQ=MONTHLY;BYDAY=-2FR;WKST=SU;INTERVAL=3\nEXRULE:FREQ=YEARLY;BYMONTH=6")
        #expect(event.rules.map(\.description) == ["FREQ=MONTHLY;INTERVAL=3;BYDAY=-2FR;WKST=SU"])
        #expect(event.exclusionRules.map(\.description) == ["FREQ=YEARLY;BYMONTH=6"])
    }

    @Test func theEndOfAnAllDaySeriesIsADateInItsZone() throws {
        let lines = "UID:a\nDTSTART:20240304\nRRULE:FREQ=DAILY;UNTIL=20240304T150000Z"
        let file = try read(Fixtures.calendar(lines, header: "X-WR-TIMEZONE:Asia/Tokyo"))
        #expect(file.events.first?.rules.first?.until == .allDay(day))
    }

    @Test func aRecurrenceIDMayReachIntoTheFuture() throws {
        let event = try event("RECURRENCE-ID;RANGE=THISANDFUTURE;VALUE=DATE:20240305T000000")
        #expect(event.recurrenceID == Event.RecurrenceID(.allDay(day), includesFuture: true))
    }

    @Test func theFirstOfTwoCountsAndAnEndWinsOverADuration() throws {
        let event = try event(
            "DURATION:PT1H\nDTEND:20240305T000000Z\nDTEND:20240306T000000Z\nSUMMARY:One\nSUMMARY:Two\nURL:a\nURL:b")
        #expect(event.end == .time(.utc(WallTime(day))))
        #expect(event.summary == "One")
        #expect(event.url == "a")
    }

    @Test func whatTheModelDoesNotReadIsKeptAsWritten() throws {
        let event = try event("CATEGORIES:a\\,b,,c\nx-own;p=\"1\":a\\:b\nDUE:soon")
        #expect(event.categories == ["a,b", "c"])
        #expect(
            event.otherProperties == [
                EventProperty(name: "X-OWN", parameters: [.init(name: "P", value: "\"1\"")], value: "a\\:b"),
                EventProperty(name: "DUE", value: "soon"),
            ])
    }

    @Test(arguments: ["SEQUENCE:1", "LAST-MODIFIED:20250101T000000Z", "DTSTAMP:20250101T000000Z"])
    func aToDoIsRankedByWhatLibicalReads(line: String) throws {
        func toDo(_ lines: String) -> String { Fixtures.calendar(header: "BEGIN:VTODO\nUID:t\n\(lines)\nEND:VTODO") }
        let file = try read(toDo("SUMMARY:New\n\(line)"), toDo("SUMMARY:Old\nDTSTAMP:20240101T000000Z"))
        #expect(try file.lines().filter { $0.hasPrefix("SUMMARY") } == ["SUMMARY:New"])
    }
}
