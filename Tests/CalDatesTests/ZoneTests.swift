import CalDates
import Foundation
import TestSupport
import Testing

struct ZoneTests {
    @Test(arguments: ["Europe/Berlin", "America/New_York", "America/Sao_Paulo", "Australia/Lord_Howe", "Pacific/Apia"])
    func pastOffsetsMatchFoundation(name: String) throws {
        let zone = try Fixtures.zone(name)
        let reference = try #require(TimeZone(identifier: name))

        var random = SeededGenerator(seed: 2)
        for _ in 0..<500 {
            let date = Date(unixSeconds: random.int(-1_500_000_000...1_700_000_000))
            #expect(zone.secondsFromUTC(at: date) == reference.secondsFromGMT(for: date))
        }
    }

    @Test(arguments: [
        ("America/New_York", "2014-03-09T02:30:00", "2014-03-09T03:30:00-04:00"),
        ("America/New_York", "2014-11-02T01:30:00", "2014-11-02T01:30:00-04:00"),
        ("America/New_York", "1944-01-01T12:00:00", "1944-01-01T12:00:00-04:00"),
        ("Europe/Berlin", "2100-03-28T02:30:00", "2100-03-28T03:30:00+02:00"),
        ("australia/sydney", "9999-01-01T12:00:00", "9999-01-01T12:00:00+11:00"),
        (":Pacific/Apia", "2011-12-30T12:00:00", "2011-12-31T12:00:00+14:00"),
        ("CET-1CEST,M3.5.0,M10.5.0/3", "2014-10-26T02:30:00", "2014-10-26T02:30:00+02:00"),
        ("CET-1CEST,M3.5.0,M10.5.0/3", "2014-10-26T03:00:00", "2014-10-26T03:00:00+01:00"),
        ("<+0330>-3:30", "2014-07-01T12:00:00", "2014-07-01T12:00:00+03:30"),
        ("AAA3BBB,J60,300", "2016-02-29T12:00:00", "2016-02-29T12:00:00-03:00"),
        ("AAA5BBB", "2014-03-09T12:00:00", "2014-03-09T12:00:00-04:00"),
        ("", "2014-07-01T12:00:00", "2014-07-01T12:00:00+00:00"),
        ("EST5EDT,0/0,J365/25", "2014-01-01T00:30:00", "2014-01-01T00:30:00-04:00"),
    ])
    func wallTimes(setting: String, time: String, expected: String) throws {
        let zone = try Fixtures.zones.zone(forSetting: setting)
        #expect(zone.timestamp(for: zone.date(at: try #require(WallTime(time)))) == expected)
    }

    @Test func aSkippedMidnightBefore1970() throws {
        let days = try Fixtures.zone("America/Sao_Paulo").interval(of: Day(1965, 12, 1)...Day(1965, 12, 1))
        #expect(Zone.utc.timestamp(for: days.start) == "1965-12-01T03:00:00+00:00")
        #expect(days.duration == 23 * 3600)
    }

    @Test func tzdirComesFirstAndFoundationFillsIn() throws {
        let folder = try ScratchFolder()
        // One setting, five minutes ahead of UTC and called AAA, and no transitions.
        let header: [UInt8] = Array("TZif".utf8) + [UInt8](repeating: 0, count: 32) + [0, 0, 0, 1, 0, 0, 0, 4]
        try Data(header + [0, 0, 1, 44, 0, 0, 65, 65, 65, 0]).write(to: folder["CET"])
        try Data(header).write(to: folder["Truncated"])

        let database = ZoneDatabase(environment: ["TZDIR": folder.url.path])
        #expect(try database.zone(named: "CET").offset(at: Instant(seconds: 0)) == 300)
        #expect(throws: DateError.self) { try database.zone(named: "Truncated") }

        let fallback = try database.zone(named: "Europe/Berlin")
        let real = try Fixtures.zone("Europe/Berlin")
        for day in [1975, 2014, 2090, 2500].flatMap({ Day($0, 3, 24)...Day($0, 4, 1) }) {
            #expect(fallback.start(of: day) == real.start(of: day))
        }
        withExtendedLifetime(folder) {}
    }

    @Test(arguments: ["Berlin", "Europe/Berlim", "Europe", "", "../zoneinfo/Europe/Berlin"])
    func unknownNamesComeWithAnExample(name: String) {
        let error = #expect(throws: DateError.self) { try Fixtures.zone(name) }
        #expect(error?.kind == .unknownZone)
        #expect(error?.description.contains("Europe/") == true)
    }

    @Test(arguments: ["AB1", "AAA24", "AAA1,M3.2.0", "AAA1BBB,M3.2.0", "AAA1BBB,M13.1.0,M1.1.0", "AAA1BBB,J366,J1"])
    func malformedRulesAreRefused(setting: String) {
        #expect(throws: DateError.self) { try Fixtures.zones.zone(forSetting: setting) }
    }

    @Test func aFileHasItsNameOnlyInsideTheDatabase() throws {
        let folder = try ScratchFolder()
        let path = "/usr/share/zoneinfo/Asia/Tokyo"
        try Data(contentsOf: URL(fileURLWithPath: path)).write(to: folder["copy"])
        let tokyo = try Fixtures.zone("Asia/Tokyo")
        #expect(try Fixtures.zones.zone(forSetting: path) == tokyo)

        let copy = try Fixtures.zones.zone(forSetting: folder["copy"].path)
        #expect(copy.description == "Local Time")
        #expect(copy.rules == tokyo.rules)
        #expect(Set([copy, tokyo, tokyo]).count == 2)
        withExtendedLifetime(folder) {}
    }

    @Test func foundationZonesAreTakenOver() throws {
        let berlin = try #require(TimeZone(identifier: "Europe/Berlin"))
        #expect(try Zone(berlin, in: Fixtures.zones) == Fixtures.zone("Europe/Berlin"))

        let fixed = Zone(try #require(TimeZone(secondsFromGMT: 4500)), in: Fixtures.zones)
        #expect(fixed.secondsFromUTC(at: .distantFuture) == 4500)
        #expect(fixed.source == .rules)
    }

    @Test(arguments: [19_800: "UTC+0530", -3601: "UTC-010001", Int.max: "UTC+235959"])
    func aFixedZoneIsNamedAfterItsOffset(offset: Int, name: String) {
        #expect(Zone(secondsFromUTC: offset).identifier == name)
    }

    @Test func aRangeThatEndsAtMidnightDoesNotTouchTheNextDay() throws {
        let berlin = try Fixtures.zone("Europe/Berlin")
        let days = Day(2014, 10, 25)...Day(2014, 10, 26)
        let instants = berlin.instants(of: days)
        let end = instants.upperBound

        #expect(berlin.days(touchedBy: instants) == days)
        #expect(berlin.days(touchedBy: end..<end) == Day(2014, 10, 27)...Day(2014, 10, 27))
        #expect(berlin.offsets(near: end) == 3600...7200)
    }
}
