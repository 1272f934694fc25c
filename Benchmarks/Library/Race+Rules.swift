import CLibical
import CalKit
import Foundation

extension Race {
    private struct Disagreement: Error {
        let rule: String
    }

    private static let start = WallTime(Day(2014, 9, 9), hour: 9)
    private static let occurrenceCount = 300
    /// One expansion is too short to time.
    private static let repeats = 50

    /// Two races for each of four common rules: for times on the wall clock, and for occurrences in a zone.
    static func rules(_ calendar: Calendar, in zone: Zone) throws -> [Race] {
        let rules: KeyValuePairs<String, Calendar.RecurrenceRule> = [
            "FREQ=DAILY": .daily(calendar: calendar),
            "FREQ=WEEKLY;BYDAY=TU,TH": .weekly(calendar: calendar, weekdays: [.every(.tuesday), .every(.thursday)]),
            "FREQ=MONTHLY;BYDAY=2TU": .monthly(calendar: calendar, weekdays: [.nth(2, .tuesday)]),
            "FREQ=YEARLY": .yearly(calendar: calendar),
        ]
        return try rules.flatMap { text, theirs in try races(for: text + ";COUNT=\(occurrenceCount)", theirs, in: zone)
        }
    }

    private static func races(for text: String, _ theirs: Calendar.RecurrenceRule, in zone: Zone) throws -> [Race] {
        let rule = try RecurrenceRule(parsing: text)
        var event = Event("Meeting", start: .zoned(start, zone))
        event.rules = [rule]
        let series = EventSeries(event)
        let foundationDates = { Array(theirs.recurrences(of: zone.date(at: start)).prefix(occurrenceCount)) }

        // Only days are compared, since Foundation has a tz database of its own.
        let answers = [
            rule.instances(from: start).map(\.day), libicalInstances(of: text).map(\.day),
            try dateutilExpansion(of: text).days, series.occurrences(in: zone).map(\.days.lowerBound),
            foundationDates().map { Day($0, in: zone) },
        ]
        guard Set(answers).count == 1 else { throw Disagreement(rule: text) }

        let onTheWallClock = [
            Job(name: "RecurrenceRule.instances") {
                (0..<repeats).reduce(0) { count, _ in count + Array(rule.instances(from: start)).count }
            },
            Job(name: "python-dateutil-rs", measureRate: { try dateutilExpansion(of: text).rate }),
            Job(name: "libical's iterator") { libicalInstances(of: text).count },
        ]
        let inTheZone = [
            Job(name: "EventSeries.occurrences") { Array(series.occurrences(in: zone)).count },
            Job(name: "Calendar.RecurrenceRule") { foundationDates().count },
        ]
        return [Race(title: "Times of \(text)", jobs: onTheWallClock), Race(title: "Its occurrences", jobs: inTheZone)]
    }

    /// Python times itself, so that its start does not count.
    private static func dateutilExpansion(of rule: String) throws -> (rate: Double, days: [Day]) {
        let script = """
            import timeit
            from datetime import datetime
            from dateutil import _native, rrule
            expand = rrule.rrulestr("\(rule)", dtstart=datetime.fromisoformat("\(start)")).all
            print(timeit.timeit(expand, number=\(repeats)), *(time.date() for time in expand()))
            """
        let (python, output) = (Process(), Pipe())
        python.executableURL = URL(filePath: "/usr/bin/env")
        python.arguments = ["python3", "-c", script]
        python.standardOutput = output
        try python.run()

        let printed = String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
        let words = printed.components(separatedBy: .whitespacesAndNewlines)
        return (Double(repeats * occurrenceCount) / (Double(words[0]) ?? .nan), words.compactMap { Day($0) })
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
