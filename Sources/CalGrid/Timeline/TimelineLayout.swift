import CalDates
import CalSupport

/// Events on a ``TimeAxis``, in no unit of length: bars in lanes for the long ones, and blocks for the others.
///
/// A terminal draws this in rows and columns. ``Timeline`` turns it into frames.
public struct TimelineLayout: Hashable, Sendable {
    /// The part of a timed event that lies on one day.
    public struct Block: Hashable, Sendable {
        /// The event's index among the spans.
        public let index: Int
        /// The day.
        public let day: Day
        /// The stretch of the axis that it takes.
        public let positions: Range<Int>
        /// Its place among the blocks beside it.
        public let placement: TimeColumns.Placement
        /// Whether the event starts on an earlier day.
        public let continuesBefore: Bool
        /// Whether the event ends on a later day.
        public let continuesAfter: Bool
    }

    /// The days and their hours.
    public let axis: TimeAxis
    /// The bars of the events that are all-day or last 24 hours or more.
    public let lanes: WeekLanes
    /// The other events, by day and then from the top.
    public let blocks: [Block]

    /// Lays out the `spans` that touch the axis' days.
    ///
    /// - Parameters:
    ///   - spans: The events.
    ///   - axis: The days and their hours.
    ///   - minLength: The least seconds that a block takes. Blocks that then overlap stand side by side.
    ///   - step: A block covers whole steps of so many seconds, such as a terminal's rows. It gives up its last one
    ///     to an event that follows it there.
    ///   - maximumLanes: The lanes that there is room for.
    ///   - isRightToLeft: Whether the bars' columns count the last day first.
    public init(
        _ spans: [EventSpan], on axis: TimeAxis, minLength: Int = 1, step: Int = 1, maximumLanes: Int = .max,
        isRightToLeft: Bool = false
    ) {
        self.axis = axis
        let longDays = spans.map { $0.isLong ? $0.days(in: axis.zone) : nil }
        lanes = WeekLanes(longDays, days: axis.days, isRightToLeft: isRightToLeft, maximumLanes: maximumLanes)

        let step = step.clamped(to: 1...axis.length)
        let minLength = minLength.clamped(to: step...axis.length)
        let lastStart = axis.length.ceilDivided(by: step) * step - minLength

        var indicesByDay: [Day: [Int]] = [:]
        for index in spans.indices where !spans[index].isLong {
            // Where the clocks go back across midnight, an instant can belong to the day after the one that they show.
            let days = spans[index].days(in: axis.zone)
            for day in days.lowerBound...days.upperBound + 1 where axis.days.contains(day) {
                indicesByDay[day, default: []].append(index)
            }
        }

        blocks = axis.days.flatMap { day in
            let parts = indicesByDay[day, default: []].compactMap { index in
                let whole = spans[index].instants(in: axis.zone)
                return axis.part(of: whole, on: day).map { (index: index, whole: whole, part: $0) }
            }
            let exact = parts.map { axis.positions(of: $0.part, on: day) }
            let starts = exact.map(\.lowerBound).sorted()
            let positions = exact.map { exact in
                let first = min(exact.lowerBound / step * step, lastStart)
                let end = exact.upperBound.ceilDivided(by: step) * step
                let next = starts.dropFirst(starts.partitionPoint { $0 >= exact.upperBound }).first ?? end
                return first..<max(first + minLength, next < end ? end - step : end)
            }
            let placements = TimeColumns.arrange(positions)
            let blocks = parts.enumerated().map { number, event in
                Block(
                    index: event.index, day: day, positions: positions[number], placement: placements[number],
                    continuesBefore: event.whole.lowerBound < event.part.lowerBound,
                    continuesAfter: event.whole.upperBound > event.part.upperBound)
            }
            return blocks.sorted(by: Self.isAbove)
        }
    }

    /// The stretch of the axis that holds every block and the `hours` on the clock. It begins at a full hour.
    public func positions(including hours: Range<Int>) -> Range<Int> {
        let first = blocks.map(\.positions.lowerBound).reduce(axis.position(ofSecond: hours.lowerBound * .hour), min)
        let end = blocks.map(\.positions.upperBound).reduce(axis.position(ofSecond: hours.upperBound * .hour), max)
        return (axis.hours.last { $0 <= first } ?? 0)..<end
    }

    private static func isAbove(_ first: Block, _ second: Block) -> Bool {
        (first.positions.lowerBound, first.placement.column) < (second.positions.lowerBound, second.placement.column)
    }
}
