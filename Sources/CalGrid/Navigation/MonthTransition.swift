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

    /// A week on its way.
    public struct Row: Hashable, Sendable {
        /// The cells.
        public let week: WeekGrid
        /// The distance from the top of the view, in rows.
        public let position: Double
        /// The opacity, from 0 to 1.
        public let alpha: Double
    }

    /// What the view shows at one moment.
    public struct Frame: Hashable, Sendable {
        /// The rows that are at least partly in view, in drawing order: overlays come last.
        public let rows: [Row]
        /// The height of the view in rows, on its way from the old grid's to the new one's.
        public let height: Double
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
        (self.from, self.to, self.isAnimated) = (from, to, isAnimated)
        let isForward = to.month >= from.month
        let distance = to.days.lowerBound - from.days.lowerBound
        direction = isForward ? .forward : .backward
        if distance % 7 == 0 && from.days.overlaps(to.days) {
            rowsToSlide = abs(distance / 7)
            sharedRows = max(0, distance / 7)..<min(from.weeks.count, distance / 7 + to.weeks.count)
        } else {
            rowsToSlide = (isForward ? from : to).weeks.count
            sharedRows = 0..<0
        }
    }

    /// The row of ``from`` in which the two months meet, or else the nearest that both grids have.
    public var sharedRow: Int? {
        guard !sharedRows.isEmpty else { return nil }
        let seam = direction == .forward ? to.month.firstDay : to.month.lastDay
        return (seam - from.days.lowerBound).floorDivided(by: 7).clamped(to: ClosedRange(sharedRows))
    }

    /// The view at `progress`, which is held to 0...1. Easing is the caller's.
    public func frame(at progress: Double) -> Frame {
        let progress = progress.isNaN ? 0 : progress.clamped(to: 0...1)
        let shift = direction == .forward ? rowsToSlide : -rowsToSlide
        let top = Double(shift) * progress
        let height = Double(from.weeks.count) + Double(to.weeks.count - from.weeks.count) * progress
        var rows = from.weeks.enumerated().map { Row(week: $1, position: Double($0) - top, alpha: 1) }
        var overlays: [Row] = []
        for (index, week) in to.weeks.enumerated() {
            let position = Double(index + shift) - top
            if sharedRows.contains(index + shift) {
                overlays.append(Row(week: week, position: position, alpha: progress))
            } else {
                rows.append(Row(week: week, position: position, alpha: 1))
            }
        }
        rows.sort { $0.position < $1.position }
        return Frame(rows: (rows + overlays).filter { $0.position > -1 && $0.position < height }, height: height)
    }
}
