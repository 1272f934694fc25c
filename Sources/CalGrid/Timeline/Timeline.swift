import CalDates
import CalSupport
import Foundation

/// Any number of days side by side, in points: their names, under those the all-day lanes, and then hours that scroll.
///
/// ```swift
/// var timeline = Timeline(agenda.spans, days: agenda.days, in: berlin, frame: bounds)
/// timeline.scroll(toHour: 8)
/// for event in timeline.eventFrames { print(agenda.occurrences[event.index].summary, event.frame) }
/// ```
///
/// All frames are the view's, with the scroll offset applied. Clip what lies among the hours to ``hoursFrame``.
public struct Timeline: EventLayout, Hashable, Sendable {
    /// The lengths of a timeline's parts. One that is negative or not a number counts as 0.
    public struct Metrics: Hashable, Sendable {
        /// The height of an hour. The hours fill the view, so it is more where this would be too little.
        public var hourHeight: CGFloat = 52
        /// The width of one zone's ruler.
        public var rulerWidth: CGFloat = 58
        /// The height of the days' names.
        public var headerHeight: CGFloat = 40
        /// The height of an all-day lane.
        public var laneHeight: CGFloat = 20
        /// The most lanes that there are. There is always one, to drag into.
        public var maximumLanes = 4
        /// The least height of an event, so that its title can be read.
        public var minEventHeight: CGFloat = 18

        /// The usual lengths for a screen.
        public init() {}
    }

    /// A line across the days at a full hour.
    public struct HourLine: Hashable, Sendable {
        /// Where it is.
        public let y: CGFloat
        /// The hour on the viewer's clock.
        public let time: WallTime
        /// What the second zone's clock shows then, on ``Timeline/rulerDay``. It is `nil` if that day lacks the hour.
        public let secondTime: WallTime?
    }

    private static let maxHourHeight: CGFloat = 1200
    /// Within this distance of the top or the bottom of the hours, a drag scrolls them.
    private static let scrollingEdge: CGFloat = 28
    private static let maxScrollingSpeed: CGFloat = 600

    /// The events.
    public let spans: [EventSpan]
    /// The whole view.
    public let frame: CGRect
    /// Whether the ruler is on the right, and later days are further left.
    public let isRightToLeft: Bool
    /// The zone of a second ruler, which lies outside the first.
    public let secondZone: Zone?
    /// The lengths in force.
    public private(set) var metrics: Metrics
    /// The days, their hours and their events.
    public private(set) var layout: TimelineLayout
    /// How far the hours are scrolled.
    public private(set) var offset: CGFloat = 0
    /// The day for which the second ruler holds, since two zones may change their clocks on different days.
    public var rulerDay: Day

    private var laneCount = 1

    /// Lays out the `spans` that touch `days`, scrolled to the top.
    public init(
        _ spans: [EventSpan], days: ClosedRange<Day>, in zone: Zone, frame: CGRect, metrics: Metrics = Metrics(),
        secondZone: Zone? = nil, isRightToLeft: Bool = false
    ) {
        self.spans = spans
        self.secondZone = secondZone
        self.isRightToLeft = isRightToLeft
        self.metrics = metrics
        self.frame = CGRect(
            x: frame.minX.isFinite ? frame.minX : 0, y: frame.minY.isFinite ? frame.minY : 0,
            width: frame.width.held(to: .lengths), height: frame.height.held(to: .lengths))
        for length in [\Metrics.rulerWidth, \.headerHeight, \.laneHeight, \.minEventHeight] {
            self.metrics[keyPath: length] = metrics[keyPath: length].held(to: .lengths)
        }
        self.metrics.maximumLanes = max(1, metrics.maximumLanes)
        rulerDay = days.lowerBound

        // The lanes decide how much room the hours have, and so how high they are.
        let axis = TimeAxis(days: days, in: zone)
        layout = TimelineLayout(spans.filter(\.isLong), on: axis, maximumLanes: self.metrics.maximumLanes)
        let overflows = days.contains { layout.lanes.hiddenCount(on: $0) > 0 }
        laneCount = overflows ? self.metrics.maximumLanes : layout.lanes.bars.reduce(1) { max($0, $1.lane + 1) }
        setHourHeight(metrics.hourHeight)
    }

    /// The days.
    public var days: ClosedRange<Day> { layout.axis.days }
    /// The viewer's zone.
    public var zone: Zone { layout.axis.zone }

    // MARK: The parts of the view

    /// The days' names, without the rulers.
    public var headerFrame: CGRect { band(from: 0, height: metrics.headerHeight) }
    /// The all-day lanes, without the rulers.
    public var lanesFrame: CGRect { band(from: metrics.headerHeight, height: lanesHeight) }
    /// The window onto the hours, without the rulers.
    public var hoursFrame: CGRect { band(from: metrics.headerHeight + lanesHeight, height: frame.height) }

    /// The viewer's ruler, and then any second zone's.
    public var rulerFrames: [CGRect] {
        (0..<rulerCount).map { number in
            let start = rulersWidth / CGFloat(rulerCount) * CGFloat(rulerCount - 1 - number)
            return rect(from: start, to: start + rulersWidth / CGFloat(rulerCount), in: hoursFrame)
        }
    }

    /// The part of ``headerFrame``, ``lanesFrame``, ``hoursFrame`` or any other band that belongs to some days.
    public func frame(of days: ClosedRange<Day>, in band: CGRect) -> CGRect {
        rect(from: start(of: days.lowerBound), to: start(of: days.upperBound + 1), in: band)
    }

    /// The lines that are in view, from the top.
    public var hourLines: [HourLine] {
        let axis = layout.axis
        let day = rulerDay.clamped(to: days)
        let gaps = axis.gaps(on: day)
        return axis.hours.filter { (hoursFrame.minY - 0.5...hoursFrame.maxY).contains(y(at: $0)) }.map { position in
            let zone = gaps.contains { $0.contains(position) } ? nil : secondZone
            return HourLine(
                y: y(at: position), time: WallTime(day, second: axis.secondOfDay(at: position)),
                secondTime: zone?.wallTime(at: axis.date(at: position, on: day)))
        }
    }

    /// Where a day has no time, because it skips an hour or another day repeats one.
    public var gapFrames: [CGRect] {
        days.flatMap { day in layout.axis.gaps(on: day).map { frame(of: day...day, in: band(of: $0)) } }
    }

    /// The line across today's column, as a frame of no height, or `nil` if `now` is on none of the days.
    public func nowLine(at now: Date) -> CGRect? {
        layout.axis.position(of: now).map { day, position in frame(of: day...day, in: band(of: position..<position)) }
    }

    // MARK: Events

    /// The bars, and then the blocks by day, also those that are scrolled out of view.
    public var eventFrames: [EventFrame] { frames(in: layout, lane: nil) }

    /// The last lane of each day that has more long events than lanes.
    public var overflows: [Overflow] {
        days.filter { layout.lanes.hiddenCount(on: $0) > 0 }.map { day in
            Overflow(
                day: day, count: layout.lanes.hiddenCount(on: day), frame: frame(of: day...day, lane: laneCount - 1))
        }
    }

    /// The frames that `span` would have if it were alone.
    public func frames(of span: EventSpan, lane: Int) -> [EventFrame] {
        frames(in: layout(of: [span]), lane: min(lane, laneCount - 1))
    }

    /// The day in the lanes, or the time among the hours.
    public func spot(at point: CGPoint) -> CalendarSpot? {
        lanesFrame.contains(point) || hoursFrame.contains(point) ? spot(nearest: point) : nil
    }

    /// The day in the lanes or the time in view that is nearest to `point`.
    public func spot(nearest point: CGPoint) -> CalendarSpot {
        let day = day(nearest: point.x)
        guard point.y >= hoursFrame.minY else { return .allDay(day) }

        let seconds = (min(point.y, hoursFrame.maxY) - y(at: 0)) / metrics.hourHeight * CGFloat(Int.hour)
        return .time(layout.axis.date(at: Int(seconds.rounded()), on: day), day)
    }

    /// The day whose name is at `point`.
    public func day(inHeaderAt point: CGPoint) -> Day? {
        headerFrame.contains(point) ? day(nearest: point.x) : nil
    }

    // MARK: Scrolling and zooming

    /// The offsets at which the hours fill the view.
    public var offsets: ClosedRange<CGFloat> { 0...max(0, height(of: layout.axis.length) - hoursFrame.height) }

    /// Scrolls as near to `offset` as there are hours.
    public mutating func scroll(to offset: CGFloat) {
        self.offset = offset.held(to: offsets)
    }

    /// Scrolls an hour on the clock to the top, such as 7.5 for half past seven.
    public mutating func scroll(toHour hour: Double) {
        scroll(to: height(of: layout.axis.position(ofSecond: Int(hour.held(to: 0...24) * Double(Int.hour)))))
    }

    /// Scrolls no more than it takes to show the first block of the event at `index`.
    public mutating func scroll(toEvent index: Int) {
        guard let block = layout.blocks.first(where: { $0.index == index }) else { return }
        let least = height(of: block.positions.upperBound) - hoursFrame.height
        scroll(to: min(max(offset, least), height(of: block.positions.lowerBound)))
    }

    /// Makes the hours higher or lower. The time at `y` stays where it is, as under a pinch.
    public mutating func zoom(by factor: CGFloat, around y: CGFloat) {
        let distance = y - hoursFrame.minY
        let hours = (offset + distance) / metrics.hourHeight
        setHourHeight(metrics.hourHeight * factor)
        scroll(to: hours * metrics.hourHeight - distance)
    }

    /// Zooms and scrolls so that every event and the `hours` on the clock are in view, as on paper.
    public mutating func fit(including hours: Range<Int>) {
        // Lower hours make short events take more time, which can ask for lower hours still.
        setHourHeight(Self.maxHourHeight)
        for _ in 1...3 {
            let hourCount = layout.positions(including: hours).count.ceilDivided(by: .hour)
            setHourHeight(hoursFrame.height / CGFloat(max(1, hourCount)))
        }
        scroll(to: height(of: layout.positions(including: hours).lowerBound))
    }

    /// The points a second by which to scroll while a drag rests at `point`: more, the nearer it is to an edge.
    public func scrollingSpeed(at point: CGPoint) -> CGFloat {
        guard point.y >= hoursFrame.minY else { return 0 }
        let up = ((hoursFrame.minY - point.y) / Self.scrollingEdge + 1).held(to: 0...1)
        let down = ((point.y - hoursFrame.maxY) / Self.scrollingEdge + 1).held(to: 0...1)
        return (down - up) * Self.maxScrollingSpeed
    }

    /// A drag over the ruler asks for the days before, and one at the opposite edge for the days after.
    public func pageStep(at point: CGPoint) -> Int {
        let distance = distanceFromLeadingEdge(point.x)
        if distance < max(rulersWidth, .pagingEdge) {
            return -1
        }
        return distance > frame.width - .pagingEdge ? 1 : 0
    }

    private mutating func setHourHeight(_ height: CGFloat) {
        let least = max(1, hoursFrame.height * CGFloat(Int.hour) / CGFloat(layout.axis.length))
        metrics.hourHeight = height.held(to: least...max(least, Self.maxHourHeight))
        layout = layout(of: spans)
    }

    private func layout(of spans: [EventSpan]) -> TimelineLayout {
        let minLength = Int((metrics.minEventHeight / metrics.hourHeight * CGFloat(Int.hour)).rounded(.up))
        return TimelineLayout(
            spans, on: layout.axis, minLength: minLength, maximumLanes: metrics.maximumLanes,
            isRightToLeft: isRightToLeft)
    }
}

// Lengths across are measured from the edge with the ruler, and mirrored in one place.
extension Timeline {
    private static let gapBelowLanes: CGFloat = 3

    private var rulerCount: Int { secondZone == nil ? 1 : 2 }
    private var rulersWidth: CGFloat { min(frame.width, metrics.rulerWidth * CGFloat(rulerCount)) }
    private var lanesHeight: CGFloat { CGFloat(laneCount) * metrics.laneHeight + Self.gapBelowLanes }
    private var dayWidth: CGFloat { (frame.width - rulersWidth) / CGFloat(days.count) }

    private func start(of day: Day) -> CGFloat { rulersWidth + dayWidth * CGFloat(day - days.lowerBound) }
    private func height(of seconds: Int) -> CGFloat { CGFloat(seconds) * metrics.hourHeight / CGFloat(Int.hour) }
    private func y(at position: Int) -> CGFloat { hoursFrame.minY - offset + height(of: position) }

    private func distanceFromLeadingEdge(_ x: CGFloat) -> CGFloat {
        isRightToLeft ? frame.maxX - x : x - frame.minX
    }

    private func day(nearest x: CGFloat) -> Day {
        let column = (distanceFromLeadingEdge(x) - rulersWidth) / dayWidth
        return days.lowerBound + Int(column.held(to: 0...CGFloat(days.count - 1)))
    }

    private func rect(from start: CGFloat, to end: CGFloat, in band: CGRect) -> CGRect {
        let width = max(0, end - start)
        let x = isRightToLeft ? frame.maxX - start - width : frame.minX + start
        return CGRect(x: x, y: band.minY, width: width, height: band.height)
    }

    private func band(from top: CGFloat, height: CGFloat) -> CGRect {
        let top = min(top, frame.height)
        let band = CGRect(x: 0, y: frame.minY + top, width: 0, height: min(height, frame.height - top))
        return rect(from: rulersWidth, to: frame.width, in: band)
    }

    private func band(of positions: Range<Int>) -> CGRect {
        CGRect(x: 0, y: y(at: positions.lowerBound), width: 0, height: height(of: positions.count))
    }

    private func frame(of days: ClosedRange<Day>, lane: Int) -> CGRect {
        let top = lanesFrame.minY + 2 + CGFloat(lane) * metrics.laneHeight
        let band = CGRect(x: 0, y: top, width: 0, height: max(0, metrics.laneHeight - 1))
        return rect(from: start(of: days.lowerBound) + 2, to: start(of: days.upperBound + 1) - 2, in: band)
    }

    private func frames(in layout: TimelineLayout, lane: Int?) -> [EventFrame] {
        let bars = layout.lanes.bars.map { bar in
            EventFrame(bar, frame: frame(of: bar.days, lane: lane ?? bar.lane), lane: lane ?? bar.lane)
        }

        // A strip of each column stays free, so that a new event can be drawn beside the others.
        let room = dayWidth - min(dayWidth / 12, 10)
        let blocks = layout.blocks.map { block in
            let width = room / CGFloat(block.placement.columnCount)
            let start = start(of: block.day) + width * CGFloat(block.placement.column)
            let band = band(of: block.positions)
            let inner = band.insetBy(dx: 0, dy: min(0.5, band.height / 4))
            return EventFrame(
                index: block.index, frame: rect(from: start + min(1.5, width / 4), to: start + width, in: inner),
                days: block.day...block.day, lane: nil, continuesBefore: block.continuesBefore,
                continuesAfter: block.continuesAfter)
        }
        return bars + blocks
    }
}
