import CLibical
import CalKit
import Foundation

/// Measures the library beside its peers, and fails if a peer is faster.
@main
enum Benchmarks {
    private struct Disagreement: Error {
        let rule: String
    }

    private static let start: WallTime = WallTime(Day(2014, 9, 9), hour: 9)
    private static let occurrenceCount: Int = 300

    static func main() throws {
        let berlin = try ZoneDatabase().zone(named: "Europe/Berlin")
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = TimeZone(identifier: berlin.identifier) ?? .gmt
        let folder = FileManager.default.temporaryDirectory.appendingPathComponent("calkit-bench-\(UUID().uuidString)")
        let races = try [
            grids(calendar),
            rule("FREQ=DAILY", .daily(calendar: calendar), in: berlin),
            rule(
                "FREQ=WEEKLY;BYDAY=TU,TH",
                .weekly(calendar: calendar, weekdays: [.every(.tuesday), .every(.thursday)]), in: berlin),
            rule("FREQ=MONTHLY;BYDAY=2TU", .monthly(calendar: calendar, weekdays: [.nth(2, .tuesday)]), in: berlin),
            rule("FREQ=YEARLY", .yearly(calendar: calendar), in: berlin),
            dayQuery(in: folder, zone: berlin),
        ]
        let results = try races.map { try $0.run() }
        try FileManager.default.removeItem(at: folder)
        exit(results.contains(false) ? 1 : 0)
    }

    private static func grids(_ calendar: Calendar) -> Race {
        let months = Month(1950, 1)...Month(2049, 12)
        let ours = Race.Job(name: "MonthGrid") { months.count { MonthGrid($0, firstWeekday: .sunday).weeks.count > 3 } }
        let firsts = months.map { Zone.utc.date(at: WallTime($0.firstDay, hour: 12)) }
        let theirs = Race.Job(name: "42 days from Foundation's Calendar") {
            firsts.count { first in
                let lead = calendar.component(.weekday, from: first) - 1
                let days = (-lead..<42 - lead).compactMap { calendar.date(byAdding: .day, value: $0, to: first) }
                return days.map { calendar.component(.day, from: $0) }.contains(1)
            }
        }
        return Race(title: "Month grids", jobs: [ours, theirs])
    }

    /// Ours and Foundation's give instants in Berlin. libical is asked for wall-clock times only, which is less work.
    private static func rule(_ text: String, _ theirs: Calendar.RecurrenceRule, in zone: Zone) throws -> Race {
        var event = Event("Meeting", start: .zoned(start, zone))
        event.rules = [try RecurrenceRule(parsing: text + ";COUNT=\(occurrenceCount)")]
        let series = EventSeries(event)
        let expansions: [(name: String, starts: () -> [WallTime])] = [
            ("EventSeries.occurrences", { series.occurrences(in: zone).map { zone.wallTime(at: $0.start) } }),
            ("libical's iterator", { libicalInstances(of: text) }),
            (
                "Calendar.RecurrenceRule",
                { theirs.recurrences(of: zone.date(at: start)).prefix(occurrenceCount).map(zone.wallTime(at:)) }
            ),
        ]
        // Only days are compared, since Foundation has a tz database of its own.
        guard Set(expansions.map { $0.starts().map(\.day) }).count == 1 else { throw Disagreement(rule: text) }
        return Race(
            title: "Occurrences of \(text)",
            jobs: expansions.map { job in Race.Job(name: job.name) { job.starts().count } })
    }

    private static func libicalInstances(of rule: String) -> [WallTime] {
        let first = icaltime_from_string(start.description.filter { $0 != "-" && $0 != ":" })
        guard let iterator = icalrecur_iterator_new(icalrecurrencetype_from_string(rule), first) else { return [] }
        defer { icalrecur_iterator_free(iterator) }
        return (0..<occurrenceCount).map { _ in
            let time = icalrecur_iterator_next(iterator)
            return WallTime(Day(Int(time.year), Int(time.month), Int(time.day)), hour: Int(time.hour))
        }
    }

    private static func dayQuery(in folder: URL, zone: Zone) throws -> Race {
        let input = ICSInput(MadeUpCalendar.text(eventCount: 10_000).utf8)
        let store = EventStore(at: folder.appendingPathComponent("bench.db"))
        try store.importEvents(from: [input])
        let sources: [(name: String, source: any EventSource)] = [
            ("EventStore, open", store),
            (
                "every series in memory, no index",
                EventList(series: try ICSFile([input]).series(touching: Day.supported))
            ),
        ]
        let jobs = sources.map { name, source in
            Race.Job(name: name) { try Month(2014, 9).days.count { try !source.occurrences(on: $0, in: zone).isEmpty } }
        }
        return Race(title: "One day's occurrences among 10,000 events", jobs: jobs)
    }
}
