import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

@testable import CalICS
@testable import CalSyntax

struct ParserTests {
    /// Lines as well-behaved programs write them.
    private static let ordinaryLines: [String] = [
        "DTSTART;TZID=Europe/Berlin:20240304T090000", "DTEND;VALUE=DATE:20240305", "DTSTAMP:20240101T000000Z",
        "RECURRENCE-ID;RANGE=THISANDFUTURE;TZID=\"(UTC+01:00) Rome\":20240304T090000", "DURATION:-P1DT2H3M4S",
        "DURATION:P2W", "RDATE:20240304T090000", "RDATE;VALUE=DATE:20240304", "EXDATE:2024-03-04t09:00z",
        "RDATE;VALUE=PERIOD:20240304T090000Z/PT1H", "RDATE;TZID=Asia/Tokyo:20240304T090000/20240304T100000",
        "RRULE:FREQ=WEEKLY;INTERVAL=2;UNTIL=20240401T000000Z;WKST=SU;BYDAY=SU,TU", "EXRULE:FREQ=DAILY;COUNT=3",
        "RRULE:RSCALE=HEBREW;FREQ=YEARLY;BYMONTH=2,5;BYMONTHDAY=-1;SKIP=FORWARD", "rrule:freq=monthly;byday=-1su",
        "RRULE:FREQ=YEARLY;BYWEEKNO=1;BYYEARDAY=-3;BYHOUR=0,9;BYMINUTE=5;BYSECOND=6;BYSETPOS=-1", "SEQUENCE:12",
        #"SUMMARY;LANGUAGE=de:Grüße\, \\ und\nmehr"#, #"CATEGORIES:a\,b"#, "URL:https://example.org/?a=b,c;d",
        "STATUS:tentative", "TRANSP:TRANSPARENT", "CREATED:20240101",
        "ORGANIZER;CN=\"Miller, Jo\":mailto:jo@example.org",
        "ATTENDEE;X-A=1;CN=^'Ann^';PARTSTAT=declined;ROLE=OPT-PARTICIPANT:mailto:ann@example.org",
        "TRIGGER;RELATED=END:-PT15M", "TRIGGER;VALUE=DATE-TIME:20240304T080000Z", "ACTION:audio", "ACTION:NONE",
        "REPEAT:2", "RDATE:99991231T090000Z", "DUE:20240304T090000Z",
    ]

    private static let types: [String: ValueType] = [
        "DTSTART": .time, "DTEND": .time, "DUE": .time, "RECURRENCE-ID": .time, "EXDATE": .timeList,
        "RDATE": .periodList, "DTSTAMP": .stamp, "CREATED": .stamp, "DURATION": .duration, "RRULE": .rule,
        "EXRULE": .rule, "SEQUENCE": .integer, "REPEAT": .integer, "SUMMARY": .text, "CATEGORIES": .textList,
        "URL": .uri, "STATUS": .keyword, "TRANSP": .keyword, "ACTION": .keyword, "ORGANIZER": .address,
        "ATTENDEE": .address, "TRIGGER": .trigger,
    ]

    /// What a line is damaged with.
    private static let pieces: [String] = [
        " ", "\t", "\\", "\"", ",", ";", ":", "/", "^", "^n", "=", "-", "+", "0", "9", "99999", "Z", "T", "L", "à",
        "\0", "\u{0C}", ";VALUE=DATE", ";TZID=A", ";CN=", ";COUNT=1", ";BYDAY=MO", ";BYMONTH=5L", "T000000",
    ]

    @Test(arguments: ordinaryLines)
    func libicalReadsAnOrdinaryLine(text: String) throws {
        let line = try #require(split(text))
        var isReadByLibical: [Bool] = []
        ComponentParser.parse([line], of: "VEVENT", typeOfValue: valueType) { written, property in
            isReadByLibical.append(property.flatMap { ParsedValue.Content(written, parsedAs: $0) } != nil)
        }
        #expect(isReadByLibical == [true])
        #expect(ComponentParser.parse([line], of: "VEVENT", typeOfValue: valueType) == readWithoutLibical([line]))
    }

    @Test func aPropertyThatLibicalDoesNotKnowOrWouldSplitIsReadAsText() {
        let lines = ["X-A:a,b", "RESOURCES:c,d", "UNKNOWN:e", "COLOR:red", "GEO:1;2", "SUMMARY:f"].compactMap(split)
        let values = ComponentParser.parse(lines, of: "VEVENT") { _ in .text }
        #expect(values.map(\.text) == ["a,b", "c,d", "e", "red", "1;2", "f"])
    }

    /// If libical had a fault that no guard knows, its reading would differ from the one without it.
    @Test(arguments: 0..<20)
    func damagedLinesReadTheSameWithAndWithoutLibical(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let lines = (0..<400).compactMap { _ in split(damaged(random.pick(Self.ordinaryLines), using: &random)) }
        try #require(lines.count > 200)

        let expected = readWithoutLibical(lines)
        for name in ["VEVENT", "VALARM", "VTODO"] {
            let parsed = ComponentParser.parse(lines, of: name, typeOfValue: valueType)
            #expect(parsed.count == expected.count)
            if let difference = zip(parsed, expected).first(where: !=) {
                Issue.record("libical read \(difference.0.content) for \(difference.1.line.spelledOut)")
            }
        }
    }

    @Test func warningsKeepTheirLinesInALongEvent() throws {
        let pairs = String(repeating: "\nEXDATE:20240305,20240306\nDURATION:P1H", count: 150)
        let file = try read(Fixtures.calendar(basics + pairs))
        #expect(file.faults == (0..<150).map { "unreadableValue \(7 + 2 * $0)" })
        #expect(file.events.first?.excludedDates.count == 300)
    }

    @Test func aListOfAnyLengthIsReadWhole() throws {
        let days = (0..<2000).map { Day(2024, 3, 5) + $0 }
        let list = days.map(\.description).joined(separator: ",")
        let file = try read(Fixtures.calendar("\(basics)\nEXDATE:\(list)"))
        #expect(file.events.first?.excludedDates == days.map(EventTime.allDay))
    }

    @Test func hugeValuesAreReadWhole() throws {
        let notes = String(repeating: #"a\,"#, count: WrittenValue.maxLength)
        let positions = Array(-300...300).filter { $0 != 0 }
        let rule = "FREQ=YEARLY;BYSETPOS=" + positions.map(String.init).joined(separator: ",")

        let event = try #require(read(Fixtures.calendar("\(basics)\nDESCRIPTION:\(notes)\nRRULE:\(rule)")).events.first)
        #expect(event.notes == String(repeating: "a,", count: WrittenValue.maxLength))
        #expect(event.rules.first?.positions == positions)
    }

    @Test func manyThreadsReadAlike() async throws {
        let text = Fixtures.calendar("UID:a\n" + Self.ordinaryLines.joined(separator: "\n"))
        let expected = try read(text).events

        try await withThrowingTaskGroup(of: [Event].self) { group in
            for _ in 0..<32 {
                group.addTask { try read(text).events }
            }
            for try await events in group {
                #expect(events == expected)
            }
        }
    }

    @Test func theTimesOfASingleLineCanBeRead() throws {
        let component = Component(text: Array("BEGIN:VEVENT\nDTSTART;TZID=Asia/Tokyo:20240304T090000\nEND:VEVENT".utf8))
        let tokyo = try Fixtures.zone("Asia/Tokyo")
        var log = WarningLog(file: "")
        var times = TimeReader(component, scope: ZoneScope(ZoneUsage(), adding: [tokyo]), log: &log)

        let line = try #require(split("EXDATE:20240305T090000"))
        let wall = WallTime(Day(2024, 3, 5), hour: 9)
        #expect(times.time(line.value, of: line) == .zoned(wall, tokyo))
        #expect(times.recurrenceTime(line.value, of: line) == .floating(wall))
    }

    private func split(_ text: String) -> ContentLine? {
        ContentLine(parsing: Array(text.utf8), number: 1)
    }

    private func damaged(_ line: String, using random: inout SeededGenerator) -> String {
        var characters = line.map(String.init)
        let nameLength = line.prefix { $0 != ";" && $0 != ":" }.count
        for _ in 0..<random.int(1...2) {
            let place = random.int(nameLength...characters.count)
            if random.oneIn(3), place < characters.count {
                characters.remove(at: place)
            } else {
                characters.insert(random.pick(Self.pieces), at: place)
            }
        }
        return characters.joined()
    }

    private func valueType(of line: ContentLine) -> ValueType? {
        Self.types[line.name]
    }

    private func readWithoutLibical(_ lines: [ContentLine]) -> [ParsedValue] {
        var values: [ParsedValue] = []
        ComponentParser.parse(lines, of: "VEVENT", typeOfValue: valueType) { written, _ in
            values.append(ParsedValue(written, nil))
        }
        return values
    }
}
