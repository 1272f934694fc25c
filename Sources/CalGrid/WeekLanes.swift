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
    /// For each day, in order of time.
    private let hiddenCounts: [Int]

    /// Stacks the `spans` that touch `week`: earlier ones first, and of those the longer.
    public init(_ spans: [ClosedRange<Day>], in week: WeekGrid, maximumLanes: Int) {
        self.init(spans, in: week, maximumLanes: maximumLanes, keeping: [:])
    }

    /// `keptLanes` has the lanes of the events that go on from the row above, by their indices.
    private init(_ spans: [ClosedRange<Day>], in week: WeekGrid, maximumLanes: Int, keeping keptLanes: [Int: Int]) {
        let stacked = Self.stack(spans, in: week, keeping: keptLanes)
        let lastLane = max(maximumLanes, 0) - 1

        let overflowingColumns = Set(stacked.filter { $0.lane > lastLane }.flatMap(\.columns))

        var shown: [Bar] = []
        var hiddenByDay = [Int](repeating: 0, count: WeekGrid.dayCount)
        for bar in stacked {
            let mayUseLastLane = bar.lane == lastLane && overflowingColumns.isDisjoint(with: bar.columns)
            if bar.lane < lastLane || mayUseLastLane {
                shown.append(bar)
            } else {
                for column in bar.columns {
                    hiddenByDay[week.offset(ofColumn: column)] += 1
                }
            }
        }

        bars = shown
        firstDay = week.days.lowerBound
        hiddenCounts = hiddenByDay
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

    /// A bar for each span that touches the week, in as many lanes as that takes.
    private static func stack(_ spans: [ClosedRange<Day>], in week: WeekGrid, keeping keptLanes: [Int: Int]) -> [Bar] {
        guard let shownDays = week.shownDays else { return [] }
        let weekStart = week.days.lowerBound

        // Days are counted from the start of the week.
        var lastBusyDayOfLane: [Int: Int] = [:]
        for (index, lane) in keptLanes {
            lastBusyDayOfLane[lane] = spans[index].upperBound - weekStart
        }

        // Lanes only fill up, so the search for a day's free lane goes on where it last stopped.
        var freeLaneOfDay = [Int](repeating: 0, count: WeekGrid.dayCount)
        var bars: [Bar] = []
        for index in stackingOrder(of: spans, touching: shownDays) {
            let span = spans[index]
            let days = span.clamped(to: shownDays)
            let first = days.lowerBound - weekStart

            while lastBusyDayOfLane[freeLaneOfDay[first], default: -1] >= first {
                freeLaneOfDay[first] += 1
            }
            let lane = keptLanes[index] ?? freeLaneOfDay[first]
            lastBusyDayOfLane[lane] = days.upperBound - weekStart

            let bar = Bar(
                index: index,
                lane: lane,
                columns: week.columns(of: days),
                continuesBefore: span.lowerBound < days.lowerBound,
                continuesAfter: span.upperBound > days.upperBound)
            bars.append(bar)
        }
        return bars
    }

    /// The indices of the spans that touch `days`: earlier ones first, and of those the longer.
    private static func stackingOrder(of spans: [ClosedRange<Day>], touching days: ClosedRange<Day>) -> [Int] {
        let touching = spans.indices.filter { spans[$0].overlaps(days) }

        return touching.sorted {
            (spans[$0].lowerBound, spans[$1].upperBound, $0) < (spans[$1].lowerBound, spans[$0].upperBound, $1)
        }
    }
}
