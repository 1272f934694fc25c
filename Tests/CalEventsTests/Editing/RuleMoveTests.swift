import CalDates
import CalEvents
import Testing

struct RuleMoveTests {
    private let bench: EditingBench

    init() throws {
        bench = try EditingBench()
    }

    @Test(arguments: [
        ("WEEKLY;BYDAY=TU,TH", "09-02", "09-03", "WEEKLY;BYDAY=WE,FR"),
        ("WEEKLY;INTERVAL=2;BYDAY=TU,SU", "09-02", "09-03", "WEEKLY;INTERVAL=2;BYDAY=WE,MO;WKST=TU"),
        ("MONTHLY;BYDAY=2TU", "09-09", "09-10", "MONTHLY;BYDAY=2WE"),
        ("MONTHLY;BYDAY=TU;BYSETPOS=2", "09-09", "09-16", "MONTHLY;BYDAY=3TU"),
        ("MONTHLY;BYDAY=-1FR", "09-26", "09-18", "MONTHLY;BYDAY=-2TH"),
        ("MONTHLY;BYDAY=-1FR", "09-26", "09-05", "MONTHLY;BYDAY=1FR"),
        ("MONTHLY;BYDAY=4TU", "09-23", "09-30", "MONTHLY;BYDAY=-1TU"),
        ("MONTHLY;BYMONTHDAY=15", "09-15", "09-20", "MONTHLY;BYMONTHDAY=20"),
        ("MONTHLY;BYMONTHDAY=-1", "09-30", "09-29", "MONTHLY;BYMONTHDAY=-2"),
        ("MONTHLY;BYMONTHDAY=-1", "09-30", "10-01", "MONTHLY;BYMONTHDAY=1"),
        ("YEARLY;BYMONTH=11;BYDAY=4TH", "11-27", "12-04", "YEARLY;BYMONTH=12;BYDAY=1TH"),
        ("DAILY;BYHOUR=9;BYMINUTE=0", "09-02T09:00", "09-02T10:30", "DAILY;BYHOUR=10;BYMINUTE=30"),
        ("DAILY;BYHOUR=9", "09-02T09:00", "09-02", "DAILY"),
        ("DAILY;UNTIL=20140904", "09-02", "09-05", "DAILY;UNTIL=20140907"),
    ])
    func theRuleFollowsItsStart(rule: String, start: String, newStart: String, newRule: String) throws {
        let moved = try bench.move(bench.series(rule, from: start), on: start, .all, to: newStart)

        #expect(moved.main?.rules.map(\.description) == ["FREQ=" + newRule])
        #expect(try moved.main?.start == bench.at(newStart))
    }

    @Test(arguments: [
        "MONTHLY;BYMONTHDAY=2,16", "MONTHLY;BYDAY=TU", "YEARLY;BYYEARDAY=245", "YEARLY;BYDAY=35TU",
        "YEARLY;BYMONTH=3,9", "DAILY;BYMONTHDAY=2", "DAILY;BYHOUR=9,15",
    ])
    func aRuleThatCannotFollowIsRefusedUnlessItIsReplaced(rule: String) throws {
        let series = try bench.series(rule, from: "09-02T09:00")
        let first = try #require(series.nominalOccurrence(in: bench.zone))
        var changes = EventChanges(start: try bench.at("10-03T10:00"))
        expectRefusal(.outOfScope, saying: "cannot follow") {
            try bench.editor.edit(series, at: first, scope: .all, changes)
        }

        changes.rules = [RecurrenceRule(.daily, count: 2)]
        let replaced = try bench.editor.edit(series, at: first, scope: .all, changes)
        #expect(try bench.starts(of: replaced.first) == "10-03T10:00 10-04T10:00")
    }

    @Test func exceptionsMoveWithTheirInstancesAcrossAChangeOfTheClocks() throws {
        var series = try bench.series("WEEKLY;COUNT=3", from: "10-18T09:00")
        series.main?.excludedDates = [try bench.at("10-25T09:00")]
        series.main?.extraDates = [.init(try bench.at("11-05T09:00"), end: .time(try bench.at("11-05T12:00")))]
        series = try bench.move(series, on: "11-01", .this, to: "11-01T15:00")

        let moved = try bench.move(series, on: "10-18", .all, to: "10-19T10:00")
        #expect(try bench.starts(of: moved) == "10-19T10:00 11-02T16:00 11-06T10:00")
        #expect(try bench.minutes(of: moved) == [60, 60, 180])
    }

    /// The second Wednesday of October 2014 comes six days before its second Tuesday.
    @Test func exceptionsAndTheEndOfAMonthlySeriesStayInTheirMonths() throws {
        var series = try bench.series("MONTHLY;BYDAY=2TU;UNTIL=20141209", from: "09-09")
        series.main?.excludedDates = [try bench.at("10-14")]

        let moved = try bench.move(series, on: "09-09", .all, to: "09-10")
        #expect(try bench.starts(of: moved) == "09-10 11-12 12-10")
    }

    @Test func thePatternComesFromTheOccurrenceThatWasMoved() throws {
        let series = try bench.series("MONTHLY;BYDAY=2TU;COUNT=3", from: "09-09")
        #expect(try bench.starts(of: bench.move(series, on: "10-14", .all, to: "10-15")) == "09-17 10-15 11-19")
    }

    @Test func aSeriesBecomesAllDayAndTimedAgainWithItsExceptions() throws {
        var series = try bench.series("DAILY;COUNT=3", from: "09-02T09:00")
        series.main?.excludedDates = [try bench.at("09-03T09:00")]
        series = try bench.move(series, on: "09-04", .this, to: "09-06T15:00")

        let allDay = try bench.move(series, on: "09-02", .all, to: "09-02")
        #expect(try bench.starts(of: allDay) == "09-02 09-06")

        let timed = try bench.move(allDay, on: "09-02", .all, to: "09-02T18:00")
        #expect(try bench.starts(of: timed) == "09-02T18:00 09-06T18:00")
        #expect(try bench.minutes(of: timed) == [60, 60])
    }

    @Test func anExclusionRuleCannotFollow() throws {
        var series = try bench.series("DAILY", from: "09-02")
        series.main?.exclusionRules = [try RecurrenceRule(parsing: "FREQ=WEEKLY;BYDAY=SU")]
        expectRefusal(.outOfScope, saying: "cannot follow") { try bench.move(series, on: "09-02", .all, to: "09-03") }
    }
}
