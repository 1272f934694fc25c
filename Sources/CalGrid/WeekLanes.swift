import CalDates

/// Events as bars across a week's row, stacked in lanes. Bars do not reach into blank cells.
///
/// A day with more events than lanes keeps its last lane free for "+N more".
public struct WeekLanes: Hashable, Sendable {
    /// The part of an event that lies in the row.
    public struct Bar: Hashable, Sendable {
        /// The event's index among the spans.
        public let index: Int
        /// The lane, from 0 at the top.
        public let lane: Int
        /// The days that it covers.
        public let days: ClosedRange<Day>
        /// The columns, from the left.
        public let columns: ClosedRange<Int>
        /// Whether the event starts before the bar's earliest day.
        public let continuesBefore: Bool
        /// Whether the event ends after the bar's latest day.
        public let continuesAfter: Bool
    }

    /// The bars that fit, in order of their first day.
    public let bars: [Bar]

    private let firstDay: Day
    /// For each day, in order of time.
    private let hiddenCounts: [Int]

    /// Stacks the `spans` that touch `week`: earlier ones first, and of those the longer.
    public init(_ spans: [ClosedRange<Day>], in week: WeekGrid, maximumLanes: Int) {
        self.init(spans, in: week, maximumLanes: maximumLanes, keeping: [:])
    }

    /// `keptLanes` has the lanes of the events that go on from the row above, by their indices.
    private init(_ spans: [ClosedRange<Day>], in week: WeekGrid, maximumLanes: Int, keeping keptLanes: [Int: Int]) {
        self.init(
            week.shownDays == nil ? [] : spans, days: week.days, shownDays: week.shownDays,
            isRightToLeft: week.isRightToLeft, maximumLanes: maximumLanes,
            keeping: week.shownDays == nil ? [:] : keptLanes)
    }

    /// Across any number of days. A span that is `nil` gets no bar.
    init(
        _ spans: [ClosedRange<Day>?], days: ClosedRange<Day>, shownDays: ClosedRange<Day>? = nil, isRightToLeft: Bool,
        maximumLanes: Int, keeping keptLanes: [Int: Int] = [:]
    ) {
        let shownDays = shownDays ?? days
        let lastLane = max(maximumLanes, 0) - 1
        let stacked = Self.stack(spans, on: shownDays, keeping: keptLanes)
        let overflowingDays = Set(stacked.filter { $0.lane > lastLane }.flatMap { $0.span.clamped(to: shownDays) })

        var bars: [Bar] = []
        var hiddenCounts = [Int](repeating: 0, count: days.count)
        for (index, span, lane) in stacked {
            let part = span.clamped(to: shownDays)
            guard lane < lastLane || (lane == lastLane && overflowingDays.isDisjoint(with: part)) else {
                for day in part {
                    hiddenCounts[day - days.lowerBound] += 1
                }
                continue
            }

            let column = isRightToLeft ? days.upperBound - part.upperBound : part.lowerBound - days.lowerBound
            bars.append(
                Bar(
                    index: index, lane: lane, days: part, columns: column...column + part.count - 1,
                    continuesBefore: span.lowerBound < part.lowerBound,
                    continuesAfter: span.upperBound > part.upperBound))
        }

        self.bars = bars
        self.hiddenCounts = hiddenCounts
        firstDay = days.lowerBound
    }

    /// The lanes of each row of `grid`. An event that is shown in one row keeps its lane in the next, if it fits.
    public static func lanes(_ spans: [ClosedRange<Day>], in grid: MonthGrid, maximumLanes: Int) -> [WeekLanes] {
        var rows: [WeekLanes] = []
        var keptLanes: [Int: Int] = [:]
        for week in grid.weeks {
            let row = WeekLanes(spans, in: week, maximumLanes: maximumLanes, keeping: keptLanes)
            rows.append(row)

            keptLanes = [:]
            for bar in row.bars where bar.continuesAfter {
                keptLanes[bar.index] = bar.lane
            }
        }
        return rows
    }

    /// How many events of `day` have no bar: the N of "+N more".
    public func hiddenCount(on day: Day) -> Int {
        let offset = day - firstDay
        return hiddenCounts.indices.contains(offset) ? hiddenCounts[offset] : 0
    }

    /// The lane of each span that touches `days`, in as many lanes as that takes.
    private static func stack(_ spans: [ClosedRange<Day>?], on days: ClosedRange<Day>, keeping keptLanes: [Int: Int])
        -> [(index: Int, span: ClosedRange<Day>, lane: Int)]
    {
        var lastBusyDayOfLane: [Int: Day] = [:]
        for (index, lane) in keptLanes {
            lastBusyDayOfLane[lane] = spans[index]?.upperBound
        }

        let touching = spans.enumerated().compactMap { index, span in
            span.flatMap { $0.overlaps(days) ? (index: index, span: $0) : nil }
        }
        let ordered = touching.sorted {
            ($0.span.lowerBound, $1.span.upperBound, $0.index) < ($1.span.lowerBound, $0.span.upperBound, $1.index)
        }

        // Lanes only fill up, so the search for a day's free lane goes on where it last stopped.
        var freeLaneOfDay = [Int](repeating: 0, count: days.count)
        return ordered.map { index, span in
            let first = max(span.lowerBound, days.lowerBound)
            let offset = first - days.lowerBound
            while let busy = lastBusyDayOfLane[freeLaneOfDay[offset]], busy >= first {
                freeLaneOfDay[offset] += 1
            }

            let lane = keptLanes[index] ?? freeLaneOfDay[offset]
            lastBusyDayOfLane[lane] = span.upperBound
            return (index, span, lane)
        }
    }
}
