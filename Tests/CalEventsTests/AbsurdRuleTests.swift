import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

struct AbsurdRuleTests {
    private let start: EventTime = .utc(WallTime(Day(2014, 9, 2), hour: 9))

    @Test(arguments: ["CHINESE", "HEBREW", "ISLAMIC", "COPTIC"])
    func aDayThatNoMonthOfTheSystemHasIsNotSearchedFor(system: String) throws {
        let rule = "RSCALE=\(system);FREQ=MONTHLY;BYMONTHDAY=31"
        let found = try agenda([event(rule, from: start)], Day(2015, 1, 1)...Day(9999, 1, 1))
        #expect(found.occurrences.isEmpty && found.cutShort.isEmpty)
    }

    @Test func anEndlessFloodIsCutShort() throws {
        let found = try agenda([event("FREQ=SECONDLY", from: start)], Day(9000, 1, 1)...Day(9999, 1, 1))
        #expect(found.occurrences.count == QueryLimits.occurrencesPerSeries)
        #expect(found.cutShort.count == 1)
    }

    @Test(arguments: [
        "SECONDLY;COUNT=4000000000;BYHOUR=9;BYMINUTE=0;BYSECOND=0", "DAILY;COUNT=99999999999999999999",
        "HOURLY;INTERVAL=24;COUNT=2000000",
    ])
    func aHugeCountIsNotWalked(rule: String) throws {
        let found = try agenda([event("FREQ=" + rule, from: start)], Month(2100, 1).days)
        #expect(found.occurrences.count == 31)
        #expect(found.cutShort.isEmpty)
    }

    @Test(arguments: RecurrenceRule.Frequency.allCases)
    func rulesThatNeverMatchOccurOnce(frequency: RecurrenceRule.Frequency) throws {
        let changes: [(inout RecurrenceRule) -> Void] = [
            { rule in
                rule.months = [2]
                rule.daysOfMonth = [30]
            },
            { rule in
                rule.daysOfMonth = [.min, .max]
                rule.skip = .forward
            },
            { $0.interval = .max },
            { $0.count = .min },
            { $0.months = [.init(.min), .init(.max)] },
            { $0.daysOfMonth = [.min, .max] },
            { $0.daysOfYear = [.min, .max] },
            { $0.weekNumbers = [.min, .max] },
            { $0.positions = [.min, .max] },
            { $0.hours = [.min, .max] },
            { $0.minutes = [.min, .max] },
            { $0.seconds = [.min, .max] },
        ]

        for change in changes {
            var main = Event("Never", start: start)
            main.rules = [RecurrenceRule(frequency)]
            change(&main.rules[0])

            let found = try agenda([main], Day.supported)
            #expect(found.occurrences.count == 1, "\(main.rules[0].phrase())")
            #expect(found.cutShort.isEmpty, "\(main.rules[0].phrase())")
            #expect(Array(main.rules[0].instances(from: start.wallTime)) == [start.wallTime])
        }
    }
}
