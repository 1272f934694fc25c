import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

struct ReadingTests {
    @Test(arguments: ["\r\n", "\n", "\r"])
    func anyLineEndCountsAsOneLine(end: String) throws {
        let text = Fixtures.calendar("\(basics)\n\nSUMMARY:Lu\n nc\n\th\nstray")
        let file = try read(text.replacingOccurrences(of: "\n", with: end))
        #expect(file.events.map(\.summary) == ["Lunch"])
        #expect(file.faults == ["strayLine 10"])
    }

    @Test func lineEndsMayBeMixed() throws {
        let file = try read(Fixtures.calendar("\(basics)\rSUMMARY:One\r\nLOCATION:Two"))
        #expect(file.events.map { [$0.summary, $0.location] } == [["One", "Two"]])
    }

    @Test func namesAndKeywordsHaveAnyCase() throws {
        let event = "uid:a\ndtstart;tzid=Asia/Tokyo:20240304t090000\nrrule:freq=daily;count=2\nstatus:tentative"
        let file = try read("begin:vcalendar\nBegin:VEvent\n\(event)\nend:vevent\nend:vcalendar")
        #expect(try file.starts() == ["03-04T00:00", "03-05T00:00"])
        #expect(file.events.first?.status == .tentative)
        #expect(file.faults == [])
    }

    @Test func everyCalendarIsReadAndTextAroundIsNot() throws {
        let second = Fixtures.calendar("UID:b\nDTSTART:20240305")
        let file = try read("Subject: dates\n\n" + Fixtures.calendar(basics) + "and\n" + second + "Regards")
        #expect(try file.starts() == ["03-04T09:00", "03-05"])
        #expect(file.faults == [])
    }

    @Test(arguments: [
        ("no property", "strayLine 6"), ("DTEND:soon", "unreadableValue 6"), ("DURATION:P", "unreadableValue 6"),
        ("RDATE:20240230T090000Z", "unreadableValue 6"), ("EXDATE:2024", "unreadableValue 6"),
        ("DTSTART:20240305T090000Z", "unreadableValue 6"), ("DTEND:20240304T080000Z", "unreadableValue 6"),
        ("BEGIN:VALARM\nTRIGGER:early\nEND:VALARM", "unreadableAlarm 6"),
        ("BEGIN:VALARM\nTRIGGER:-PT5M", "missingEnd 6"),
    ])
    func aFaultyLineLeavesTheEvent(line: String, fault: String) throws {
        let file = try read(Fixtures.calendar("\(basics)\n\(line)"))
        #expect(file.faults == [fault])
        let found = try file.occurrences(on: Day(2024, 3, 4), in: .utc)
        #expect(found.map(\.end) == found.map(\.start))
        #expect(try file.starts() == ["03-04T09:00"])
    }

    @Test func aMissingBeginningIsMadeUpFor() throws {
        let file = try read("BEGIN:VEVENT\n\(basics)\nEND:VEVENT\n")
        #expect(file.faults == ["missingBegin 1"])
        #expect(try file.starts() == ["03-04T09:00"])
    }

    @Test func theNextEventOrTheEndClosesAnEvent() throws {
        let file = try read("BEGIN:VCALENDAR\nBEGIN:VEVENT\n\(basics)\nBEGIN:VEVENT\nDTSTART:20240305\nEND:VCALENDAR")
        #expect(file.faults == ["missingEnd 2", "missingEnd 5"])
        #expect(try file.starts() == ["03-04T09:00", "03-05"])
    }

    @Test func aCutOffFileKeepsItsCompleteEvents() throws {
        let file = try read(String(Fixtures.calendar(basics, "UID:b\nDTSTART:20240305\nSUMMARY:Lost").dropLast(28)))
        #expect(file.faults == ["cutOff 7"])
        #expect(file.events.map(\.uid) == ["a"])
        #expect(file.report.skipped == 1)
    }

    @Test(arguments: [("DTSTART:20240230", 5), ("DTSTART:20240304T250000", 5), ("SUMMARY:No start", 3)])
    func anEventWithoutAStartIsSkipped(line: String, number: Int) throws {
        let file = try read(Fixtures.calendar("UID:b\n\(line)", basics))
        #expect(file.faults == ["unreadableStart \(number)"])
        #expect(file.events.map(\.uid) == ["a"])
    }

    @Test(arguments: [
        "COUNT=2", "FREQ=OFTEN", "FREQ=DAILY;WHEN=2", "FREQ=DAILY;BYMONTH=14", "FREQ=DAILY;COUNT=0",
        "FREQ=DAILY;INTERVAL=0",
    ])
    func anUnreadableRuleIsKeptButNotFollowed(rule: String) throws {
        let file = try read(Fixtures.calendar("\(basics)\nRRULE:\(rule)"))
        #expect(file.faults == ["unreadableRule 6"])
        #expect(try file.starts() == ["03-04T09:00"])
        #expect(try file.lines().contains("RRULE:\(rule)"))
    }

    @Test(arguments: [
        ("", 1), (";FREQ=DAILY;;COUNT=2;", 2), ("FREQ=DAILY; COUNT=2", 2), ("FREQ=DAILY;BYMONTH=;X-A=b;COUNT=2", 2),
        ("FREQ=DAILY;COUNT=-1;UNTIL=20240306", 3),
    ])
    func anUntidyRuleIsTolerated(rule: String, count: Int) throws {
        let file = try read(Fixtures.calendar("\(basics)\nRRULE:\(rule)"))
        #expect(file.faults == [])
        #expect(try file.starts().count == count)
    }

    @Test(arguments: [
        (":20240304T240000Z", "2024-03-05T00:00:00"), (":20161231T235960Z", "2016-12-31T23:59:59"),
        (";TZID=(UTC+09:00) Seoul:20240304T100000", "2024-03-04T01:00:00"),
    ])
    func oddTimes(written: String, meant: String) throws {
        let event = try #require(read(Fixtures.calendar("UID:a\nDTSTART\(written)")).events.first)
        #expect(Zone.utc.wallTime(at: event.start.date(for: .utc)).description == meant)
    }

    @Test func eventsWithoutAUIDStandAloneAndAreNotCopied() throws {
        let text = Fixtures.calendar("DTSTART:20240304", "DTSTART:20240304", "UID:\nDTSTART:20240305")
        #expect(try read(text).starts() == ["03-04", "03-04", "03-05"])
        #expect(try read(text, text).events == read(text).events)
    }

    @Test(arguments: [
        (#"SUMMARY:a\, b\; c\\n\nd\N"#, "a, b; c\\n\nd\n"), ("SUMMARY:  wide ", "  wide "),
        (#"SUMMARY:a\:b\t"#, "a:bt"), (#"SUMMARY: a\,b "#, " a,b "), ("LOCATION:Here", ""),
    ])
    func textIsUnescapedAndNeverTrimmed(line: String, summary: String) throws {
        #expect(try read(Fixtures.calendar("\(basics)\n\(line)")).events.map(\.summary) == [summary])
    }
}
