import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

struct ZoneTests {
    private static let oddZones: [String] = [
        "Africa/Cairo", "Asia/Jerusalem", "America/Nuuk", "America/Santiago", "Europe/Dublin", "Australia/Lord_Howe",
        "Africa/Casablanca", "Asia/Gaza", "Pacific/Apia", "Pacific/Chatham", "Antarctica/Troll", "America/Havana",
    ]

    @Test(arguments: [
        ("America/New_York", "13"), ("/mozilla.org/20050126_1/America/New_York", "13"),
        ("Pacific Standard Time", "16"), ("Pacific Standard Time 1", "16"),
        ("\"(UTC-05:00) Eastern Time (US & Canada)\"", "13"), ("\"(GMT-05:00) Eastern Time (US and Canada)\"", "13"),
    ])
    func knownNamesNeedNoDefinition(name: String, hour: String) throws {
        let file = try read(Fixtures.calendar("UID:a\nDTSTART;TZID=\(name):20240704T090000"))
        #expect(file.faults == [])
        #expect(try file.starts() == ["07-04T\(hour):00"])
        #expect(try file.readAgain().starts() == ["07-04T\(hour):00"])
    }

    @Test(arguments: [("Own", "05:30"), ("Pacific Standard Time", "05:30"), ("Europe/Berlin", "07:00")])
    func aDefinitionBelowItsEventCountsUnlessTheNameIsIANA(name: String, time: String) throws {
        let event = "BEGIN:VEVENT\nUID:a\nDTSTART;TZID=\(name):20240704T090000\nEND:VEVENT"
        let file = try read("BEGIN:VCALENDAR\n\(event)\n\(fixedZone(name, "+0330"))\nEND:VCALENDAR")
        #expect(try file.starts() == ["07-04T\(time)"])
    }

    @Test(arguments: [("+001932", 1172), ("-041648", -15408), ("+0530", 19800), ("-0030", -1800)])
    func offsetsKeepTheirSeconds(written: String, seconds: Int) throws {
        let file = try read(
            Fixtures.calendar("UID:a\nDTSTART;TZID=Own:20240704T090000", header: fixedZone("Own", written)))
        #expect(file.events.first?.start.zone?.offset(at: Instant(seconds: 0)) == seconds)
    }

    @Test(arguments: [("20060320", "14"), ("20060704", "13"), ("20070320", "13"), ("20991201", "14")])
    func aDefinitionWithDaylightTimeFollowsItsRules(day: String, hour: String) throws {
        func part(_ name: String, from start: String, _ before: String, _ after: String, rule: String) -> String {
            """
            BEGIN:\(name)
            DTSTART:\(start)T020000
            TZOFFSETFROM:\(before)
            TZOFFSETTO:\(after)
            RRULE:FREQ=YEARLY;\(rule)
            END:\(name)
            """
        }
        let definition = [
            "BEGIN:VTIMEZONE\nTZID:Own",
            part("DAYLIGHT", from: "19870405", "-0500", "-0400", rule: "BYMONTH=4;BYDAY=1SU;UNTIL=20060402T020000Z"),
            part("DAYLIGHT", from: "20070311", "-0500", "-0400", rule: "BYMONTH=3;BYDAY=2SU"),
            part("STANDARD", from: "19861102", "-04:00", "-05:00", rule: "BYMONTH=11;BYDAY=1SU"),
            "END:VTIMEZONE",
        ].joined(separator: "\n")

        let file = try read(Fixtures.calendar("UID:a\nDTSTART;TZID=Own:\(day)T090000", header: definition))
        let start = try #require(file.events.first?.start)
        #expect(String(Zone.utc.wallTime(at: start.date(for: .utc)).hour) == hour)
    }

    @Test func anUnknownZoneFloats() throws {
        let file = try read(Fixtures.calendar("UID:a\nDTSTART;TZID=Atlantis:20240704T090000"))
        #expect(file.faults == ["unknownZone 5"])
        #expect(file.report.warnings.first?.message.contains("Atlantis") == true)
        #expect(try file.starts(viewer: Fixtures.zone("Asia/Tokyo")) == ["07-04T00:00"])
    }

    @Test func theCalendarsZoneMovesOnlyFloatingTimes() throws {
        let text = Fixtures.calendar(basics, "UID:b\nDTSTART:20240305T090000", header: "X-WR-TIMEZONE:Asia/Tokyo")
        let file = try read(text + Fixtures.calendar("UID:c\nDTSTART:20240306T090000"))
        #expect(try file.starts() == ["03-04T09:00", "03-05T00:00", "03-06T09:00"])
    }

    @Test func floatingTimesFollowTheStart() throws {
        let series = "UID:a\nDTSTART;TZID=Asia/Tokyo:20240304T090000\nRRULE:FREQ=DAILY;COUNT=3\nEXDATE:20240305T090000"
        let moved = "UID:a\nRECURRENCE-ID:20240306T090000\nDTSTART:20240307T120000Z"
        #expect(try read(Fixtures.calendar(series, moved)).starts() == ["03-04T00:00", "03-07T12:00"])
    }

    @Test(arguments: oddZones, [1985, 2045])
    func oddZonesAreDefinedExactly(name: String, year: Int) throws {
        try expectExactDefinition(of: Fixtures.zone(name), from: year)
    }

    @Test(arguments: 0..<25)
    func anyZoneIsDefinedExactly(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let zones = TimeZone.knownTimeZoneIdentifiers.sorted()
        try expectExactDefinition(of: Fixtures.zone(random.pick(zones)), from: random.int(1900...2040))
    }

    /// Under another name the reader cannot turn to the database, and so has only the generated definition.
    private func expectExactDefinition(of zone: Zone, from year: Int) throws {
        var file = ICSFile(zones: Fixtures.zones)
        try file.add(Event("", start: .zoned(WallTime(Day(year, 1, 1)), zone), uid: "a"))
        let copy = try read(file.exported().replacingOccurrences(of: zone.identifier, with: "Own"))
        let own = try #require(copy.events.first?.start.zone)
        #expect(own.identifier == "Own")

        let lastYear = 2110
        let span = zone.instants(of: Day(year, 1, 1)...Day(lastYear, 1, 1))
        let changes = [zone.rules, own.rules].flatMap { changeInstants(of: $0, in: year...lastYear) }
        let instants = [span.lowerBound] + changes.filter(span.contains).flatMap { [$0 - 1, $0] }
        let wrong = instants.first { own.offset(at: $0) != zone.offset(at: $0) }
        #expect(wrong == nil, "\(zone) from \(year)")
    }

    private func changeInstants(of rules: ZoneRules, in years: ClosedRange<Int>) -> [Instant] {
        var instants = rules.transitions.map(\.instant)
        for index in rules.tail.indices {
            instants += years.map { rules.instant(ofTailChange: index, in: $0) }
        }
        return instants
    }
}
