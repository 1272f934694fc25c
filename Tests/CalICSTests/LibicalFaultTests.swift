import CLibical
import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

@testable import CalICS

/// One test for each of the guards around libical: what the bare library makes of it, and what we do.
struct LibicalFaultTests {
    /// A value, what libical makes of it (`nil` if it refuses), and what is right.
    struct Case: Sendable {
        let written: String
        let libical: String?
        let right: String?

        init(_ written: String, libical: String?, right: String?) {
            self.written = written
            self.libical = libical
            self.right = right
        }
    }

    private let day: Day = Day(2024, 3, 4)

    /// Reads an event with `line`, after making sure that libical alone makes `faulty` of that.
    private func event(with line: String, whichLibicalReadsAs faulty: String?) throws -> Event {
        BareLibical.expectFault(BareLibical(parsing: line).value, is: faulty)
        return try #require(read(Fixtures.calendar("\(basics)\n\(line)")).events.first)
    }

    /// The exported lines of a new event, after `change`.
    private func lines(after change: (inout Event) -> Void) throws -> [String] {
        var event = Event("", start: .allDay(day), uid: "a")
        change(&event)
        var file = ICSFile(zones: Fixtures.zones)
        try file.add(event)
        return try file.lines()
    }

    // MARK: Reading

    @Test(arguments: [
        Case("", libical: nil, right: ""),
        Case("  wide\t", libical: "wide", right: "  wide\t"),
        Case("a\0b", libical: "a", right: "a\0b"),
        Case(#"a\:b"#, libical: "a b", right: "a:b"),
        Case(#"C:\temp"#, libical: "C:\temp", right: "C:temp"),
        Case(#"a\"#, libical: "a", right: #"a\"#),
    ])
    func text(_ text: Case) throws {
        #expect(try event(with: "LOCATION:\(text.written)", whichLibicalReadsAs: text.libical).location == text.right)
    }

    @Test func aParameterThatEndsInABackslash() throws {
        let line = #"ATTENDEE;CN=Ann\;ROLE=CHAIR:mailto:ann@example.org"#
        let bare = BareLibical(parsing: line)
        let name = withExtendedLifetime(bare) {
            icalparameter_get_cn(icalproperty_get_first_parameter(bare.property, ICAL_CN_PARAMETER))
                .map { String(cString: $0) }
        }
        BareLibical.expectFault(name, is: #"Ann\;ROLE=CHAIR"#)

        let attendees = try event(with: line, whichLibicalReadsAs: "mailto:ann@example.org").attendees
        #expect(attendees == [Participant(address: "ann@example.org", name: #"Ann\"#, role: .chair)])
    }

    @Test(arguments: [Case("4294967297", libical: "1", right: "4294967297"), Case("3rd", libical: "3", right: "0")])
    func integer(_ number: Case) throws {
        let event = try event(with: "SEQUENCE:\(number.written)", whichLibicalReadsAs: number.libical)
        #expect(String(event.sequence) == number.right)
    }

    @Test(arguments: [("P", "PT0S"), ("PT1H30", "PT1H"), ("PT4294967297S", "PT1S")])
    func anUnreadableDuration(written: String, faulty: String) throws {
        #expect(try event(with: "DURATION:\(written)", whichLibicalReadsAs: faulty).end == nil)
    }

    @Test(arguments: ["20240230T090000Z", "20240304T250000Z"])
    func aTimeThatDoesNotExist(written: String) throws {
        #expect(try event(with: "DTEND:\(written)", whichLibicalReadsAs: written).end == nil)
    }

    @Test func aDateWithAZ() throws {
        #expect(try event(with: "EXDATE:20240304Z", whichLibicalReadsAs: nil).excludedDates == [.allDay(day)])
    }

    @Test func aDateWithMidnight() throws {
        let line = "EXDATE;VALUE=DATE:20240304T000000"
        let bare = BareLibical(parsing: line)
        let written = withExtendedLifetime(bare) {
            icalproperty_as_ical_string(bare.property).map { String(cString: $0) }
        }
        BareLibical.expectFault(written, is: "EXDATE:20240304T000000\r\n")

        #expect(try event(with: line, whichLibicalReadsAs: "20240304T000000").excludedDates == [.allDay(day)])
    }

    @Test func aPeriodOfNoLength() throws {
        let event = try event(with: "RDATE;VALUE=PERIOD:20240304T100000Z/PT0S", whichLibicalReadsAs: nil)
        #expect(event.extraDates == [Event.ExtraDate(.utc(WallTime(day, hour: 10)), end: .duration(EventDuration()))])
    }

    @Test(arguments: [
        Case("COUNT=2;UNTIL=20240309", libical: nil, right: "COUNT=2;UNTIL=20240309"),
        Case("X-A=b;COUNT=2", libical: nil, right: "COUNT=2"),
        Case("INTERVAL=70000", libical: "INTERVAL=4464", right: "INTERVAL=70000"),
        Case("COUNT=4294967297", libical: "COUNT=1", right: "COUNT=4294967297"),
        Case("COUNT=2;;BYHOUR=9", libical: "COUNT=2", right: "COUNT=2;BYHOUR=9"),
        Case("BYHOUR=9,", libical: "BYHOUR=9,0", right: "BYHOUR=9"),
        Case("BYHOUR=9,9", libical: "BYHOUR=9,9", right: "BYHOUR=9"),
        Case("BYDAY=FR,MO", libical: "BYDAY=MO,FR", right: "BYDAY=FR,MO"),
        Case("BYDAY=255SU", libical: "BYDAY=-1SU", right: nil),
        Case("BYMONTH=13", libical: "BYMONTH=13", right: nil),
        Case("BYYEARDAY=380", libical: "BYYEARDAY=380", right: nil),
        Case("BYWEEKNO=54", libical: "BYWEEKNO=54", right: nil),
        Case("UNTIL=20240230", libical: "UNTIL=20240230", right: nil),
    ])
    func rule(_ parts: Case) throws {
        let opening = "FREQ=YEARLY;"
        let faulty = parts.libical.map { opening + $0 }
        let event = try event(with: "RRULE:\(opening)\(parts.written)", whichLibicalReadsAs: faulty)
        #expect(event.rules.first?.description == parts.right.map { opening + $0 })
    }

    // MARK: Writing

    @Test func controlsInText() throws {
        let text = "a\rb\u{1B}c"
        BareLibical.expectFault(BareLibical.written(icalproperty_new_location(text)), is: "LOCATION:ab\u{1B}c")
        #expect(try lines { $0.location = text }.contains(#"LOCATION:a\nbc"#))
    }

    @Test func aCommaInACategory() throws {
        BareLibical.expectFault(BareLibical.written(icalproperty_new_categories("a,b")), is: "CATEGORIES:a,b")
        #expect(try lines { $0.categories = ["a,b"] }.contains(#"CATEGORIES:a\,b"#))
    }

    @Test func aLineBreakInAURI() throws {
        BareLibical.expectFault(BareLibical.written(icalproperty_new_url("a\nUID:b")), is: "URL:a\nUID:b")
        #expect(try lines { $0.url = "a\nUID:b" }.contains("URL:a%0AUID:b"))
    }

    @Test func aCaretInAParameter() throws {
        let bare = BareLibical.written(icalproperty_new_organizer("mailto:a"), with: icalparameter_new_cn("^n"))
        BareLibical.expectFault(bare, is: "ORGANIZER;CN=^n:mailto:a")
        #expect(
            try lines { $0.organizer = Participant(address: "a", name: "^n") }.contains("ORGANIZER;CN=^^n:mailto:a"))
    }

    @Test func aTimeAfterTheYear3000() throws {
        calkit_set_up()
        let bare = BareLibical.written(icalproperty_new_dtstart(icaltime_from_string("30010304T090000")))
        BareLibical.expectFault(bare, is: "DTSTART:00000000T000000")

        let later = Day(3001, 3, 4)
        #expect(try lines { $0.start = .floating(WallTime(later, hour: 9)) }.contains("DTSTART:30010304T090000"))
        #expect(try lines { $0.start = .allDay(later) }.contains("DTSTART;VALUE=DATE:30010304"))
    }

    @Test func aSequenceOfMoreThan32Bits() throws {
        BareLibical.expectFault(BareLibical(parsing: "SEQUENCE:4294967296").value, is: "0")
        #expect(try lines { $0.sequence = 1 << 32 }.contains("SEQUENCE:4294967296"))
    }

    @Test func countBesideUntil() throws {
        calkit_set_up()
        let rule = try #require(calkit_rule_from_string("FREQ=DAILY;UNTIL=20240309"))
        defer { calkit_rule_free(rule) }
        rule.pointee.count = 2
        BareLibical.expectFault(
            icalrecurrencetype_as_string(rule).map { String(cString: $0) }, is: "FREQ=DAILY;UNTIL=20240309")

        let both = RecurrenceRule(.daily, count: 2, until: .allDay(Day(2024, 3, 9)))
        #expect(ContentLine("RRULE", rule: both).value == "FREQ=DAILY;COUNT=2;UNTIL=20240309")
    }

    @Test(arguments: [
        Case("INTERVAL=70000", libical: "INTERVAL=4464", right: "INTERVAL=70000"),
        Case("BYMONTH=3;BYDAY=-1SU", libical: "BYDAY=-1SU;BYMONTH=3", right: "BYMONTH=3;BYDAY=-1SU"),
    ])
    func aRuleIsWrittenWholeAndInOrder(_ parts: Case) throws {
        let opening = "FREQ=YEARLY;"
        let bare = BareLibical(parsing: "RRULE:\(opening)\(parts.written)")
        BareLibical.expectFault(bare.value, is: parts.libical.map { opening + $0 })

        let rule = try RecurrenceRule(parsing: opening + parts.written)
        #expect(try lines { $0.rules = [rule] }.contains("RRULE:\(opening)\(parts.right ?? "")"))
    }
}
