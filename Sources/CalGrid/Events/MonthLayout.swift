import CalDates
import CalSupport
import Foundation

/// The events of a month as bars in its cells, in as many lanes as a cell has room for.
public struct MonthLayout: EventLayout, Hashable, Sendable {
    /// The cells.
    public let geometry: GridGeometry
    /// The events.
    public let spans: [EventSpan]
    /// The viewer's zone.
    public let zone: Zone
    /// A frame for each row that an event lies in.
    public private(set) var eventFrames: [EventFrame] = []
    /// The last lane of each day that has more events than lanes.
    public private(set) var overflows: [Overflow] = []

    private let numberHeight: CGFloat
    private let laneHeight: CGFloat
    private let laneCount: Int

    /// Lays out `spans`, and leaves `numberHeight` at the top of each cell for the day's number.
    public init(
        _ spans: [EventSpan], in zone: Zone, geometry: GridGeometry, numberHeight: CGFloat = 28,
        laneHeight: CGFloat = 19
    ) {
        self.spans = spans
        self.zone = zone
        self.geometry = geometry
        self.numberHeight = numberHeight.held(to: .lengths)
        self.laneHeight = max(2, laneHeight.held(to: .lengths))

        let room = geometry.frame(row: 0, column: 0).height - self.numberHeight - 1
        laneCount = max(0, Int(room / self.laneHeight))
        let rows = WeekLanes.lanes(spans.map { $0.days(in: zone) }, in: geometry.grid, maximumLanes: laneCount)
        eventFrames = rows.flatMap(\.bars).map {
            EventFrame($0, frame: frame(of: $0.days, lane: $0.lane), lane: $0.lane)
        }
        overflows = zip(geometry.grid.weeks, rows).flatMap { week, lanes in
            week.days.filter { lanes.hiddenCount(on: $0) > 0 }.map { day in
                Overflow(day: day, count: lanes.hiddenCount(on: day), frame: frame(of: day...day, lane: laneCount - 1))
            }
        }
    }

    /// Whether the grid's locale writes from right to left.
    public var isRightToLeft: Bool { geometry.grid.options.locale.isRightToLeft }

    /// The cell at `point`.
    public func spot(at point: CGPoint) -> CalendarSpot? {
        geometry.day(at: point).map(CalendarSpot.cell)
    }

    /// The cell that is nearest to `point`.
    public func spot(nearest point: CGPoint) -> CalendarSpot {
        let grid = geometry.grid
        let row = grid.weeks.indices.last { geometry.frame(row: $0, column: 0).minY <= point.y } ?? 0
        let column = (0..<WeekGrid.dayCount).last { geometry.frame(row: 0, column: $0).minX <= point.x } ?? 0
        let day = grid.weeks[row].cellsFromLeft[column].day
        return .cell(grid.options.showsAdjacentDays ? day : day.clamped(to: grid.month.days))
    }

    /// The bars that `span` would have in `lane`.
    public func frames(of span: EventSpan, lane: Int) -> [EventFrame] {
        let lane = min(lane, laneCount - 1)
        let bars = WeekLanes.lanes([span.days(in: zone)], in: geometry.grid, maximumLanes: 1).flatMap(\.bars)
        return bars.map { EventFrame($0, frame: frame(of: $0.days, lane: lane), lane: lane) }
    }

    /// A drag above the first row asks for the month before, and one at the foot of the last row for the next.
    public func pageStep(at point: CGPoint) -> Int {
        if point.y < geometry.headerFrame.maxY {
            return -1
        }
        return point.y > geometry.frame(row: .max, column: 0).maxY - .pagingEdge ? 1 : 0
    }

    /// A lane across some days of one row, clear of the grid's lines and of the next lane.
    private func frame(of days: ClosedRange<Day>, lane: Int) -> CGRect {
        let cells = [days.lowerBound, days.upperBound].compactMap(geometry.frame).reduce(CGRect.null) { $0.union($1) }
        let top = cells.minY + max(0, numberHeight + CGFloat(lane) * laneHeight)
        return CGRect(x: cells.minX + 2.5, y: top, width: max(0, cells.width - 4.5), height: laneHeight - 1)
    }
}

extension ClosedRange<CGFloat> {
    /// Lengths in points are held to this, so that no arithmetic on them can overflow.
    static let lengths: Self = 0...10_000_000
}

extension CGFloat {
    /// How near to a view's edge a drag has to rest to turn the page.
    static let pagingEdge: Self = 8
}
