import CalDates
import CalEvents
import Testing

struct TypedChangesTests {
    private let bench: EditingBench
    private let parser: DateParser = DateParser(today: Day(2014, 8, 1))

    init() throws {
        bench = try EditingBench()
    }

    private func times(_ start: String?, to end: String? = nil) throws -> TypedTimes {
        TypedTimes(start: try start.map(parser.moment), end: try end.map(parser.moment))
    }

    private func make(_ times: TypedTimes, _ repetition: TypedRepetition? = nil) throws -> EventSeries {
        EventSeries(try bench.editor.makeEvent("New", typed: TypedChanges(times: times, repetition: repetition)))
    }

    @Test(arguments: [
        ("14:00", nil, "08-01T14:00", 60), ("2 Sep", nil, "09-02", 1440), ("2 Sep", "4 Sep", "09-02", 3 * 1440),
        ("2 Sep 9:00", "10:30", "09-02T09:00", 90), ("2 Sep 22:00", "2 Sep", "09-02T22:00", 120),
        ("2014-09-02T09:00Z", nil, "09-02T11:00", 60),
    ])
    func whatIsLeftOutOfANewEventIsFilledIn(start: String, end: String?, shown: String, minutes: Int) throws {
        let series = try make(times(start, to: end))
        #expect(try bench.starts(of: series) == shown)
        #expect(try bench.minutes(of: series) == [minutes])
    }

    @Test(arguments: ["14:00": "09-09T14:00", "11 Sep": "09-11T09:00", "11 Sep 8am": "09-11T08:00"])
    func whatIsLeftOutOfAMoveComesFromTheOccurrence(start: String, shown: String) throws {
        let series = try bench.series("WEEKLY", from: "09-02T09:00")
        let second = try bench.occurrence(of: series, on: "09-09")

        for scope in EditScope.allCases {
            let result = try bench.editor.edit(
                series, at: second, scope: scope, typed: TypedChanges(times: times(start)))
            #expect(result.occurrence.map(bench.start(of:)) == shown, "\(scope)")
            #expect(result.occurrence?.seriesID == result.series.last?.id)
        }
    }

    @Test func anEventBecomesAllDayOnItsOwnDay() throws {
        let typed = TypedChanges(times: TypedTimes(makesAllDay: true))
        let result = try bench.editor.edit(bench.series(from: "09-02T09:00"), at: nil, scope: .all, typed: typed)
        #expect(try bench.starts(of: result.series.first) == "09-02")
    }

    @Test func contradictoryTimesAreRefused() throws {
        var allDayAtNine = try times("9:00")
        allDayAtNine.makesAllDay = true
        var twoEnds = try times("9:00", to: "10:00")
        twoEnds.duration = EventDuration(hours: 1)

        expectRefusal(.invalidEdit, saying: "no time of day") { try make(allDayAtNine) }
        expectRefusal(.invalidEdit, saying: "not both") { try make(twoEnds) }
        expectRefusal(.invalidEdit, saying: "whole days") { try make(times("2 Sep", to: "10:00")) }
        expectRefusal(.endBeforeStart, saying: "last day") { try make(times("2 Sep 9:00", to: "1 Sep")) }
        expectRefusal(.invalidEdit, saying: "out of range") { try make(times("9999-12-31T24:00")) }
    }

    @Test(arguments: [
        " Weekly ": ["FREQ=WEEKLY"], "weekdays": ["FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"], "none": [],
        "freq=daily;interval=2": ["FREQ=DAILY;INTERVAL=2"],
    ])
    func repetitionsAreReadByNameOrAsRules(pattern: String, rules: [String]) throws {
        #expect(try TypedRepetition(parsing: pattern).rules?.map(\.description) == rules)
    }

    @Test func aLimitReplacesThatOfTheRule() throws {
        let repetition = try TypedRepetition(parsing: "FREQ=DAILY;COUNT=9", limit: .until(parser.moment("3 Sep")))
        #expect(try bench.starts(of: make(times("2 Sep 23:00"), repetition)) == "09-02T23:00 09-03T23:00")
    }

    @Test func aLimitAloneIsForTheRuleAfterItsMove() throws {
        let series = try bench.series("WEEKLY;BYDAY=TU", from: "09-02T09:00")
        let typed = try TypedChanges(times: times("3 Sep"), repetition: TypedRepetition(parsing: nil, limit: .count(2)))

        let result = try bench.editor.edit(series, at: nil, scope: .all, typed: typed)
        #expect(try bench.starts(of: result.series.first) == "09-03T09:00 09-10T09:00")
    }

    @Test func senselessRepetitionsAreRefused() {
        func repeating(_ pattern: String?, _ limit: TypedRepetition.Limit?) throws -> EventSeries {
            try make(times("2 Sep"), TypedRepetition(parsing: pattern, limit: limit))
        }

        expectRefusal(.unreadableRule, saying: "use daily, weekdays") { try repeating("often", nil) }
        expectRefusal(.invalidEdit, saying: "needs a rule") { try repeating(nil, .count(3)) }
        expectRefusal(.invalidEdit, saying: "at least 1") { try repeating("daily", .count(0)) }
        expectRefusal(.invalidEdit, saying: "time alone") { try repeating("daily", .until(parser.moment("9:00"))) }
    }
}
