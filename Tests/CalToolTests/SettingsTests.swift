import Foundation
import Testing

struct SettingsTests {
    let tool: Tool
    let file: String = ".config/cal-tool/config"

    init() throws {
        tool = try Tool.withWork()
        try FileManager.default.createDirectory(
            atPath: tool.path(".config/cal-tool"), withIntermediateDirectories: true)
    }

    @Test func settingAKeyLeavesTheOtherLines() throws {
        try tool.write("# Mine\r\nalarm=5m\n\n  odd line\nalarm = 10m\nhours = 9-17", to: file)

        try tool.run("config alarm 15m")
        try tool.run("config calendar My things")
        try tool.run(["config", "hours", ""])

        #expect(try tool.read(file) == "# Mine\r\nalarm = 15m\n\n  odd line\ncalendar = My things\n")
        #expect(try tool.run("config alarm").output == "15m\n")
        let all = try tool.run("config --json").object()
        #expect(all.compactMapValues { $0 as? String } == ["alarm": "15m", "calendar": "My things"])
    }

    @Test(arguments: [
        ["alarm", "soon"], ["duration", "0m"], ["hours", "9"], ["tz", "Nowhere"], ["locale", "qq_QQ"], ["me", "x"],
        ["first-weekday", "x"], ["colour", "red"], ["calendar", "a\ntz = UTC"],
    ])
    func aBadValueIsRefused(words: [String]) throws {
        #expect(try tool.run(["config"] + words).status == 2)
        #expect(!tool.exists(file))
    }

    @Test func aBadLineIsOnlyAWarning() throws {
        tool.environment["TZ"] = nil
        try tool.write("tz = Asia/Tokyo\nalrm = 5m\ntz = Nowhere\nwhat\nlocale = qq_QQ\n", to: file)

        let outcome = try tool.run("next --format {start}")

        #expect(outcome.status == 0)
        #expect(outcome.output == "2014-09-02T16:00:00+09:00\n")
        #expect(outcome.errorLines.map { $0.split(separator: ":")[1] } == ["2", "3", "4", "5"])
    }

    @Test func optionsAndTheEnvironmentWin() throws {
        try tool.write("tz = Asia/Tokyo\nlocale = de_DE\nfirst-weekday = wed\n", to: file)
        func firstWeekday(_ options: String = "") throws -> String? {
            (try tool.run("show --json \(options)").object()["weekdays"] as? [String])?.first
        }

        #expect(try tool.run("next --format {start}").output == "2014-09-02T09:00:00+02:00\n")
        #expect(try firstWeekday()?.hasPrefix("Mi") == true)
        #expect(try firstWeekday("--locale C --first-weekday fri") == "Fr")

        tool.environment["LANG"] = "C"
        #expect(try firstWeekday() == "We")
    }

    @Test func aHiddenCalendarIsLeftOutOfViewsOnly() throws {
        try tool.run(["add", "Odd", "--start", "today", "--calendar", "a, b"])
        try tool.run("add Shown --start today --calendar a")
        try tool.write("hidden = work, \"a, b\"\n", to: file)

        #expect(try tool.run("list --json").column("summary") == ["Shown"])
        #expect(try tool.run("list --json --calendar work").column("summary") == ["Stand-up"])
        #expect(try tool.run("list --json --file work.ics").column("summary") == ["Stand-up"])
        #expect(try tool.run("info fair@example.org --json").object()["summary"] as? String == "Book fair")
        #expect(try tool.run("calendars --json").rows().count == 3)
        #expect(try tool.exported().eventCount == 4)
    }

    @Test func freeKeepsToTheHoursAndToWeekdays() throws {
        try tool.run("config hours 9-17")
        func starts(_ options: String) throws -> [Substring?] {
            try tool.run("free --json --from 2014-09-05 --to 2014-09-08 \(options)").column("start").map {
                $0?.prefix(13)
            }
        }

        #expect(try starts("--weekdays") == ["2014-09-05T09", "2014-09-08T09"])
        #expect(try starts("--hours all") == ["2014-09-05T00"])
        #expect(try starts("--hours all --weekdays") == ["2014-09-05T00", "2014-09-08T00"])
        #expect(try starts("--hours 22-6 --weekdays") == ["2014-09-05T22", "2014-09-08T22"])
        #expect(try starts("--weekdays --locale he_IL") == ["2014-09-07T09", "2014-09-08T09"])
    }
}
