import CLibical
import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

struct CalendarScaleTests {
    @Test(arguments: [
        ("CHINESE;FREQ=YEARLY", "2013-02-10 2014-01-31 2015-02-19 2016-02-08 2017-01-28"),
        ("CHINESE;FREQ=YEARLY;SKIP=BACKWARD", "2023-03-22 2024-03-10 2025-02-28"),
        ("CHINESE;FREQ=YEARLY;SKIP=FORWARD", "2023-03-22 2024-04-09 2025-03-29"),
        ("ETHIOPIC;FREQ=MONTHLY;BYMONTH=13", "2013-09-06 2014-09-06 2015-09-06 2016-09-06"),
        ("HEBREW;FREQ=YEARLY;BYMONTH=5L;BYMONTHDAY=8;SKIP=FORWARD", "2014-02-08 2015-02-27 2016-02-17 2017-03-06"),
        ("HEBREW;FREQ=YEARLY", "2014-02-08 2016-02-17 2019-02-13"),
        ("GREGORIAN;FREQ=YEARLY;SKIP=FORWARD", "2012-02-29 2013-03-01 2014-03-01 2015-03-01 2016-02-29"),
        ("GREGORIAN;FREQ=MONTHLY;SKIP=BACKWARD", "2014-01-31 2014-02-28 2014-03-31 2014-04-30"),
        ("GREGORIAN;FREQ=MONTHLY;BYMONTHDAY=1,31;SKIP=FORWARD", "2014-01-31 2014-02-01 2014-03-01 2014-03-31"),
    ])
    func knownDates(rule: String, dates: String) throws {
        let days = try dates.split(separator: " ").map { try #require(Day(String($0))) }
        for ending in ["", ";COUNT=\(days.count)"] {
            let main = try event("RSCALE=" + rule + ending, from: .allDay(days[0]))
            #expect(main.rules[0].instances(from: WallTime(days[0])).prefix(days.count).map(\.day) == days)
            for day in days {
                #expect(try agenda([main], day...day).occurrences.count == 1, "\(day)")
            }
        }
    }

    @Test(arguments: ["HEBREW;FREQ=YEARLY", "HEBREW;FREQ=MONTHLY;INTERVAL=5", "PERSIAN;FREQ=YEARLY;BYYEARDAY=-1,1"])
    func libicalAgrees(rule: String) throws {
        let text = "RSCALE=" + rule
        let libicalRule = try #require(calkit_rule_from_string(text))
        defer { calkit_rule_free(libicalRule) }
        let iterator = try #require(calkit_iterator_new(libicalRule, icaltime_from_string("20140321")))
        defer { icalrecur_iterator_free(iterator) }

        let expected = (0..<15).map { _ in
            let time = icalrecur_iterator_next(iterator)
            return Day(Int(time.year), Int(time.month), Int(time.day))
        }

        let instances = try RecurrenceRule(parsing: text).instances(from: WallTime(Day(2014, 3, 21)))
        #expect(instances.prefix(15).map(\.day) == expected)
    }
}
