import CalDates
import Foundation
import TestSupport
import Testing

@testable import CalEvents

/// Answers that come a batch at a time must be those that expanding each series in one go gives.
struct SweepTests {
    /// Names each series with its first day, and notes how many were read.
    private final class CountingSource: IndexedSource, @unchecked Sendable {
        let all: [EventSeries]
        private(set) var readCount: Int = 0

        init(_ events: [Event]) {
            all = EventList(events).series
        }

        func calendars() -> [CalendarInfo] { [] }
        func series(touching days: ClosedRange<Day>) -> [EventSeries] { all }

        func withCandidates(_ selection: SeriesSelection, _ body: (Candidates) throws -> Void) throws {
            let entries = all.indices.map { Candidate(key: $0, firstDay: all[$0].span.lowerBound) }
            let candidates = Candidates(entries) { key in
                self.readCount += 1
                return self.all[key]
            }
            try body(candidates)
        }
    }

    private static let zoneNames: [String] = ["America/New_York", "Pacific/Apia", "Pacific/Kiritimati", "UTC"]

    @Test(arguments: 0..<4)
    func pagesAndBatchesAddUpToTheWhole(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let zones = try Self.zoneNames.map(Fixtures.zone)
        let viewer = zones[seed]
        let source = CountingSource((0..<60).flatMap { random.series(uid: "\($0)", in: zones) })
        let whole = viewer.instants(of: Day(2011, 11, 1)...Day(2012, 9, 1))
        let window = Window(instants: (whole.lowerBound + 9 * .hour)..<(whole.upperBound - 9 * .hour), in: viewer)
        let expected = source.all.flatMap { SeriesExpander($0, viewer: viewer).expand(window, limit: .max).occurrences }

        for limit in [nil, 1500] {
            var sweep = AgendaSweep(window, in: viewer, limit: limit, pageSize: random.pick([1, 5, 20]))
            var batches: [[Occurrence]] = []
            try sweep.run(over: source) { batches.append($0) }

            let isAsExpected = batches.joined().elementsEqual(expected.sorted().prefix(limit ?? .max))
            #expect(isAsExpected)
            #expect(batches.count > 1 && sweep.cutShort.isEmpty)
        }
    }

    @Test(arguments: [
        ("FREQ=MINUTELY;INTERVAL=7", 0, true), ("FREQ=DAILY", 9000, true),
        ("FREQ=MONTHLY;BYMONTHDAY=-1;COUNT=3000", 0, false),
    ])
    func limitsHoldForAllPagesTogether(rule: String, lengthInDays: Int, isCutShort: Bool) throws {
        var main = try event(rule, from: .utc(time("2000-01-31T09:00")))
        main.end = .duration(EventDuration(days: lengthInDays))
        let days = Day(2000, 1, 1)...Day(2300, 1, 1)
        let whole = try agenda([main], days)

        var sweep = AgendaSweep(Window(days, in: .utc), in: .utc, limit: nil, pageSize: 16)
        var starts: [Date] = []
        try sweep.run(over: EventList([main])) { starts += $0.map(\.start) }

        let isSame = starts == whole.occurrences.map(\.start)
        #expect(isSame)
        #expect(sweep.cutShort == whole.cutShort && sweep.cutShort.isEmpty != isCutShort)
    }

    @Test func theWorkOfPagingACountedRuleGrowsInStepWithIt() throws {
        func work(count: Int) throws -> Int {
            let main = try event("FREQ=MONTHLY;BYDAY=2TU;COUNT=\(count)", from: .utc(time("2000-01-11T09:00")))
            var pages = OccurrencePages(
                EventSeries(main), in: Window(Day.supported, in: .utc), viewer: .utc, pageSize: 64)

            var foundCount = 0
            while let page = pages.next() {
                foundCount += page.occurrences.count
            }
            #expect(foundCount == count)
            return pages.work
        }
        #expect(try work(count: 4800) < 6 * work(count: 1200))
    }

    @Test(arguments: ["FREQ=DAILY;COUNT=700", "FREQ=MINUTELY;INTERVAL=7;COUNT=3000", "FREQ=YEARLY"])
    func aLazySeriesGivesTheOccurrencesOfAnAgenda(rule: String) throws {
        let apia = try Fixtures.zone("Pacific/Apia")
        let main = try event(rule, from: .zoned(time("2011-12-20T09:00"), apia))
        let expected = try agenda([main], Day(2011, 12, 25)...Day.supported.upperBound, in: apia).occurrences

        let isSame = EventSeries(main).occurrences(from: Day(2011, 12, 25), in: apia).elementsEqual(expected)
        #expect(isSame && expected.count > 600)
    }

    @Test func aReceiverThatStopsSparesTheRestOfTheReading() throws {
        let first = Day(2000, 1, 1)
        let events = (0..<4000).map { Event("Event", start: .allDay(first + $0), uid: "\($0)") }
        let listed = CountingSource(events)
        let searched = CountingSource(events)

        #expect(throws: CancellationError.self) {
            var sweep = AgendaSweep(during: DateParser.Span(days: first...(first + 4000)), in: .utc, limit: nil)
            try sweep.run(over: listed) { _ in throw CancellationError() }
        }
        var found: [Occurrence] = []
        try searched.search(SearchQuery("event"), choosing: .nextOrLast(at: .distantPast), in: .utc, limit: 3) {
            found += $0
        }

        #expect(found.map(\.event.uid) == ["0", "1", "2"])
        #expect(listed.readCount < 2000 && searched.readCount < 2000)
    }

    @Test(arguments: 0..<4)
    func aFilterRulesOutOnlyWhatHasNoOccurrence(seed: Int) throws {
        var random = SeededGenerator(seed: 100 + seed)
        let zones = try (Self.zoneNames + ["Australia/Lord_Howe", "Pacific/Pago_Pago"]).map(Fixtures.zone)

        var ruledOutCount = 0
        for series in EventList((0..<60).flatMap { random.series(uid: "\($0)", in: zones) }).series {
            guard let filter = OccurrenceFilter(series), let main = series.main else { continue }
            let viewer = random.pick(zones)
            let expander = SeriesExpander(series, viewer: viewer)

            for offset in -3...40 {
                let day = main.start.wallTime.day + offset
                let start = viewer.start(of: day) + random.int(0...47) * 30 * .minute
                for window in [Window(day...day, in: viewer), Window(instants: start..<(start + .hour), in: viewer)]
                where !filter.mayOccur(in: window, for: viewer) {
                    ruledOutCount += 1
                    #expect(expander.expand(window, limit: 1).occurrences == [], "\(main.rules) on \(day)")
                }
            }
        }
        #expect(ruledOutCount > 1000)
    }
}
