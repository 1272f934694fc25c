import CLibical
import CalKit
import Foundation

extension Race {
    /// One way to turn a rule into times.
    private struct Expansion {
        let name: String
        let starts: () -> [WallTime]
    }

    private struct Disagreement: Error {
        let rule: String
    }

    private static let start: WallTime = WallTime(Day(2014, 9, 9), hour: 9)
    private static let occurrenceCount: Int = 300

    /// A race for each of four common rules.
    static func rules(_ calendar: Calendar, in zone: Zone) throws -> [Race] {
        let rules: KeyValuePairs<String, Calendar.RecurrenceRule> = [
            "FREQ=DAILY": .daily(calendar: calendar),
            "FREQ=WEEKLY;BYDAY=TU,TH": .weekly(calendar: calendar, weekdays: [.every(.tuesday), .every(.thursday)]),
            "FREQ=MONTHLY;BYDAY=2TU": .monthly(calendar: calendar, weekdays: [.nth(2, .tuesday)]),
            "FREQ=YEARLY": .yearly(calendar: calendar),
        ]
        return try rules.map { text, theirs in try rule(text, theirs, in: zone) }
    }

    /// Ours and Foundation's give instants in `zone`. libical is asked for wall-clock times only, which is less work.
    private static func rule(_ text: String, _ theirs: Calendar.RecurrenceRule, in zone: Zone) throws -> Race {
        var event = Event("Meeting", start: .zoned(start, zone))
        event.rules = [try RecurrenceRule(parsing: text + ";COUNT=\(occurrenceCount)")]
        let series = EventSeries(event)

        let expansions = [
            Expansion(name: "EventSeries.occurrences") {
                series.occurrences(in: zone).map { zone.wallTime(at: $0.start) }
            },
            Expansion(name: "libical's iterator") {
                libicalInstances(of: text)
            },
            Expansion(name: "Calendar.RecurrenceRule") {
                let dates = theirs.recurrences(of: zone.date(at: start)).prefix(occurrenceCount)
                return dates.map(zone.wallTime(at:))
            },
        ]

        // Only days are compared, since Foundation has a tz database of its own.
        let answers = expansions.map { $0.starts().map(\.day) }
        guard Set(answers).count == 1 else { throw Disagreement(rule: text) }

        let jobs = expansions.map { expansion in
            Job(name: expansion.name) { expansion.starts().count }
        }
        return Race(title: "Occurrences of \(text)", jobs: jobs)
    }

    private static func libicalInstances(of rule: String) -> [WallTime] {
        let first = icaltime_from_string(start.iCalendarText)
        guard let libicalRule = calkit_rule_from_string(rule) else { return [] }
        defer { calkit_rule_free(libicalRule) }
        guard let iterator = calkit_iterator_new(libicalRule, first) else { return [] }
        defer { icalrecur_iterator_free(iterator) }

        return (0..<occurrenceCount).map { _ in
            let time = icalrecur_iterator_next(iterator)
            let day = Day(Int(time.year), Int(time.month), Int(time.day))
            return WallTime(day, hour: Int(time.hour))
        }
    }
}
