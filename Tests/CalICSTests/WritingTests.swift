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
        (event.location, event.notes) = (random.oneIn(2) ? text() : nil, text())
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
