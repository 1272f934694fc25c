import CalDates
import CalSupport

/// Goes through a window from its start to its end, and delivers the occurrences of all series in order.
///
/// A series is read when the sweep reaches its first day, and let go after its last occurrence. So the memory that is
/// needed depends on how many series run at one time, and not on the length of the window. Asking for a year at a time
/// would hold a whole year of occurrences, and count each `COUNT` rule from its start again.
package struct AgendaSweep {
    private let window: Window
    private let zone: Zone
    private let wantedCount: Int
    private let pageSize: Int
    private var queue: OccurrenceQueue
    private var paused = MinHeap<RunningSeries>()
    private var foundCount = 0
    private var cutShortByKey: [(key: Int, series: EventSeries)] = []

    /// - Parameters:
    ///   - limit: Give only the first so many.
    ///   - pageSize: About how many occurrences of one series are worked out at a time.
    init(_ window: Window, in zone: Zone, limit: Int?, pageSize: Int) {
        self.window = window
        self.zone = zone
        self.pageSize = pageSize
        wantedCount = (limit ?? .max).clamped(to: 0...(QueryLimits.occurrencesPerQuery + 1))
        queue = OccurrenceQueue(zone: zone, limit: wantedCount)
    }

    /// A sweep of the occurrences that overlap `span`, for an answer that is not kept.
    package init(during span: DateParser.Span, in zone: Zone, limit: Int?) {
        self.init(Window(span, in: zone), in: zone, limit: limit, pageSize: 64)
    }

    package var days: ClosedRange<Day> { window.days }

    /// The series that have been cut short so far, in their source's order.
    package var cutShort: [EventSeries] {
        cutShortByKey.sorted { $0.key < $1.key }.map(\.series)
    }

    /// Calls `receive` with batch after batch of the occurrences of the events that pass `isWanted`.
    ///
    /// - Throws: ``EventError`` past ``QueryLimits/occurrencesPerQuery``, and what the source or `receive` throws.
    package mutating func run(
        over source: some EventSource, where isWanted: (Event) -> Bool = { _ in true },
        receiver receive: ([Occurrence]) throws -> Void
    ) throws {
        try source.findCandidates(.occurring(in: window, for: zone)) { candidates in
            for entry in candidates.entries {
                try resumeSeries(pausedBefore: entry.firstDay, where: isWanted, receiver: receive)
                try queue.advance(to: entry.firstDay, receiver: receive)
                guard !queue.isSatisfied else { return }

                guard let series = try candidates.series(entry.key) else { continue }
                let limit = min(wantedCount, QueryLimits.occurrencesPerSeries)
                let running = RunningSeries(
                    series, key: entry.key, in: window, viewer: zone, limit: limit, pageSize: pageSize)
                try takePage(of: running, where: isWanted)
            }
        }

        try resumeSeries(pausedBefore: window.days.upperBound + 1, where: isWanted, receiver: receive)
        try queue.finish(receiver: receive)
    }

    private mutating func resumeSeries(
        pausedBefore day: Day, where isWanted: (Event) -> Bool, receiver receive: ([Occurrence]) throws -> Void
    ) throws {
        while let next = paused.least, next.nextDay < day {
            try queue.advance(to: next.nextDay, receiver: receive)
            guard !queue.isSatisfied else { return }

            paused.removeLeast()
            try takePage(of: next, where: isWanted)
        }
    }

    private mutating func takePage(of series: RunningSeries, where isWanted: (Event) -> Bool) throws {
        try Cancellation.check()
        let page = series.nextPage(where: isWanted)
        queue.add(page.occurrences)

        foundCount += page.occurrences.count
        guard min(foundCount, wantedCount) <= QueryLimits.occurrencesPerQuery else {
            throw EventError.tooMany("occurrences", limit: QueryLimits.occurrencesPerQuery)
        }

        if series.hasMore {
            paused.insert(series)
        } else if page.isIncomplete, series.givenCount < wantedCount {
            cutShortByKey.append((series.key, series.pages.expander.series))
        }
    }
}

/// A series that a sweep has reached. It holds all its pages together to the ``QueryLimits`` of one query.
private final class RunningSeries: Comparable {
    let key: Int
    private(set) var pages: OccurrencePages
    private(set) var givenCount = 0
    private(set) var hasMore = true

    private let window: Window
    private let limit: Int
    /// How many more of the window's days its occurrences may cover between them.
    private var coverageLeft: Int

    init(_ series: EventSeries, key: Int, in window: Window, viewer: Zone, limit: Int, pageSize: Int) {
        self.key = key
        self.window = window
        self.limit = limit
        pages = OccurrencePages(series, in: window, viewer: viewer, pageSize: pageSize)
        coverageLeft = QueryLimits.extraDaysPerSeries + window.days.count
    }

    /// The day on which its next page starts.
    var nextDay: Day { (pages.rest ?? window).days.lowerBound }

    static func == (first: RunningSeries, second: RunningSeries) -> Bool { first.key == second.key }

    static func < (first: RunningSeries, second: RunningSeries) -> Bool {
        (first.nextDay, first.key) < (second.nextDay, second.key)
    }

    func nextPage(where isWanted: (Event) -> Bool) -> Expansion {
        let rest = pages.rest ?? window
        let room = limit - givenCount
        let isOnePass = pages.work == 0 && pages.pageSize >= room
        var page = pages.next(limit: room, where: isWanted) ?? Expansion()
        hasMore = pages.rest != nil

        // Finding its place again costs a rule work, which must not cut short a series that one pass would finish.
        if !isOnePass, pages.work > QueryLimits.workPerSeries {
            page = pages.expander.expand(window, limit: limit, where: isWanted)
            page.occurrences = Array(page.occurrences.filter(rest.contains).prefix(room))
            hasMore = false
        }

        limitCoverage(of: &page)
        givenCount += page.occurrences.count
        return page
    }

    private func limitCoverage(of page: inout Expansion) {
        for index in page.occurrences.indices {
            coverageLeft -= page.occurrences[index].days.clamped(to: window.days).count
            if coverageLeft < 0 {
                page.occurrences.removeSubrange(index...)
                page.isIncomplete = true
                hasMore = false
                return
            }
        }
    }
}

/// Takes occurrences in any order, and hands them on in order and in batches, once no earlier one can come.
struct OccurrenceQueue {
    /// Fewer new occurrences than this are not worth a look at those that are held.
    private static let minGrowth = 1024

    private let zone: Zone
    private var wantedCount: Int
    private var held: [Occurrence] = []
    private var countAtNextRelease: Int = minGrowth

    /// - Parameter limit: Only the first so many are delivered.
    init(zone: Zone, limit: Int?) {
        self.zone = zone
        wantedCount = max(0, limit ?? .max)
    }

    /// Whether all that the limit allows has been delivered.
    var isSatisfied: Bool { wantedCount == 0 }

    mutating func add(_ occurrences: some Sequence<Occurrence>) {
        held.append(contentsOf: occurrences)
    }

    /// Tells the queue that nothing more will start before `day`. It may deliver what does.
    mutating func advance(to day: Day, receiver receive: ([Occurrence]) throws -> Void) rethrows {
        guard held.count >= countAtNextRelease else { return }

        let boundary = zone.start(of: day)
        let firstReady = held.partition { $0.instants.lowerBound < boundary }
        var ready = Array(held[firstReady...])
        held.removeSubrange(firstReady...)
        try deliver(&ready, to: receive)

        if held.count > wantedCount {
            held.keepEarliest(wantedCount)
        }
        // Waiting for growth in proportion keeps the work linear, however much has to be held back.
        countAtNextRelease = held.count + held.count / 4 + Self.minGrowth
    }

    /// Delivers all that is left.
    mutating func finish(receiver receive: ([Occurrence]) throws -> Void) rethrows {
        var rest = held
        held = []
        try deliver(&rest, to: receive)
    }

    private mutating func deliver(_ batch: inout [Occurrence], to receive: ([Occurrence]) throws -> Void) rethrows {
        batch.keepEarliest(wantedCount)
        guard !batch.isEmpty else { return }

        wantedCount -= batch.count
        try receive(batch)
    }
}
