import CalDates
import CalSupport

/// The slide from one month to another, as data that can be sampled at any progress.
///
/// The two grids form one sheet. Where they share a week, the new month's cells fade in over the old ones.
public struct MonthTransition: Hashable, Sendable {
    /// Which way time moves.
    public enum Direction: String, Hashable, Codable, Sendable {
        /// To a later month: the sheet slides up.
        case forward
        /// To an earlier month: the sheet slides down.
        case backward
    }

    /// What the view shows at one moment.
    public struct Frame: Hashable, Sendable {
        /// The rows that are at least partly in view, in drawing order: overlays come last.
        public let rows: [Row]
        /// The height of the view in rows, on its way from the old grid's to the new one's.
        public let height: Double
    }

    /// A week in a frame.
    public struct Row: Hashable, Sendable {
        /// The cells.
        public let week: WeekGrid
        /// The distance from the top of the view, in rows.
        public let position: Double
        /// The opacity, from 0 to 1.
        public let alpha: Double
        /// Whether it is a row of ``MonthTransition/to`` rather than of ``MonthTransition/from``.
        public let isArriving: Bool
    }

    /// The grid that leaves.
    public let from: MonthGrid
    /// The grid that arrives.
    public let to: MonthGrid
    /// Which way time moves.
    public let direction: Direction
    /// How many rows the sheet slides; never negative. A distant month is laid right next to the old one.
    public let rowsToSlide: Int
    /// The rows of ``from`` that ``to`` has too. Grids of six rows can share more than one.
    public let sharedRows: Range<Int>
    /// Whether a view should slide, rather than show the new month at once.
    public let isAnimated: Bool

    /// The transition between two grids.
    public init(from: MonthGrid, to: MonthGrid, isAnimated: Bool = true) {
        self.from = from
        self.to = to
        self.isAnimated = isAnimated
        direction = to.month >= from.month ? .forward : .backward

        let daysApart = to.days.lowerBound - from.days.lowerBound
        let sharesWeeks = daysApart.isMultiple(of: WeekGrid.dayCount) && from.days.overlaps(to.days)
        if sharesWeeks {
            let rowsApart = daysApart / WeekGrid.dayCount
            rowsToSlide = abs(rowsApart)
            sharedRows = max(0, rowsApart)..<min(from.weeks.count, rowsApart + to.weeks.count)
        } else {
            let upperGrid = direction == .forward ? from : to
            rowsToSlide = upperGrid.weeks.count
            sharedRows = 0..<0
        }
    }

    /// The row of ``from`` in which the two months meet, or else the nearest that both grids have.
    public var sharedRow: Int? {
        guard !sharedRows.isEmpty else { return nil }

        let seam = direction == .forward ? to.month.firstDay : to.month.lastDay
        let row = (seam - from.days.lowerBound).floorDivided(by: WeekGrid.dayCount)
        return row.clamped(to: ClosedRange(sharedRows))
    }

    /// The view at `progress`, which is held to 0...1. Easing is the caller's.
    public func frame(at progress: Double) -> Frame {
        guard !progress.isNaN else { return frame(at: 0) }

        let progress = progress.clamped(to: 0...1)
        let top = Double(firstArrivingRow) * progress
        let height = Double(from.weeks.count) + Double(to.weeks.count - from.weeks.count) * progress

        var rows = from.weeks.enumerated().map {
            Row(week: $1, position: Double($0) - top, alpha: 1, isArriving: false)
        }
        var overlays: [Row] = []
        for (index, week) in to.weeks.enumerated() {
            let sheetRow = firstArrivingRow + index
            let position = Double(sheetRow) - top
            if sharedRows.contains(sheetRow) {
                overlays.append(Row(week: week, position: position, alpha: progress, isArriving: true))
            } else {
                rows.append(Row(week: week, position: position, alpha: 1, isArriving: true))
            }
        }

        rows.sort { $0.position < $1.position }
        let rowsInView = (rows + overlays).filter { row in row.position > -1 && row.position < height }
        return Frame(rows: rowsInView, height: height)
    }

    /// Where ``to`` begins on the sheet, whose row 0 is the first of ``from``.
    private var firstArrivingRow: Int { direction == .forward ? rowsToSlide : -rowsToSlide }
}
