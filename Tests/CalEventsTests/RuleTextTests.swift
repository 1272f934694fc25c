import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

struct RuleTextTests {
    @Test func textRoundTrips() throws {
        var random = SeededGenerator(seed: 1)
        let noon = try time("2014-09-02T12:00")
        for _ in 0..<200 {
            var rule = random.rule(random.pick(RecurrenceRule.Frequency.allCases))
            rule.until = random.pick([nil, .allDay(noon.day), .floating(noon), .utc(noon)])
            rule.count = random.pick([nil, 5])
            rule.system = random.pick(CalendarSystem.allCases)
            rule.skip = random.pick([.omit, .forward, .backward])
            #expect(try RecurrenceRule(parsing: rule.description) == rule)
        }
    }

    @Test func sloppyTextIsTolerated() throws {
        let rule = try RecurrenceRule(parsing: "rrule:freq=weekly;; BYMONTH=;X-A=1;byday=MO, TU;COUNT=0;UNTIL=20141201")
        #expect(rule.description == "FREQ=WEEKLY;UNTIL=20141201;BYDAY=MO,TU")
    }

    @Test(arguments: [
        "FREQ=OFTEN", "COUNT=0", "INTERVAL=0", "BYMONTH=13", "BYMONTH=5L", "BYDAY=0MO", "BYHOUR=24", "BYYEARDAY=367",
        "BYWEEKNO=54", "UNTIL=20140230", "COLOR=RED", "RSCALE=TAMIL", "BYSETPOS=-9223372036854775808",
    ])
    func badPartsAreRefused(part: String) {
        let error = #expect(throws: EventError.self) { try RecurrenceRule(parsing: "FREQ=YEARLY;" + part) }
        #expect(error?.kind == .unreadableRule)
    }

    @Test(arguments: [
        "DAILY;COUNT=3": "every day, 3 times", "WEEKLY;BYDAY=MO,TU,WE,TH,FR": "every weekday",
        "WEEKLY;INTERVAL=2;BYDAY=MO,TH;UNTIL=20141201": "every 2 weeks on Monday and Thursday, until 1 December 2014",
        "YEARLY;BYMONTH=11;BYDAY=4TH": "every year on the 4th Thursday of November",
        "MONTHLY;BYMONTHDAY=-1": "every month on the last day", "DAILY;BYHOUR=9;BYMINUTE=5": "every day at 09:05",
        "MONTHLY;BYDAY=MO,FR;BYSETPOS=-2,11":
            "every month on Monday and Friday, only the 2nd to last and 11th of each month",
        "YEARLY;BYWEEKNO=21;BYYEARDAY=143": "every year on the 143rd day of the year in the 21st week of the year",
        "HOURLY;BYMINUTE=0,30;BYSECOND=5;COUNT=1": "every hour at minutes 0 and 30, second 5, once",
        "YEARLY;RSCALE=HEBREW;BYMONTH=5L;SKIP=FORWARD":
            "every year in leap month 5 in the Hebrew calendar, or the nearest later day if there is none",
    ])
    func phrases(rule: String, phrase: String) throws {
        #expect(try RecurrenceRule(parsing: "FREQ=" + rule).phrase() == phrase)
    }
}
