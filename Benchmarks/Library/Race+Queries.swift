import CalKit
import Foundation

extension Race {
    /// The store, which is made in `folder`, against a plain list of the same events.
    static func dayQuery(in folder: URL, zone: Zone) throws -> Race {
        let input = ICSInput(MadeUpCalendar.text(eventCount: 10_000).utf8)

        let store = EventStore(at: folder.appendingPathComponent("bench.db"))
        try store.importEvents(from: [input])
        let list = EventList(series: try ICSFile([input]).series(touching: Day.supported))

        let jobs = [
            Job(name: "EventStore, open") { try busyDayCount(in: store, zone: zone) },
            Job(name: "every series in memory, no index") { try busyDayCount(in: list, zone: zone) },
        ]
        return Race(title: "One day's occurrences among 10,000 events", jobs: jobs)
    }

    /// Asks for each day of a month in turn.
    private static func busyDayCount(in source: any EventSource, zone: Zone) throws -> Int {
        try Month(2014, 9).days.count { day in
            try !source.occurrences(on: day, in: zone).isEmpty
        }
    }
}
