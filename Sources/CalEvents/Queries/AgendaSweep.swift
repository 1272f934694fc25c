import CalDates
import CalSupport

/// Goes through a window from its start to its end, and hands on the occurrences of all series in order.
///
/// A series is read when the sweep reaches its first day, and let go after its last occurrence. So the memory that is
/// needed depends on how many series run at one time, and not on the length of the window.
package struct AgendaSweep {
    /// A series that has more to give from `day` on.
    private struct Paused: Comparable {
        let day: Day
        let key: Int
        let expansion: PortionedExpansion

        static func == (first: Paused, second: Paused) -> Bool { first.key == second.key }
        static func < (first: Paused, second: Paused) -> Bool { (first.day, first.key) < (second.day, second.key) }
    }

    private let window: Window
    private let zone: Zone
    private let wantedCount: Int
    private let portionSize: Int
    private var queue: OccurrenceQueue
    private var paused: MinHeap<Paused> = MinHeap()
    private var foundCount: Int = 0
    private var cutShortByKey: [(key: Int, series: EventSeries)] = []

    /// - Parameters:
    ///   - limit: Give only the first so many.
    ///   - portionSize: About how many occurrences of one series are worked out at a time.
    init(_ window: Window, in zone: Zone, limit: Int?, portionSize: Int) {
        self.window = window
        self.zone = zone
        self.portionSize = portionSize
        wantedCount = (limit ?? .max).clamped(to: 0...(QueryLimits.occurrencesPerQuery + 1))
        queue = OccurrenceQueue(zone: zone, limit: wantedCount)
    }

    /// A sweep of the occurrences that overlap `span`, for an answer that is not kept.
    package init(during span: DateParser.Span, in zone: Zone, limit: Int?) {
        self.init(Window(span, in: zone), in: zone, limit: limit, portionSize: 64)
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
                let expansion = PortionedExpansion(
                    series, in: window, viewer: zone, limit: limit, portionSize: portionSize)
                try takePortion(of: expansion, key: entry.key, where: isWanted)
            }
        }

        try resumeSeries(pausedBefore: window.days.upperBound + 1, where: isWanted, receiver: receive)
        try queue.finish(receiver: receive)
    }

    private mutating func resumeSeries(
        pausedBefore day: Day, where isWanted: (Event) -> Bool, receiver receive: ([Occurrence]) throws -> Void
    ) throws {
        while let next = paused.least, next.day < day {
            try queue.advance(to: next.day, receiver: receive)
            guard !queue.isSatisfied else { return }

            paused.removeLeast()
            try takePortion(of: next.expansion, key: next.key, where: isWanted)
        }
    }

    private mutating func takePortion(of expansion: PortionedExpansion, key: Int, where isWanted: (Event) -> Bool)
        throws
    {
        try Cancellation.check()
        let portion = expansion.nextPortion(where: isWanted)
        queue.add(portion)

        foundCount += portion.count
        guard min(foundCount, wantedCount) <= QueryLimits.occurrencesPerQuery else {
            let most = QueryLimits.occurrencesPerQuery.grouped
            throw EventError(.tooManyOccurrences, "those days have over \(most) occurrences; ask for fewer days")
        }

        if let rest = expansion.rest {
            paused.insert(Paused(day: rest.days.lowerBound, key: key, expansion: expansion))
        } else if expansion.isIncomplete, expansion.givenCount < wantedCount {
            cutShortByKey.append((key, expansion.series))
        }
    }
}
