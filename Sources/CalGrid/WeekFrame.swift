import CalDates
import CalSupport
import Foundation

/// A week's row at one moment of a slide, a collapse or a scroll, in points.
public struct WeekFrame: Hashable, Sendable {
    /// The cells.
    public let week: WeekGrid
    /// Where the row is.
    public internal(set) var frame: CGRect
    /// The opacity, from 0 to 1.
    public internal(set) var alpha: Double = 1

    /// The cells that are not blank with their frames, in order of time, which is also their focus order.
    public var cells: [(cell: DayCell, frame: CGRect)] {
        let width = frame.width / CGFloat(WeekGrid.dayCount)
        return week.cells.filter { !$0.isBlank }.map { cell in
            let x = frame.minX + width * CGFloat(week.column(of: cell.day))
            return (cell, CGRect(x: x, y: frame.minY, width: width, height: frame.height))
        }
    }
}

extension [WeekFrame] {
    /// The day at `point`. Where rows lie over each other, the last counts.
    public func day(at point: CGPoint) -> Day? {
        flatMap(\.cells).last { $0.frame.contains(point) }?.cell.day
    }
}

extension GridGeometry {
    /// The rows together, without the header.
    public var rowsFrame: CGRect { frame(ofRow: 0).union(frame(ofRow: .max)) }

    /// The rows at rest.
    public var weekFrames: [WeekFrame] {
        grid.weeks.enumerated().map { WeekFrame(week: $1, frame: frame(ofRow: $0)) }
    }

    /// The month on its way to being a ``WeekStrip``, at a `progress` from 0 to 1.
    ///
    /// The week that holds `day` rises to the top while the others fade, and the view shrinks to one row.
    ///
    /// - Returns: The rows that show, and the frame to clip them to.
    public func collapsing(to day: Day, at progress: Double) -> (rows: [WeekFrame], frame: CGRect) {
        let progress = progress.held(to: 0...1)
        let kept = frame(ofRow: grid.position(of: day.clamped(to: grid.days))?.row ?? 0)
        var view = rowsFrame
        view.size.height += (kept.height - view.height) * progress

        let rows = weekFrames.map { row in
            let frame = row.frame.offsetBy(dx: 0, dy: (view.minY - kept.minY) * progress)
            return WeekFrame(week: row.week, frame: frame, alpha: row.frame == kept ? 1 : 1 - progress)
        }
        return (rows.filter { $0.alpha > 0 && $0.frame.maxY > view.minY && $0.frame.minY < view.maxY }, view)
    }

    private func frame(ofRow row: Int) -> CGRect {
        frame(row: row, column: 0).union(frame(row: row, column: WeekGrid.dayCount - 1))
    }
}

extension MonthTransition {
    /// A row of a slide in points.
    public struct Slice: Hashable, Sendable {
        /// The week, where it is now.
        public let row: WeekFrame
        /// Whether it is a row of ``MonthTransition/to`` rather than of ``MonthTransition/from``.
        public let isArriving: Bool
        /// Where it is when its month is at rest, so that a view can move a picture of it.
        public let restingFrame: CGRect
    }

    /// The rows at `progress` in a view of a fixed size, in drawing order. Clip them to `frame`.
    ///
    /// Where the months differ in their number of weeks, the rows grow or shrink on the way.
    public func slices(at progress: Double, in frame: CGRect) -> [Slice] {
        func rect(at position: Double, of count: Double) -> CGRect {
            let height = frame.height / count
            return CGRect(x: frame.minX, y: frame.minY + position * height, width: frame.width, height: height)
        }

        let moment = self.frame(at: progress)
        return moment.rows.map { row in
            let grid = row.isArriving ? to : from
            let index = (row.week.days.lowerBound - grid.days.lowerBound) / WeekGrid.dayCount
            return Slice(
                row: WeekFrame(week: row.week, frame: rect(at: row.position, of: moment.height), alpha: row.alpha),
                isArriving: row.isArriving, restingFrame: rect(at: Double(index), of: Double(grid.weeks.count)))
        }
    }
}

/// One week in a row, with a chosen day. It pages by week, and the choice keeps its weekday.
public struct WeekStrip: Hashable, Sendable {
    /// The chosen day.
    public var day: Day
    /// The system that numbers the days.
    public let system: CalendarSystem
    /// Gives the first weekday and the direction.
    public let locale: CalendarLocale

    /// The strip that shows `day`.
    public init(day: Day, system: CalendarSystem = .gregorian, locale: CalendarLocale = .posix) {
        self.day = day
        self.system = system
        self.locale = locale
    }

    /// The week that holds the chosen day.
    public var week: WeekGrid { WeekGrid(containing: day, in: system, locale: locale) }

    /// Shows a later week, or an earlier one if `weeks` is negative.
    public mutating func page(by weeks: Int) {
        day = (day + WeekGrid.dayCount * weeks.limited(to: Day.limit)).clamped(to: Day.supported)
    }

    /// The weeks that show in `frame` while a finger has moved the strip `translation` points to the right.
    public func rows(in frame: CGRect, translation: CGFloat = 0) -> [WeekFrame] {
        let moved = frame.offsetBy(dx: translation.limited(to: frame.width), dy: 0)
        guard moved != frame else { return [WeekFrame(week: week, frame: frame)] }

        var neighbor = self
        neighbor.page(by: step(towards: translation))
        let beside = moved.offsetBy(dx: translation > 0 ? -frame.width : frame.width, dy: 0)
        return [WeekFrame(week: week, frame: moved), WeekFrame(week: neighbor.week, frame: beside)]
    }

    /// Ends a swipe, and turns the page if the strip would coast past half of `width`.
    ///
    /// - Returns: The translation at which the strip now looks as it did. Animate that to 0.
    public mutating func release(translation: CGFloat, velocity: CGFloat = 0, width: CGFloat) -> CGFloat {
        let target = translation.coasted(at: velocity)
        guard abs(target) > width / 2 else { return translation.limited(to: width) }
        page(by: step(towards: target))
        return (translation.limited(to: width) + (target > 0 ? -width : width)).limited(to: width)
    }

    private func step(towards translation: CGFloat) -> Int {
        (translation > 0) == locale.isRightToLeft ? 1 : -1
    }
}

extension CGFloat {
    fileprivate func limited(to limit: CGFloat) -> CGFloat {
        isNaN || !(limit > 0) ? 0 : clamped(to: -limit...limit)
    }
}
