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
    private let hiddenCounts: [Int]

    /// Stacks the `spans` that touch `week`: earlier ones first, and of those the longer.
    public init(_ spans: [ClosedRange<Day>], in week: WeekGrid, maximumLanes: Int) {
        self.init(spans, in: week, maximumLanes: maximumLanes, keeping: [:])
    }

    private init(_ spans: [ClosedRange<Day>], in week: WeekGrid, maximumLanes: Int, keeping kept: [Int: Int]) {
        firstDay = week.days.lowerBound
        let stacked = Self.stack(spans, in: week, keeping: kept)
        let lastLane = max(maximumLanes, 0) - 1
        var overflows = [Bool](repeating: false, count: 7)
        for bar in stacked where bar.lane > lastLane {
            for column in bar.columns { overflows[column] = true }
        }
        var shown: [Bar] = []
        var hidden = [Int](repeating: 0, count: 7)
        for bar in stacked {
            if bar.lane < lastLane || bar.lane == lastLane && !overflows[bar.columns].contains(true) {
                shown.append(bar)
            } else {
                for column in bar.columns { hidden[column] += 1 }
            }
        }
        bars = shown
        hiddenCounts = week.isRightToLeft ? hidden.reversed() : hidden
    }

    /// The lanes of each row of `grid`. An event that is shown in one row keeps its lane in the next, if it fits.
    public static func lanes(_ spans: [ClosedRange<Day>], in grid: MonthGrid, maximumLanes: Int) -> [WeekLanes] {
        var kept: [Int: Int] = [:]
        return grid.weeks.map { week in
            let row = WeekLanes(spans, in: week, maximumLanes: maximumLanes, keeping: kept)
            kept = [:]
            for bar in row.bars where bar.continuesAfter { kept[bar.index] = bar.lane }
            return row
        }
    }

    /// How many events of `day` have no bar: the N of "+N more".
    public func hiddenCount(on day: Day) -> Int {
        hiddenCounts.indices.contains(day - firstDay) ? hiddenCounts[day - firstDay] : 0
    }

    private static func stack(_ spans: [ClosedRange<Day>], in week: WeekGrid, keeping kept: [Int: Int]) -> [Bar] {
        guard let shown = week.shownDays else { return [] }
        let order = spans.indices.filter { spans[$0].overlaps(shown) }.sorted {
            (spans[$0].lowerBound.number, spans[$1].upperBound.number, $0)
                < (spans[$1].lowerBound.number, spans[$0].upperBound.number, $1)
        }
        var busyUntil: [Int: Int] = [:]
        for (index, lane) in kept { busyUntil[lane] = spans[index].upperBound - week.days.lowerBound }
        // Lanes only fill up, so the search for a day's free lane goes on where it last stopped.
        var freeLane = [Int](repeating: 0, count: 7)
        return order.map { index in
            let days = spans[index].clamped(to: shown)
            let (first, last) = (days.lowerBound - week.days.lowerBound, days.upperBound - week.days.lowerBound)
            while busyUntil[freeLane[first], default: -1] >= first { freeLane[first] += 1 }
            let lane = kept[index] ?? freeLane[first]
            busyUntil[lane] = last
            return Bar(
                index: index, lane: lane, columns: week.isRightToLeft ? (6 - last)...(6 - first) : first...last,
                continuesBefore: spans[index].lowerBound < days.lowerBound,
                continuesAfter: spans[index].upperBound > days.upperBound)
        }
    }
}
