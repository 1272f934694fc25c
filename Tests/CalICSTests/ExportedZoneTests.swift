import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

/// What the `VTIMEZONE`s of an export mean to another reader.
struct ExportedZoneTests {
    /// Right from 2002 until Mexico gave up daylight time in 2022.
    private static let oldMexicoCity: String = """
        BEGIN:VTIMEZONE
        TZID:America/Mexico_City
        X-ORIGIN:imported
        BEGIN:DAYLIGHT
        DTSTART:19700405T020000
        TZOFFSETFROM:-0600
        TZOFFSETTO:-0500
        RRULE:FREQ=YEARLY;BYMONTH=4;BYDAY=1SU
        END:DAYLIGHT
        BEGIN:STANDARD
        DTSTART:19701025T020000
        TZOFFSETFROM:-0500
        TZOFFSETTO:-0600
        RRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=-1SU
        END:STANDARD
        END:VTIMEZONE
        """
    private static let start: String = "DTSTART;TZID=America/Mexico_City"

    private func noon(_ year: Int, _ month: Int, _ day: Int) -> Instant {
        Instant(WallTime(Day(year, month, day), hour: 12), offset: 0)
    }

    private func calendar(_ components: [String], named name: String = "VEVENT") -> String {
        let blocks = components.enumerated().map { "BEGIN:\(name)\nUID:\($0)\n\($1)\nEND:\(name)\n" }
        return "BEGIN:VCALENDAR\n\(Self.oldMexicoCity)\n\(blocks.joined())END:VCALENDAR\n"
    }

    private func export(of name: String, from year: Int) throws -> String {
        let event = "UID:a\nDTSTART;TZID=\(name):\(year)0601T090000"
        return try read(Fixtures.calendar(event)).exported()
    }

    @Test func ofDefinitionsThatDifferOnlyInTheirTextTheFirstUIDsIsExported() throws {
        let files = (10..<40).map { number in
            let zone = fixedZone("Own", "+0300").replacing("TZID:Own", with: "TZID:Own\nX-COPY:\(number)")
            return Fixtures.calendar("UID:\(number)\nDTSTART;TZID=Own:20140902T090000", header: zone)
        }

        let lines = try read(files.reversed()).lines()

        #expect(lines.filter { $0.hasPrefix("X-COPY") || $0.hasPrefix("TZID") } == ["TZID:Own", "X-COPY:10"])
    }

    @Test(arguments: [
        ["\(start):20190701T090000"],
        ["\(start):20190701T090000\nRRULE:FREQ=YEARLY;COUNT=4"],
        ["\(start):20190701T090000", "\(start):20260115T090000"],
        ["\(start):20190701T090000", "DTSTART;TZID=Asia/Tokyo:20260701T090000"],
    ])
    func anImportedDefinitionStaysWhereItIsRight(events: [String]) throws {
        let lines = try read(calendar(events)).lines()
        #expect(lines.joined(separator: "\n").contains(Self.oldMexicoCity))
    }

    @Test(arguments: [
        ["\(start):20190701T090000", "\(start):20260701T090000"],
        ["\(start):20190701T090000\nRRULE:FREQ=YEARLY"],
        ["\(start):20190701T090000\nRRULE:FREQ=YEARLY;COUNT=5"],
        ["\(start):20190701T090000\nRDATE:20260701T090000"],
        ["\(start):20221201T090000\nDTEND:20231201T090000"],
        ["\(start):19900701T090000"],
        ["\(start):25000701T090000", "\(start):20190701T090000"],
    ])
    func anImportedDefinitionGivesWayWhereItIsWrong(events: [String]) throws {
        let text = try read(calendar(events)).exported()
        #expect(!text.contains("X-ORIGIN"))
        #expect(try LibicalZone(inExport: text).offset(at: noon(2026, 7, 1)) == -6 * 3600)
    }

    @Test(arguments: [
        ("20190701T090000", true), ("20260701T090000", false), ("20190701T090000\nRRULE:FREQ=YEARLY", false),
    ])
    func theDatesOfAToDoCount(due: String, isKept: Bool) throws {
        let file = try read(calendar(["DUE;TZID=America/Mexico_City:\(due)"], named: "VTODO"))
        #expect(try file.exported().contains("X-ORIGIN") == isKept)
    }

    @Test func eachFileOfAVdirIsJudgedByItsOwnDates() throws {
        let file = try read(calendar(["\(Self.start):20190701T090000", "\(Self.start):20260701T090000"]))

        var isKept: [Bool] = []
        try file.exportSeparately(ExportOptions()) { _, text in
            isKept.append(String(decoding: text, as: UTF8.self).contains("X-ORIGIN"))
        }
        #expect(isKept == [true, false])
    }

    @Test func aDefinitionThatCannotBeReadGivesWay() throws {
        let header = "BEGIN:VTIMEZONE\nTZID:Asia/Tokyo\nEND:VTIMEZONE"
        let file = try read(Fixtures.calendar("UID:a\nDTSTART;TZID=Asia/Tokyo:20240304T090000", header: header))
        #expect(try LibicalZone(inExport: file.exported()).offset(at: noon(2024, 3, 4)) == 9 * 3600)
    }

    @Test(arguments: [
        ("Europe/Dublin", 2026, Day(2026, 7, 1), Day(2026, 12, 1)),
        ("Europe/Dublin", 1980, Day(1985, 7, 1), Day(1985, 12, 1)),
        ("Europe/Dublin", 1980, Day(1996, 7, 1), Day(1995, 12, 1)),
        ("Europe/Dublin", 1980, Day(2037, 7, 1), Day(2037, 12, 1)),
        ("Africa/Casablanca", 2023, Day(2023, 7, 1), Day(2023, 4, 1)),
        ("Africa/Windhoek", 2010, Day(2010, 12, 1), Day(2010, 7, 1)),
        ("Europe/Berlin", 2026, Day(2026, 7, 1), Day(2026, 12, 1)),
    ])
    func daylightTimeIsTheOneThatIsAhead(name: String, year: Int, ahead: Day, behind: Day) throws {
        let zone = try LibicalZone(inExport: export(of: name, from: year))
        let summer = Instant(WallTime(ahead), offset: 0)
        let winter = Instant(WallTime(behind), offset: 0)

        #expect(zone.offset(at: summer) - zone.offset(at: winter) == 3600)
        #expect(zone.isDaylight(at: summer))
        #expect(!zone.isDaylight(at: winter))
    }

    @Test(arguments: [
        "Africa/Cairo", "Africa/Casablanca", "America/Nuuk", "America/Santiago", "Asia/Gaza", "Australia/Lord_Howe",
        "Europe/Dublin",
    ])
    func libicalFindsTheOffsetsOfTheDatabase(name: String) throws {
        let zone = try Fixtures.zone(name)
        let theirs = try LibicalZone(inExport: export(of: name, from: 1985))

        var changes = zone.rules.transitions.map(\.instant).filter { $0 > noon(1985, 1, 1) }
        for index in zone.rules.tail.indices {
            changes += (2020...2100).map { zone.rules.instant(ofTailChange: index, in: $0) }
        }
        try #require(changes.count > 50)

        // The latest comes first, or libical would work the rules out again for every few years.
        let instants = changes.sorted(by: >).flatMap { [$0, $0 - 1] }
        #expect(instants.first { theirs.offset(at: $0) != zone.offset(at: $0) } == nil)
    }
}
